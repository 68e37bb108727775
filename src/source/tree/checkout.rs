//! What Git knows of a work tree that its disk does not show.

use std::collections::BTreeMap;

use super::commit::{CommitStore, NOT_CHECKED_OUT, UPDATE_SUBMODULES};
use super::gap::Gap;
use super::path;
use crate::object::Result;
use crate::source::git::{EntryKind, Repository};

#[derive(Default)]
pub struct Checkout {
    /// The submodules whose folders do not hold what the index asks for.
    pub gaps: BTreeMap<String, Gap>,
    /// The files that a sparse checkout leaves out.
    pub left_out: Option<CommitStore>,
    /// The links that Git tracks. Any other is the user's own, and no deployer sees it.
    pub links: Vec<String>,
    /// The repository and its submodules, by their folders.
    pub modules: BTreeMap<String, Repository>,
}

impl Checkout {
    pub fn of(repository: &Repository) -> Result<Self> {
        let mut checkout = Self::default();
        match checkout.add(repository, "") {
            // With no Git that may read it, a clone is a folder, unless that would take a submodule for empty.
            Err(error) if repository.has(".gitmodules") => Err(error),
            _ => Ok(checkout),
        }
    }

    /// The command that puts the file in place of the Git LFS pointer at `path`.
    pub fn lfs_command(&self, path: &str) -> Option<String> {
        let module = path::ancestors(path).find_map(|folder| self.modules.get(folder))?;
        // Where Git LFS is not set up, `pull` downloads the files, leaves the pointers, and succeeds.
        Some(format!("{}; {}", module.command("lfs install --local --skip-repo"), module.command("lfs pull")))
    }

    fn add(&mut self, repository: &Repository, root: &str) -> Result<()> {
        self.modules.insert(root.to_owned(), repository.clone());
        let mut left_out = BTreeMap::new();
        for (inner, tracked) in repository.unusual_entries()? {
            let path = path::child(root, &inner);
            match tracked.entry.kind {
                _ if tracked.is_sparse && !repository.has(&inner) && root.is_empty() => {
                    left_out.insert(inner, tracked.entry);
                }
                _ if tracked.is_sparse && !repository.has(&inner) => {
                    let command = Some(repository.command("sparse-checkout disable"));
                    self.gaps.insert(
                        root.to_owned(),
                        Gap { cause: "it is a submodule that is only partly checked out", command },
                    );
                }
                EntryKind::Link => self.links.push(path),
                EntryKind::Submodule => self.add_submodule(repository, &inner, path, &tracked.entry.id)?,
                EntryKind::File | EntryKind::Executable => {}
            }
        }
        if !left_out.is_empty() {
            // They say how the other files are written, wherever they are themselves.
            let attributes = repository.entries("HEAD")?.into_iter();
            left_out.extend(attributes.filter(|(path, _)| path::file_name(path) == ".gitattributes"));
            let store = CommitStore::open(repository, "HEAD", left_out)?;
            self.links.extend(store.links().map(str::to_owned));
            self.left_out = Some(store);
        }
        Ok(())
    }

    fn add_submodule(&mut self, parent: &Repository, inner: &str, path: String, wanted: &str) -> Result<()> {
        let cause = match parent.checked_out(inner) {
            Some(module) if module.find_commit("HEAD")?.as_deref() == Some(wanted) => return self.add(&module, &path),
            Some(_) => "it is a submodule at a different commit than Git records; if that is intended, git add it",
            None if parent.has(".gitmodules") || parent.has_submodules("HEAD") => NOT_CHECKED_OUT,
            None => return Ok(()),
        };
        self.gaps.insert(path, Gap { cause, command: Some(parent.command(UPDATE_SUBMODULES)) });
        Ok(())
    }
}
