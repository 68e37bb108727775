//! Where a tree's files are kept. Nothing here follows a link.

use std::collections::BTreeMap;
use std::fs::{self, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::checkout::Checkout;
use super::commit::CommitStore;
use super::gap::{Gap, LFS_POINTER, Unreadable, lfs_object};
use super::path;
use crate::object::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    File,
    Folder,
    /// A symbolic link, and its target as written.
    Link(String),
    Gap(Gap),
    /// A pipe, a socket or a device.
    Special,
}

/// A folder on disk, a commit, or a sparse checkout, which is some of each.
#[derive(Default)]
pub struct Store {
    pub disk: Option<PathBuf>,
    pub git: Checkout,
}

impl Store {
    pub fn of_commit(commit: CommitStore) -> Self {
        let links = commit.links().map(str::to_owned).collect();
        Self { disk: None, git: Checkout { links, left_out: Some(commit), ..Checkout::default() } }
    }

    /// Where a program finds all of the files.
    pub fn root(&self) -> Option<&Path> {
        self.disk.as_deref().filter(|_| self.git.left_out.is_none())
    }

    pub fn node(&self, path: &str) -> io::Result<Option<Node>> {
        if let Some(gap) = self.git.gaps.get(path) {
            return Ok(Some(Node::Gap(gap.clone())));
        }
        let on_disk = self.disk.as_ref().map(|root| root.join(path));
        match on_disk.map(|path| (fs::symlink_metadata(&path), path)) {
            Some((Ok(found), path)) => disk_node(found.file_type(), || path).map(Some),
            Some((Err(error), _)) if !is_absence(&error) => Err(error),
            _ => Ok(self.git.left_out.as_ref().and_then(|commit| commit.node(path))),
        }
    }

    /// What `folder` holds, by name.
    pub fn children(&self, folder: &str) -> io::Result<BTreeMap<String, Node>> {
        let mut children = self.git.left_out.as_ref().map(|commit| commit.children(folder)).unwrap_or_default();
        let entries = match self.disk.as_ref().map(|root| fs::read_dir(root.join(folder))) {
            Some(Err(error)) if is_absence(&error) && !children.is_empty() => None,
            listing => listing.transpose()?,
        };
        for entry in entries.into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name().into_string().map_err(|_| not_utf8())?;
            if path::is_plain_name(&name) {
                children.insert(name, disk_node(entry.file_type()?, || entry.path())?);
            }
        }
        let gaps = self.git.gaps.iter().filter(|(path, _)| path::parent(path) == folder);
        children.extend(gaps.map(|(path, gap)| (path::file_name(path).to_owned(), Node::Gap(gap.clone()))));
        Ok(children)
    }

    /// The commit that `path` is read from, unless it is on disk.
    fn commit_of(&self, path: &str) -> Option<&CommitStore> {
        let is_on_disk = || self.disk.as_ref().is_some_and(|root| root.join(path).exists());
        self.git.left_out.as_ref().filter(|commit| commit.node(path) == Some(Node::File) && !is_on_disk())
    }

    /// The content of each of the files `paths`. Those on disk are cut off once they pass `limit` bytes together.
    pub fn contents(&self, paths: &[&str], limit: u64) -> Result<Vec<Vec<u8>>, Unreadable> {
        let (mut contents, mut left) = (Vec::new(), limit.saturating_add(1));
        for run in paths.chunk_by(|one, next| self.commit_of(one).is_some() == self.commit_of(next).is_some()) {
            match self.commit_of(run[0]) {
                Some(commit) => contents.extend(commit.contents(run)?),
                None => run.iter().try_for_each(|path| self.read(path, &mut left).map(|read| contents.push(read)))?,
            }
        }
        Ok(contents)
    }

    fn read(&self, path: &str, left: &mut u64) -> Result<Vec<u8>, Unreadable> {
        let mut content = Vec::new();
        let read = fs::File::open(self.on_disk(path)).and_then(|file| file.take(*left).read_to_end(&mut content));
        *left -= read.map_err(|error| Error::new(format!("{path}: {error}")))? as u64;
        match lfs_object(&content) {
            Some(_) => {
                Err(Unreadable::Gap(path.to_owned(), Gap { cause: LFS_POINTER, command: self.git.lfs_command(path) }))
            }
            None => Ok(content),
        }
    }

    fn on_disk(&self, path: &str) -> PathBuf {
        self.disk.as_ref().map(|root| root.join(path)).unwrap_or_default()
    }

    /// Gives `copy` the right to be run if the file `path` has it.
    pub fn copy_mode(&self, path: &str, copy: &Path) -> io::Result<()> {
        match self.commit_of(path) {
            None => fs::set_permissions(copy, fs::metadata(self.on_disk(path))?.permissions()),
            #[cfg(unix)]
            Some(commit) if commit.is_executable(path) => {
                fs::set_permissions(copy, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            }
            Some(_) => Ok(()),
        }
    }
}

fn disk_node(kind: FileType, path: impl FnOnce() -> PathBuf) -> io::Result<Node> {
    Ok(if kind.is_symlink() {
        Node::Link(fs::read_link(path())?.into_os_string().into_string().map_err(|_| not_utf8())?)
    } else if kind.is_dir() {
        Node::Folder
    } else if kind.is_file() {
        Node::File
    } else {
        Node::Special
    })
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn not_utf8() -> io::Error {
    io::Error::other("a name there is not UTF-8")
}
