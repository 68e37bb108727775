//! The files of a repository, on disk or at a commit, behind one interface that no path or link can leave.

mod absent;
mod checkout;
mod commit;
mod footprint;
mod gap;
mod listing;
pub mod path;
mod store;
mod visit;

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use checkout::Checkout;
use commit::CommitStore;
pub use footprint::Footprint;
use gap::Gap;
pub(super) use gap::{LFS_POINTER, lfs_object};
use listing::Listings;
pub use listing::Step;
use store::{Node, Store};
pub use visit::{File, Found, Visit};

use super::git::Repository;
use super::leftovers::TempFolder;
use crate::object::{Error, Limits, Origin, Result};

/// Paths in it are relative to its root, with `/` between their parts; the root itself is `""`.
pub struct Tree {
    /// What goes before a path in messages: nothing, `repo/` or `v1.2:`.
    label: String,
    /// The current folder's path and a `/`, where the user would name files from there and not through `..`.
    here: Option<String>,
    store: Store,
    /// The folder of `store`, where it is a temporary one.
    _temporary: Option<TempFolder>,
    listings: Listings,
    outside_link: OnceLock<Option<String>>,
    /// The commands that would fetch what its readers have missed.
    missed: Mutex<BTreeSet<String>>,
    limits: Limits,
}

impl Tree {
    fn new(label: String, store: Store, limits: &Limits) -> Self {
        let (listings, outside_link, missed) = Default::default();
        Self { label, here: None, store, _temporary: None, listings, outside_link, missed, limits: *limits }
    }

    /// `git` is the folder as Git sees it, if it is in a repository.
    pub fn folder(root: &Path, git: Option<&Repository>, limits: &Limits) -> Result<Arc<Self>> {
        let real = root.canonicalize().map_err(|error| Error::new(format!("{}: {error}", root.display())))?;
        if !real.is_dir() {
            return Err(Error::new(format!("{} is not a folder", root.display())));
        }
        let inside = || Some(format!("{}/", env::current_dir().ok()?.strip_prefix(&real).ok()?.to_str()?));
        let here = root.ends_with("..").then(inside).flatten();
        let store = Store { disk: Some(real), git: git.map(Checkout::of).transpose()?.unwrap_or_default() };
        Ok(Arc::new(Self { here, ..Self::new(folder_label(root), store, limits) }))
    }

    /// A folder of a Git repository at `commit`. Messages name its files as `revision:shown_as/path`.
    pub fn commit(
        git: &Repository,
        commit: &str,
        revision: &str,
        shown_as: &Path,
        limits: &Limits,
    ) -> Result<Arc<Self>> {
        let store = Store::of_commit(CommitStore::open(git, commit, git.entries(commit)?)?);
        Ok(Arc::new(Self::new(format!("{revision}:{}", folder_label(shown_as)), store, limits)))
    }

    pub fn temporary(folder: TempFolder, label: String, limits: &Limits) -> Arc<Self> {
        let store = Store { disk: Some(folder.path().to_owned()), ..Store::default() };
        Arc::new(Self { _temporary: Some(folder), ..Self::new(label, store, limits) })
    }

    /// The shell commands that fetch the submodules and files that its readers have missed.
    pub fn missed(&self) -> BTreeSet<String> {
        self.missed.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether a program that reads it from disk may come upon Git LFS pointers.
    pub fn may_hold_pointers(&self) -> bool {
        !self.store.git.modules.is_empty()
    }

    fn miss(&self, path: &str, Gap { cause, command }: Gap) -> Error {
        let fix = command.as_ref().map(|command| format!("; run: {command}")).unwrap_or_default();
        self.missed.lock().unwrap_or_else(PoisonError::into_inner).extend(command);
        Error::not_fetched(&Origin::file(self.name(path)), format!("{cause}{fix}"))
    }

    /// A link that Git tracks and whose target, as written, passes outside the tree.
    pub fn outside_link(&self) -> Option<&str> {
        let leaves = |link: &&String| match self.store.node(link) {
            Ok(Some(Node::Link(target))) => {
                let step = |depth: usize, part| match part {
                    ".." => depth.checked_sub(1),
                    "" | "." => Some(depth),
                    _ => Some(depth + 1),
                };
                target.starts_with('/') || target.split('/').try_fold(link.matches('/').count(), step).is_none()
            }
            _ => false,
        };
        self.outside_link.get_or_init(|| self.store.git.links.iter().find(leaves).cloned()).as_deref()
    }

    /// `path` as the user would name it.
    pub fn name(&self, path: &str) -> String {
        if let Some(near) = self.here.as_ref().and_then(|here| path.strip_prefix(here)) {
            return near.to_owned();
        }
        match (self.label.trim_end_matches('/'), path) {
            ("", "") => ".".to_owned(),
            (label, "") => label.to_owned(),
            _ => format!("{}{path}", self.label),
        }
    }

    /// Where a program finds the tree, unless some of it is only in Git.
    pub fn on_disk(&self) -> Option<&Path> {
        self.store.root()
    }

    /// A program's `message` about a copy of the tree at `root`, with the names that the user knows.
    pub fn reword(&self, message: &str, root: &Path) -> String {
        match root.to_string_lossy().as_ref() {
            "/" => message.to_owned(),
            root => message.replace(&format!("{root}/"), &self.label).replace(root, &self.name("")),
        }
    }
}

fn folder_label(root: &Path) -> String {
    let tidy: PathBuf = root.components().filter(|part| part.as_os_str() != ".").collect();
    match tidy.to_string_lossy().as_ref() {
        "" => String::new(),
        name => format!("{}/", name.trim_end_matches('/')),
    }
}
