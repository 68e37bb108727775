//! Where a tree's files are kept. Nothing here follows a link.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::path;
use crate::object::{Error, Result};
use crate::source::git::{Entry, EntryKind, Repository};
use crate::source::leftovers::TempFolder;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    File,
    Folder,
    /// A symbolic link, and its target as written.
    Link(String),
    /// Something that cannot be read, and what it is.
    Other(&'static str),
}

pub enum Store {
    Folder(PathBuf),
    Temporary(TempFolder),
    Commit(Box<CommitStore>),
}

/// A store as its readers see it.
enum Backing<'a> {
    Disk(&'a Path),
    Commit(&'a CommitStore),
}

impl Store {
    fn backing(&self) -> Backing<'_> {
        match self {
            Self::Folder(root) => Backing::Disk(root),
            Self::Temporary(folder) => Backing::Disk(folder.path()),
            Self::Commit(commit) => Backing::Commit(commit),
        }
    }

    pub fn root(&self) -> Option<&Path> {
        match self.backing() {
            Backing::Disk(root) => Some(root),
            Backing::Commit(_) => None,
        }
    }

    pub fn node(&self, path: &str) -> io::Result<Option<Node>> {
        match self.backing() {
            Backing::Commit(commit) => Ok(commit.node(path)),
            Backing::Disk(root) => match fs::symlink_metadata(root.join(path)) {
                Ok(found) => disk_node(found.file_type(), || root.join(path)).map(Some),
                Err(error) if is_absence(&error) => Ok(None),
                Err(error) => Err(error),
            },
        }
    }

    /// What `folder` holds, by name.
    pub fn children(&self, folder: &str) -> io::Result<BTreeMap<String, Node>> {
        match self.backing() {
            Backing::Commit(commit) => {
                let names = commit.folders.get(folder).into_iter().flatten();
                Ok(names.filter_map(|name| Some((name.clone(), commit.node(&path::child(folder, name))?))).collect())
            }
            Backing::Disk(root) => {
                let mut children = BTreeMap::new();
                for entry in fs::read_dir(root.join(folder))? {
                    let entry = entry?;
                    let name = entry.file_name().into_string().map_err(|_| not_utf8())?;
                    if path::is_plain_name(&name) {
                        children.insert(name, disk_node(entry.file_type()?, || entry.path())?);
                    }
                }
                Ok(children)
            }
        }
    }

    /// The content of each of the files `paths`. Those on disk are cut off once they pass `limit` bytes together.
    pub fn contents(&self, paths: &[&str], limit: u64) -> Result<Vec<Vec<u8>>> {
        match self.backing() {
            Backing::Commit(commit) => {
                commit.repository.contents(&paths.iter().map(|path| &*commit.entries[*path].id).collect::<Vec<_>>())
            }
            Backing::Disk(root) => {
                let mut left = limit.saturating_add(1);
                let mut read = |path: &str| -> io::Result<Vec<u8>> {
                    let mut content = Vec::new();
                    crate::source::ledger::note(&root.join(path));
                    left -= fs::File::open(root.join(path))?.take(left).read_to_end(&mut content)? as u64;
                    Ok(content)
                };
                paths.iter().map(|path| read(path).map_err(|error| Error::new(format!("{path}: {error}")))).collect()
            }
        }
    }

    /// Gives `copy` the right to be run if the file `path` has it.
    pub fn copy_mode(&self, path: &str, copy: &Path) -> io::Result<()> {
        match self.backing() {
            Backing::Disk(root) => fs::set_permissions(copy, fs::metadata(root.join(path))?.permissions()),
            #[cfg(unix)]
            Backing::Commit(commit) if commit.entries[path].kind == EntryKind::Executable => {
                fs::set_permissions(copy, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            }
            Backing::Commit(_) => Ok(()),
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
        Node::Other("neither a file nor a folder")
    })
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn not_utf8() -> io::Error {
    io::Error::other("a name there is not UTF-8")
}

/// The listing of a commit. Files are read when they are asked for.
pub struct CommitStore {
    repository: Repository,
    entries: BTreeMap<String, Entry>,
    folders: FxHashMap<String, BTreeSet<String>>,
    link_targets: FxHashMap<String, String>,
}

impl CommitStore {
    pub fn open(repository: Repository, commit: &str) -> Result<Self> {
        let mut entries = repository.entries(commit)?;
        // A commit made by hand can hold names that a checkout would refuse.
        entries.retain(|path, _| path.split('/').all(path::is_plain_name));

        let mut folders: FxHashMap<String, BTreeSet<String>> = [Default::default()].into_iter().collect();
        for path in entries.keys() {
            for inner in std::iter::once(path.as_str()).chain(path::ancestors(path)).filter(|inner| !inner.is_empty()) {
                if !folders.entry(path::parent(inner).to_owned()).or_default().insert(path::file_name(inner).into()) {
                    break;
                }
            }
        }

        let links = entries.iter().filter(|(_, entry)| entry.kind == EntryKind::Link);
        let (names, ids): (Vec<_>, Vec<_>) = links.map(|(path, entry)| (path.clone(), entry.id.as_str())).unzip();
        let targets =
            repository.contents(&ids)?.into_iter().map(|target| String::from_utf8_lossy(&target).into_owned());
        Ok(Self { link_targets: names.into_iter().zip(targets).collect(), repository, entries, folders })
    }

    fn node(&self, path: &str) -> Option<Node> {
        match self.entries.get(path).map(|entry| entry.kind) {
            None => self.folders.contains_key(path).then_some(Node::Folder),
            Some(EntryKind::File | EntryKind::Executable) => Some(Node::File),
            Some(EntryKind::Link) => self.link_targets.get(path).cloned().map(Node::Link),
            Some(EntryKind::Submodule) => Some(Node::Other("a submodule, which is read only from a checkout")),
        }
    }
}
