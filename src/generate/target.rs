//! What a source's revision means in a clone: the checkout itself, another branch, a tag or a commit.

use std::collections::BTreeSet;

use super::{Downloads, Notes};
use crate::lang::versions::{self, VersionRange};
use crate::object::words::shell_word;
use crate::object::{Code, Result};
use crate::source::WorkTree;

/// The revision that a source asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target<'a> {
    /// A branch, a tag, a commit or a range of versions. Empty means `HEAD`.
    pub revision: &'a str,
    /// What comes before the version in the tags that a version or a range picks from.
    pub tag_prefix: &'a str,
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(revision: &'a str) -> Self {
        Self { revision, tag_prefix: "" }
    }
}

/// The revisions that the command line names in the main repository.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub head: Option<String>,
    pub base: Option<String>,
    pub since: Option<String>,
}

impl Change {
    /// The branches that the checkout stands for: the one that the change targets, else the current and the default one.
    pub(super) fn branches(&self, work_tree: &WorkTree) -> BTreeSet<String> {
        let Ok(references) = work_tree.references() else { return BTreeSet::new() };
        let named = |revision: &Option<String>| references.branch_named_by(revision.as_deref()?).map(str::to_owned);
        if let Some(target) = named(&self.base) {
            return BTreeSet::from([target]);
        }
        let current = named(&self.head).or_else(|| work_tree.current_branch());
        // CI names the target by its commit, and has no current branch.
        let commit = self.base.as_deref().filter(|_| current.is_none()).and_then(|base| work_tree.commit(base).ok());
        let at_base = commit.iter().flat_map(|commit| references.branches_at(commit));
        at_base.chain(references.default_branch()).map(str::to_owned).chain(current).chain(named(&self.since)).collect()
    }
}

pub(super) enum Resolved {
    Checkout,
    /// The checkout, for lack of anything that could say otherwise about this branch.
    Assumed(String),
    /// A commit or a tag.
    Pinned(String),
    /// Another branch, or the best tag of a range.
    Moving(String),
}

/// A checkout, and where to say what it lacks.
pub(super) struct Resolver<'a> {
    pub work_tree: &'a WorkTree,
    pub own_branches: &'a dyn Fn(&str) -> bool,
    pub downloads: &'a Downloads,
    pub notes: &'a Notes,
}

impl Resolver<'_> {
    pub fn resolve(&self, Target { revision, tag_prefix }: Target) -> Result<Resolved> {
        if matches!(revision, "" | "HEAD") {
            return Ok(Resolved::Checkout);
        }
        let branch = revision.strip_prefix("refs/heads/").unwrap_or(revision);
        let is_commit = (7..=64).contains(&revision.len()) && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_range = versions::is_range(revision);
        let is_tag = is_range || versions::is_exact(revision) || revision.starts_with("refs/tags/");
        let folder = self.work_tree.folder.display();
        let references = match self.work_tree.top().map(|_| self.work_tree.references()) {
            Some(Ok(references)) => references,
            Some(Err(error)) if is_commit || is_tag => return Err(error),
            Some(Err(error)) => {
                return Ok(self.assume(format!("{error}; so it is assumed to hold the branch {branch}")));
            }
            None if is_commit || is_tag => {
                return Ok(
                    self.assume(format!("{folder} is not a Git repository, so it is assumed to hold {revision}"))
                );
            }
            None => return Ok(Resolved::Assumed(branch.to_owned())),
        };

        let versions = references.tags().filter_map(|tag| Some((tag.strip_prefix(tag_prefix)?, tag)));
        if let Some((_, tag)) =
            VersionRange::parse(revision).filter(|_| is_range).and_then(|range| range.best(versions))
        {
            return Ok(Resolved::Moving(format!("refs/tags/{tag}")));
        }
        if (self.own_branches)(branch) {
            return Ok(Resolved::Checkout);
        }
        // The branches of a clone say nothing of a folder inside it that stands for a repository.
        let is_clone = self.work_tree.is_clone();
        if let Some(full) = references.branch(branch).filter(|_| is_clone) {
            return Ok(Resolved::Moving(full.to_owned()));
        }
        let prefix = if versions::parse_version(revision).is_some() { tag_prefix } else { "" };
        let tag = format!("refs/tags/{prefix}{}", revision.trim_start_matches("refs/tags/"));
        if references.has(&tag) {
            Ok(Resolved::Pinned(tag))
        } else if references.has(revision) {
            Ok(Resolved::Moving(revision.to_owned()))
        } else if is_commit && self.work_tree.find_commit(revision)?.is_some() {
            Ok(Resolved::Pinned(revision.to_owned()))
        } else if is_commit || is_tag {
            let wanted = if is_commit { format!("origin {revision}") } else { "--tags origin".to_owned() };
            let what = format!("the checkout {folder} has no revision {tag_prefix}{revision}");
            Err(self.downloads.need(&what, self.fetch(&wanted)))
        } else if is_clone {
            self.lacking(revision, branch)
        } else {
            Ok(Resolved::Assumed(branch.to_owned()))
        }
    }

    fn lacking(&self, revision: &str, branch: &str) -> Result<Resolved> {
        let folder = self.work_tree.folder.display();
        let fetch = |from: &str, to: &str| self.fetch(&format!("origin {}", shell_word(&format!("+{from}:{to}"))));
        let as_branch = fetch(&format!("refs/heads/{branch}"), &format!("refs/remotes/origin/{branch}"));
        let command = match (revision == branch, revision.starts_with("refs/")) {
            (false, _) => as_branch,
            (true, true) => fetch(revision, revision),
            (true, false) => {
                let tag = format!("refs/tags/{revision}");
                format!("{as_branch} || {}", fetch(&tag, &tag))
            }
        };
        if !self.work_tree.is_shallow() {
            return Err(self.downloads.need(&format!("the checkout {folder} has no branch {branch}"), command));
        }
        let what = format!("{folder} is a shallow clone that lacks the branch {branch}, so it is assumed to hold it");
        Ok(self.assume(self.downloads.need(&what, command).to_string()))
    }

    fn fetch(&self, arguments: &str) -> String {
        format!("git -C {} fetch {arguments}", shell_word(&self.work_tree.folder.to_string_lossy()))
    }

    fn assume(&self, message: String) -> Resolved {
        self.notes.add(Code::RevisionAssumed.warn(message));
        Resolved::Checkout
    }
}
