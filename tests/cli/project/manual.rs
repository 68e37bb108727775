//! The README and the manual show real output, and point only at what exists.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

use super::files;
use crate::support::{Outcome, Scratch, has_programs, project_path};

fn pages() -> Vec<(PathBuf, String)> {
    [files("README.md", "md"), files("docs", "md")].concat()
}

fn anchors(page: &str) -> Vec<String> {
    let headings = page
        .lines()
        .filter_map(|line| line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#')));
    headings
        .map(|title| {
            title.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
        })
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        for event in Parser::new(&text) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|known| known == anchor);
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{}: {dest_url}", path.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(project_path("README.md")).unwrap();
    for (path, _) in files("docs", "md") {
        assert!(readme.contains(&format!("(docs/{})", path.file_name().unwrap().display())), "{}", path.display());
    }
}

/// In a `console` block, what follows a `$ ` line is that command's stdout, with a line of `…` for any left out.
#[test]
fn every_shown_command_prints_what_is_shown() {
    if !has_programs(&["bash", "helm", "kustomize"]) {
        return;
    }
    let block = Regex::new(r"(?s)```console\n(.*?)```").unwrap();
    let mut commands = 0;
    for (path, text) in pages() {
        for found in block.captures_iter(&text) {
            let session = format!("\n{}", found[1].replace("\\\n", " "));
            let mut folder = String::new();
            for step in session.split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                if command.starts_with("cd ") {
                    folder = format!("{command} &&");
                    continue;
                }
                let mut bash = Scratch::new().program_with_binary_on_path("bash");
                let outcome: Outcome = bash
                    .current_dir(project_path(""))
                    .args(["-c", &format!("{folder} {command}")])
                    .output()
                    .unwrap()
                    .into();
                let parts: Vec<_> =
                    shown.trim_end().split("…\n").map(|part| regex::escape(part.trim_end_matches('…'))).collect();
                let is_shown = Regex::new(&format!("(?s)^{}", parts.join(".*"))).unwrap().is_match(&outcome.stdout);
                assert!(
                    is_shown && outcome.code != Some(2),
                    "{}: {command}\n{}{}",
                    path.display(),
                    outcome.stdout,
                    outcome.stderr
                );
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}

#[test]
fn the_comment_in_the_readme_is_current() {
    let scratch = Scratch::new();
    let comment = scratch.copy("examples/shop", ".").run("diff --git manifests --live live.yaml -o markdown").stdout;
    let quoted: String = comment.lines().map(|line| format!("> {line}").trim_end().to_owned() + "\n").collect();
    assert!(fs::read_to_string(project_path("README.md")).unwrap().contains(&quoted), "{quoted}");
}
