//! One render's reading of a tree. It follows links only inside the tree, and remembers all that it looked at.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use serde_json::Value;

use super::gap::Unreadable;
use super::store::Node;
use super::{Footprint, Tree, path};
use crate::lang::{decode, yaml};
use crate::object::words::byte_size;
use crate::object::{Error, Limits, Origin, Result};
use crate::source::leftovers::TempFolder;

/// Links on the way to one file, as Linux allows.
const MAX_LINKS: usize = 40;

pub struct Visit {
    tree: Arc<Tree>,
    footprint: RefCell<Footprint>,
}

/// What a path leads to, as a path with no link in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    File(String),
    Folder(String),
    Nothing,
}

/// A file and its content.
#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub content: Vec<u8>,
}

impl Visit {
    pub fn new(tree: &Arc<Tree>) -> Self {
        Self { tree: Arc::clone(tree), footprint: RefCell::default() }
    }

    pub fn tree(&self) -> &Arc<Tree> {
        &self.tree
    }

    pub fn limits(&self) -> &Limits {
        &self.tree.limits
    }

    pub fn footprint(&self) -> Footprint {
        self.footprint.borrow().clone()
    }

    /// Counts `path` and all under it as read.
    pub fn depend_on(&self, path: &str) {
        self.footprint.borrow_mut().add(path);
    }

    pub fn depends_on(&self, file: &str) -> bool {
        self.footprint.borrow().covers(file)
    }

    pub fn origin(&self, path: &str) -> Origin {
        Origin::file(self.tree.name(path))
    }

    pub fn error(&self, path: &str, cause: impl Display) -> Error {
        Error::at(&self.origin(path), cause.to_string())
    }

    /// Follows `wanted` through every link.
    pub fn find(&self, wanted: &str) -> Result<Found> {
        let mut ahead: Vec<String> = wanted.rsplit('/').map(str::to_owned).collect();
        let (mut here, mut links) = (String::new(), 0);
        let escape = || self.error(wanted, "it is a link that leaves the repository");
        while let Some(part) = ahead.pop() {
            let next = path::join(&here, &part).map_err(|_| escape())?;
            let node = self.tree.store.node(&next).map_err(|error| self.error(&next, error))?;
            if node != Some(Node::Folder) {
                self.depend_on(&next);
            }
            match node {
                Some(Node::Folder) => here = next,
                Some(Node::File) if ahead.is_empty() => return Ok(Found::File(next)),
                Some(Node::File) | None => return Ok(Found::Nothing),
                Some(Node::Gap(gap)) => return Err(self.tree.miss(&next, gap)),
                Some(Node::Special) => return Err(self.error(&next, "it is neither a file nor a folder")),
                Some(Node::Link(target)) if target.starts_with('/') => return Err(escape()),
                Some(Node::Link(_)) if links == MAX_LINKS => return Err(self.error(wanted, "its links form a loop")),
                Some(Node::Link(target)) => {
                    links += 1;
                    ahead.extend(target.rsplit('/').map(str::to_owned));
                }
            }
        }
        Ok(Found::Folder(here))
    }

    /// The folder that `path` leads to.
    pub fn folder(&self, path: &str) -> Result<String> {
        match self.find(path)? {
            Found::Folder(folder) => Ok(folder),
            Found::File(_) => Err(self.error(path, "it is a file, not a folder")),
            Found::Nothing => Err(self.error(path, "the folder does not exist")),
        }
    }

    pub fn has_file(&self, path: &str) -> Result<bool> {
        Ok(matches!(self.find(path)?, Found::File(_)))
    }

    /// The content of the file `path`, if there is one.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match self.find(path)? {
            Found::File(file) => Ok(self.contents(&[&file])?.pop()),
            _ => Ok(None),
        }
    }

    /// The one YAML document in the file `path`, if there is such a file.
    pub fn read_yaml(&self, path: &str) -> Result<Option<Value>> {
        let parse = |bytes: Vec<u8>| yaml::parse_value(&decode(bytes), &self.origin(path), self.limits());
        self.read(path)?.map(parse).transpose()
    }

    /// The files that `paths` lead to, each named by its path.
    pub fn read_all(&self, paths: Vec<String>) -> Result<Vec<File>> {
        let file = |path: &String| match self.find(path)? {
            Found::File(file) => Ok(file),
            _ => Err(self.error(path, "it leads to no file")),
        };
        let files = paths.iter().map(file).collect::<Result<Vec<_>>>()?;
        let contents = self.contents(&files.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(paths.into_iter().zip(contents).map(|(name, content)| File { name, content }).collect())
    }

    fn contents(&self, files: &[&str]) -> Result<Vec<Vec<u8>>> {
        let limit = self.limits().input_bytes;
        let contents = self.tree.store.contents(files, limit).map_err(|unreadable| match unreadable {
            Unreadable::Gap(path, gap) => self.tree.miss(&path, gap),
            Unreadable::Other(error) => error,
        })?;
        if contents.iter().map(|content| content.len() as u64).sum::<u64>() > limit {
            let limit = byte_size(limit);
            return Err(Error::new(format!("its files hold more than {limit}; --max-input-bytes raises the limit")));
        }
        Ok(contents)
    }

    /// The paths of all but folders in `folder`, in lexical order. Links are listed, not followed.
    pub fn list(&self, folder: &str, recurse: bool) -> Result<Vec<String>> {
        self.list_except(folder, recurse, &|_| false)
    }

    fn list_except(&self, folder: &str, recurse: bool, is_excluded: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
        let Found::Folder(real) = self.find(folder)? else { return Ok(Vec::new()) };
        self.depend_on(&real);
        let named = |leaf: &str| path::child(folder, path::below(&real, leaf));
        let leaves = self.leaves(&real, recurse, &|gap| !is_excluded(&named(gap)))?;
        Ok(leaves.iter().map(|(leaf, _)| named(leaf)).filter(|leaf| !is_excluded(leaf)).collect())
    }

    /// A gap below `folder` is an error if it `is_needed`.
    fn leaves(&self, folder: &str, recurse: bool, is_needed: &dyn Fn(&str) -> bool) -> Result<Vec<(String, Node)>> {
        let (mut leaves, mut ahead) = (Vec::new(), vec![(folder.to_owned(), Node::Folder)]);
        while let Some((here, node)) = ahead.pop() {
            if let Node::Gap(gap) = node {
                if recurse && is_needed(&here) {
                    return Err(self.tree.miss(&here, gap));
                }
            } else if node != Node::Folder {
                leaves.push((here, node));
            } else if recurse || here == folder {
                let children = self.tree.store.children(&here).map_err(|error| self.error(&here, error))?;
                ahead.extend(children.into_iter().rev().map(|(name, node)| (path::child(&here, &name), node)));
            }
        }
        Ok(leaves)
    }

    /// The paths of the files under `folder` as a program that follows links sees them, in lexical order.
    pub fn walk(&self, folder: &str, is_excluded: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let (mut paths, mut ahead, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
        while let Some(next) = ahead.pop() {
            seen += 1;
            if seen > self.limits().objects.max(Limits::default().objects) {
                return Err(self.error(folder, "it holds too many files; --max-objects raises the limit"));
            }
            match self.find(&next)? {
                Found::Folder(_) => ahead.extend(self.list_except(&next, true, &is_excluded)?.into_iter().rev()),
                _ => paths.push(next),
            }
        }
        Ok(paths)
    }

    /// Every file under `folder`, named from there.
    pub fn read_folder(&self, folder: &str) -> Result<Vec<File>> {
        let from_folder = |file: File| File { name: path::below(folder, &file.name).to_owned(), ..file };
        Ok(self.read_all(self.walk(folder, |_| false)?)?.into_iter().map(from_folder).collect())
    }

    /// All that the footprint covers, but for folders.
    fn covered(&self) -> Result<Vec<(String, Node)>> {
        let mut covered = Vec::new();
        for path in self.footprint().outermost() {
            match self.tree.store.node(path).map_err(|error| self.error(path, error))? {
                Some(Node::Folder) => covered.extend(self.leaves(path, true, &|_| true)?),
                node => covered.extend(node.map(|node| (path.to_owned(), node))),
            }
        }
        Ok(covered)
    }

    /// Every file that the visit has depended on so far.
    pub fn files_read(&self) -> Result<Vec<File>> {
        let paths = self.covered()?.into_iter().filter(|(_, node)| *node == Node::File);
        self.read_all(paths.map(|(path, _)| path).collect())
    }

    /// The same, with the files that its links lead to under the links' names.
    pub fn files_read_through_links(&self) -> Result<Vec<File>> {
        let mut paths = Vec::new();
        for (path, node) in self.covered()? {
            if node == Node::File || self.find(&path).is_ok_and(|found| found != Found::Nothing) {
                paths.extend(self.walk(&path, |_| false)?);
            }
        }
        self.read_all(paths)
    }

    /// Copies all that the visit has depended on, with the files `instead` in place of the tree's.
    pub fn copy(&self, instead: &[File]) -> Result<TempFolder> {
        let copy = TempFolder::new()?;
        let replaced: BTreeSet<&str> = instead.iter().map(|file| file.name.as_str()).collect();
        let is_replaced = |path: &str| replaced.contains(path);
        for file in self.files_read()?.iter().filter(|file| !is_replaced(&file.name)) {
            let written = copy.write(&file.name, &file.content)?;
            self.tree.store.copy_mode(&file.name, &written).map_err(|error| self.error(&file.name, error))?;
        }
        for file in instead {
            copy.write(&file.name, &file.content)?;
        }
        // Links come last, so that nothing is written through one.
        for (path, node) in self.covered()? {
            if let Node::Link(target) = node
                && !is_replaced(&path)
                && self.find(&path).is_ok()
            {
                copy.link(&path, &target)?;
            }
        }
        Ok(copy)
    }
}
