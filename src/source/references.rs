//! The branches and tags of a clone.

use std::collections::BTreeMap;

const LOCAL: &str = "refs/heads/";
const REMOTE: &str = "refs/remotes/";

/// What a repository's default branch is called, where the clone does not say.
const USUAL_DEFAULTS: [&str; 2] = ["main", "master"];

#[derive(Debug, Default)]
pub struct References {
    /// The object that each full name stands for.
    ids: BTreeMap<String, String>,
    /// The full name of each branch: that of `origin`, else of another remote, else the local one.
    branches: BTreeMap<String, String>,
    /// What a remote's `HEAD` points at.
    default: Option<String>,
}

impl References {
    /// The format of `git for-each-ref` that [`Self::parse`] reads.
    pub(super) const FORMAT: &str = "--format=%(refname) %(objectname) %(symref)";

    pub(super) fn parse(listing: &str) -> Self {
        let mut lines: Vec<Vec<&str>> = listing.lines().map(|line| line.split(' ').collect()).collect();
        // A deployer reads the server's branch, so what is nearest to that comes last and wins.
        lines.sort_by_key(|words| (words[0].starts_with("refs/remotes/origin/"), words[0].starts_with(REMOTE)));
        let mut references = Self::default();
        for words in lines {
            let [full, id, pointee] = words[..] else { continue };
            references.ids.insert(full.to_owned(), id.to_owned());
            match branch_name(full) {
                Some("HEAD") => references.default = branch_name(pointee).map(str::to_owned),
                Some(branch) => drop(references.branches.insert(branch.to_owned(), full.to_owned())),
                None => {}
            }
        }
        references
    }

    pub fn has(&self, full: &str) -> bool {
        self.ids.contains_key(full)
    }

    /// The full name under which the clone has the branch `name`.
    pub fn branch(&self, name: &str) -> Option<&str> {
        self.branches.get(name).map(String::as_str)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.ids.keys().filter_map(|full| full.strip_prefix("refs/tags/"))
    }

    pub fn default_branch(&self) -> Option<&str> {
        self.default.as_deref().or_else(|| USUAL_DEFAULTS.into_iter().find(|name| self.branches.contains_key(*name)))
    }

    /// The branch that a revision of the command line names, as `origin/main` names `main`.
    pub fn branch_named_by(&self, revision: &str) -> Option<&str> {
        let spellings = ["", "refs/", LOCAL, REMOTE].map(|start| format!("{start}{revision}"));
        let (full, _) = spellings.iter().find_map(|full| self.ids.get_key_value(full))?;
        branch_name(full).and_then(|name| if name == "HEAD" { self.default.as_deref() } else { Some(name) })
    }

    /// The branches whose tip is `commit`.
    pub fn branches_at<'a>(&'a self, commit: &'a str) -> impl Iterator<Item = &'a str> {
        self.branches.iter().filter(move |(_, full)| self.ids[*full] == commit).map(|(name, _)| name.as_str())
    }
}

fn branch_name(full: &str) -> Option<&str> {
    full.strip_prefix(LOCAL).or_else(|| Some(full.strip_prefix(REMOTE)?.split_once('/')?.1))
}
