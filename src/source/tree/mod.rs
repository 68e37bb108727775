//! The files of a repository, on disk or at a commit, behind one interface that no path or link can leave.

mod footprint;
pub mod path;
mod store;
mod visit;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use footprint::Footprint;
use store::{CommitStore, Store};
pub use visit::{File, Found, Visit};

use super::git::Repository;
use super::leftovers::TempFolder;
use crate::object::{Error, Limits, Result};

/// Paths in it are relative to its root, with `/` between their parts; the root itself is `""`.
pub struct Tree {
    /// What goes before a path in messages: nothing, `repo/` or `v1.2:`.
    label: String,
    /// The current folder's path and a `/`, where the user would name files from there and not through `..`.
    here: Option<String>,
    store: Store,
    limits: Limits,
}

impl Tree {
    pub fn folder(root: &Path, limits: &Limits) -> Result<Arc<Self>> {
        let real = root.canonicalize().map_err(|error| Error::new(format!("{}: {error}", root.display())))?;
        if !real.is_dir() {
            return Err(Error::new(format!("{} is not a folder", root.display())));
        }
        let inside = || Some(format!("{}/", env::current_dir().ok()?.strip_prefix(&real).ok()?.to_str()?));
        let here = root.ends_with("..").then(inside).flatten();
        Ok(Arc::new(Self { label: folder_label(root), here, store: Store::Folder(real), limits: *limits }))
    }

    /// A folder of a Git repository at `commit`. Messages name its files as `revision:shown_as/path`.
    pub fn commit(
        git: &Repository,
        commit: &str,
        revision: &str,
        shown_as: &Path,
        limits: &Limits,
    ) -> Result<Arc<Self>> {
        let store = Store::Commit(Box::new(CommitStore::open(git.clone(), commit)?));
        Ok(Arc::new(Self {
            label: format!("{revision}:{}", folder_label(shown_as)),
            here: None,
            store,
            limits: *limits,
        }))
    }

    pub fn temporary(folder: TempFolder, label: String, limits: &Limits) -> Arc<Self> {
        Arc::new(Self { label, here: None, store: Store::Temporary(folder), limits: *limits })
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

    /// Where a program finds the tree, unless it is a commit.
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
