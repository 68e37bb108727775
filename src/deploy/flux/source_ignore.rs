//! The files that Flux leaves out of an artifact: those that it does not fetch, and those that are ignored.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use globset::{GlobBuilder, GlobMatcher};
use serde_json::Value;

use crate::lang::decode;
use crate::object::{Lookup, Result};
use crate::source::tree::{Found, Visit, path};

pub const IGNORE_FILE: &str = ".sourceignore";
const ALWAYS: &str = ".git/ .gitignore .gitmodules .gitattributes";
/// Any rule of the user's replaces all of these.
const BY_DEFAULT: &str = "*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml \
    .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml \
    .sops.yaml .flux.yaml";

/// How the files of a source become its artifact.
#[derive(Clone, Debug, Default)]
pub struct Packing {
    rules: Rules,
    /// `spec.ignore`
    ignore: String,
    /// If there are any, only the paths that begin with one are fetched. They are texts, and need not end with a name.
    prefixes: Vec<String>,
    /// They are the folders of a sparse checkout, which must exist.
    is_sparse: bool,
    skips_submodules: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Rules {
    #[default]
    All,
    /// `spec.ignore` and the `.sourceignore` at the top, with no defaults.
    OwnAtTop,
    None,
}

impl Packing {
    pub fn of(kind: &str, spec: &Value) -> Self {
        let own = Self { ignore: spec.text(&["ignore"]).to_owned(), ..Self::default() };
        match kind {
            "GitRepository" => {
                let folders = spec.items(&["sparseCheckout"]).iter().map(|folder| folder.text(&[]));
                let prefixes = folders.map(|folder| folder.strip_prefix("./").unwrap_or(folder).to_owned()).collect();
                Self { prefixes, is_sparse: true, skips_submodules: spec["recurseSubmodules"] != true, ..own }
            }
            "Bucket" => Self { rules: Rules::OwnAtTop, prefixes: vec![spec.text(&["prefix"]).to_owned()], ..own },
            _ if spec["layerSelector"]["operation"] == "copy" => Self { rules: Rules::None, ..own },
            _ => own,
        }
    }

    /// For files that are already fetched, with the copies of other sources among them.
    pub fn after_copies(&self) -> Self {
        Self { ignore: self.ignore.clone(), ..Self::default() }
    }
}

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
    packing: Packing,
    submodules: Vec<String>,
    of_spec: Vec<Rule>,
    by_folder: RefCell<BTreeMap<String, Vec<Rule>>>,
}

thread_local! {
    static BUILT_IN: [Vec<Rule>; 2] = [ALWAYS, BY_DEFAULT].map(|rules| Rule::all_in(rules.split_whitespace(), ""));
}

impl SourceIgnore {
    pub fn new(visit: Rc<Visit>, packing: &Packing) -> Result<Self> {
        for folder in packing.prefixes.iter().filter(|_| packing.is_sparse) {
            if visit.find(&path::join("", folder.trim_start_matches('/'))?)? == Found::Nothing {
                return Err(visit.error(folder, "spec.sparseCheckout names it, and it does not exist"));
            }
        }
        let listed = packing.skips_submodules.then(|| visit.read(".gitmodules")).transpose()?.flatten();
        let listed = listed.map(decode).unwrap_or_default();
        let paths = listed.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == "path");
        let submodules = paths.map(|(_, folder)| format!("{}/", folder.trim().trim_matches('"'))).collect();
        let of_spec = Rule::all_in(packing.ignore.lines(), "");
        Ok(Self { visit, packing: packing.clone(), submodules, of_spec, by_folder: RefCell::default() })
    }

    /// Why Flux does not fetch the file at `path`, or anything in the folder if it ends in `/`.
    pub fn why_not_fetched(&self, path: &str) -> Option<&'static str> {
        let Packing { prefixes, is_sparse, .. } = &self.packing;
        let is_reached = |prefix: &String| path.starts_with(prefix) || path.ends_with('/') && prefix.starts_with(path);
        if self.submodules.iter().any(|folder| path.starts_with(folder)) {
            Some("it is in a submodule, which Flux fetches only with spec.recurseSubmodules")
        } else if prefixes.is_empty() || prefixes.iter().any(is_reached) {
            None
        } else {
            Some(if *is_sparse {
                "it is outside the spec.sparseCheckout of its source"
            } else {
                "it is outside the spec.prefix of its source"
            })
        }
    }

    /// The last rule that matches decides. Unlike in Git, it can bring back a file in an ignored folder.
    pub fn excludes(&self, file: &str) -> Result<bool> {
        let (rules, is_fetched) = (self.packing.rules, self.why_not_fetched(file).is_none());
        if !is_fetched || rules == Rules::None {
            return Ok(!is_fetched);
        }
        let has_say = |folder: &&str| match rules {
            Rules::All => self.why_not_fetched(&path::child(folder, IGNORE_FILE)).is_none(),
            _ => folder.is_empty(),
        };
        let mut folders: Vec<&str> = path::ancestors(file).filter(has_say).collect();
        folders.sort_unstable();
        folders.dedup();
        let mut by_folder = self.by_folder.borrow_mut();
        for folder in &folders {
            if !by_folder.contains_key(*folder) {
                let text = self.visit.read(&path::child(folder, IGNORE_FILE))?.map(decode).unwrap_or_default();
                by_folder.insert((*folder).to_owned(), Rule::all_in(text.lines(), folder));
            }
        }
        let own: Vec<&Rule> = folders.iter().flat_map(|folder| &by_folder[*folder]).chain(&self.of_spec).collect();
        Ok(BUILT_IN.with(|[always, by_default]| {
            let built_in = always.iter().chain(by_default.iter().filter(|_| own.is_empty()));
            let rules = built_in.filter(|_| rules == Rules::All).chain(own.iter().copied());
            rules.rev().find(|rule| rule.matches(file)).is_some_and(|rule| !rule.is_negated)
        }))
    }
}
