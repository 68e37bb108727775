//! The README and the manual show real output, and point only at what exists.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{Event, Parser, Tag};

use super::files;
use super::transcript::{Block, blocks};
use crate::support::{Outcome, Scratch, has_programs, project_path};

fn pages() -> Vec<(PathBuf, String)> {
    [files("README.md", "md"), files("CONTRIBUTING.md", "md"), files("docs", "md")].concat()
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
        let link = path.strip_prefix(project_path("")).unwrap().display().to_string().replace('\\', "/");
        assert!(readme.contains(&format!("({link})")), "{link}");
    }
}

/// In a `console` block, what follows a `$ ` line is the start of that command's stdout. The guides have stricter tests.
#[test]
fn every_shown_command_prints_what_is_shown() {
    if !has_programs(&["bash", "helm", "jq", "kustomize"]) {
        return;
    }
    let mut commands = 0;
    for (path, text) in pages().into_iter().filter(|(path, _)| !path.starts_with(project_path("docs/guides"))) {
        for block in blocks(&text) {
            let Block::Transcript(steps) = block else { continue };
            let mut folder = String::new();
            for step in steps {
                if step.command.starts_with("cd ") {
                    folder = format!("{} &&", step.command);
                    continue;
                }
                let mut bash = Scratch::new().program_with_binary_on_path("bash");
                bash.current_dir(project_path("")).args(["-c", &format!("{folder} {}", step.command)]);
                let Outcome { code, stdout, stderr, .. } = bash.output().unwrap().into();
                let exits_as_shown = step.exit.map_or(code != Some(2), |shown| code == Some(shown));
                let is_as_shown = step.shows_the_start_of(&stdout) && exits_as_shown;
                assert!(is_as_shown, "{}: {}\n{stdout}{stderr}", path.display(), step.command);
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}
