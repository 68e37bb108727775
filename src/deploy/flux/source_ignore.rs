//! The files that Flux leaves out of an artifact: by `.sourceignore`, by `spec.ignore`, or by default.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use globset::{GlobBuilder, GlobMatcher};

use crate::lang::decode;
use crate::object::Result;
use crate::source::tree::{Visit, path};

const FILE_NAME: &str = ".sourceignore";
const ALWAYS: &str = ".git/ .gitignore .gitmodules .gitattributes";
/// Any rule of the user's replaces all of these.
const BY_DEFAULT: &str = "*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml \
    .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml \
    .sops.yaml .flux.yaml";

/// A line in the syntax of `.gitignore`.
struct Rule {
    folder: String,
    glob: GlobMatcher,
    is_negated: bool,
    is_for_folders: bool,
}

impl Rule {
    fn all_in<'a>(lines: impl Iterator<Item = &'a str>, folder: &str) -> Vec<Self> {
        let lines = lines.map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.filter_map(|line| Self::parse(line, folder)).collect()
    }

    /// One that is malformed matches nothing.
    fn parse(line: &str, folder: &str) -> Option<Self> {
        let pattern = line.strip_prefix('!').unwrap_or(line);
        let bare = pattern.strip_suffix('/').unwrap_or(pattern);
        let start = if bare.contains('/') { "" } else { "**/" };
        let glob = format!("{start}{}", bare.trim_start_matches('/').replace('{', r"\{").replace('}', r"\}"));
        let glob = GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build().ok()?;
        let (is_negated, is_for_folders) = (pattern != line, bare != pattern);
        Some(Self { folder: folder.to_owned(), glob: glob.compile_matcher(), is_negated, is_for_folders })
    }

    fn matches(&self, file: &str) -> bool {
        let inside = path::below(&self.folder, file);
        let mut folders = path::ancestors(inside).filter(|folder| !folder.is_empty() && *folder != inside);
        (!self.is_for_folders && self.glob.is_match(inside)) || folders.any(|folder| self.glob.is_match(folder))
    }
}

pub struct SourceIgnore {
    visit: Rc<Visit>,
    of_spec: Vec<Rule>,
    by_folder: RefCell<BTreeMap<String, Vec<Rule>>>,
}

thread_local! {
    static BUILT_IN: [Vec<Rule>; 2] = [ALWAYS, BY_DEFAULT].map(|rules| Rule::all_in(rules.split_whitespace(), ""));
}

impl SourceIgnore {
    pub fn new(visit: Rc<Visit>, of_spec: &str) -> Self {
        Self { visit, of_spec: Rule::all_in(of_spec.lines(), ""), by_folder: RefCell::default() }
    }

    /// The last rule that matches decides. Unlike in Git, it can bring back a file in an ignored folder.
    pub fn excludes(&self, file: &str) -> Result<bool> {
        let mut folders: Vec<&str> = path::ancestors(file).filter(|folder| *folder != file).chain([""]).collect();
        folders.sort_unstable();
        folders.dedup();
        let mut by_folder = self.by_folder.borrow_mut();
        for folder in &folders {
            if !by_folder.contains_key(*folder) {
                let text = self.visit.read(&path::child(folder, FILE_NAME))?.map(decode).unwrap_or_default();
                by_folder.insert((*folder).to_owned(), Rule::all_in(text.lines(), folder));
            }
        }
        let own: Vec<&Rule> = folders.iter().flat_map(|folder| &by_folder[*folder]).chain(&self.of_spec).collect();
        Ok(BUILT_IN.with(|[always, by_default]| {
            let rules = always.iter().chain(by_default.iter().filter(|_| own.is_empty())).chain(own.iter().copied());
            rules.rev().find(|rule| rule.matches(file)).is_some_and(|rule| !rule.is_negated)
        }))
    }
}
