//! The help is short, and every flag can still be found.

use std::collections::BTreeSet;
use std::fs;

use regex::Regex;

use super::files;
use crate::support::{Scratch, driftcheck, project_path};

fn flags_in(text: &str) -> BTreeSet<String> {
    let flag = Regex::new(r"--[a-z]+(-[a-z]+)*").unwrap();
    flag.find_iter(text).map(|found| found.as_str().to_owned()).filter(|flag| flag != "--help").collect()
}

/// Each command with all of its flags, from the synopsis of its man page.
fn commands() -> Vec<(String, BTreeSet<String>)> {
    let scratch = Scratch::new();
    scratch.run("man .").exits(0);
    let command = |page: String| {
        let name = page.strip_prefix("driftcheck-")?.strip_suffix(".1")?.to_owned();
        let text = scratch.read(&page).replace(r"\-", "-");
        Some((name, flags_in(text.split(".SH ").find(|section| section.starts_with("SYNOPSIS")).unwrap())))
    };
    let pages = fs::read_dir(scratch.path("")).unwrap().map(|page| page.unwrap().file_name().into_string().unwrap());
    let commands: Vec<_> = pages.filter_map(command).collect();
    assert!(commands.iter().any(|(name, flags)| name == "diff" && flags.contains("--max-depth")));
    commands
}

#[test]
fn the_help_leads_with_examples_and_the_short_one_fits_a_screen() {
    for (command, _) in commands() {
        for (flag, most) in [("-h", 24), ("--help", 70)] {
            let outcome = driftcheck(&format!("{command} {flag}"));
            let (before, _) = outcome.exits(0).stdout.split_once("Examples:\n  ").unwrap();
            assert!(!before.contains("flags:") && outcome.stdout.lines().count() <= most, "{}", outcome.stdout);
        }
    }
    assert!(driftcheck("-h").exits(0).prints("diff").stdout.lines().count() <= 24);
}

#[test]
fn every_flag_is_in_the_help_or_among_the_limits() {
    let limits = flags_in(&fs::read_to_string(project_path("docs/limits.md")).unwrap());
    for (command, flags) in commands() {
        for line in [format!("{command} --help"), format!("help {command}")] {
            let named = flags_in(&driftcheck(&line).exits(0).never_shows("--max-depth").stdout);
            let is_found =
                |flag: &&String| named.contains(*flag) || flag.starts_with("--max-") && limits.contains(*flag);
            assert_eq!(flags.iter().find(|flag| !is_found(flag)), None, "{line}");
        }
    }
}

#[test]
fn every_flag_is_in_the_manual() {
    let manual = flags_in(&files("docs", "md").into_iter().map(|(_, text)| text).collect::<String>());
    let flags: BTreeSet<_> = commands().into_iter().flat_map(|(_, flags)| flags).collect();
    assert_eq!(flags.difference(&manual).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_page_of_limits_has_their_defaults() {
    let scratch = Scratch::new();
    scratch.run("man .").exits(0);
    let man_page = scratch.read("driftcheck.1").replace(r"\-", "-");
    let page = fs::read_to_string(project_path("docs/limits.md")).unwrap();
    let limit = Regex::new(r"(--max-[a-z-]+).*\n.*\[default: (\w+)\]").unwrap();
    let rows: Vec<_> = limit.captures_iter(&man_page).map(|it| format!("| `{}` | `{}` |", &it[1], &it[2])).collect();
    assert!(!rows.is_empty());
    assert_eq!(rows.iter().find(|row| !page.contains(*row)), None);
}

#[test]
fn help_is_found_wherever_it_is_asked_for() {
    let short = driftcheck("diff -h").stdout;
    for line in ["-v diff -h", "diff --git status -h", "diff -vh"] {
        assert_eq!(driftcheck(line).exits(0).stdout, short, "{line}");
    }
    assert_eq!(driftcheck("help").exits(0).stdout, driftcheck("--help").stdout);
    driftcheck("").exits(2).complains("Usage:");
}
