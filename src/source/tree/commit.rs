//! The files of a commit and of its submodules, as a checkout would write them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::OnceLock;

use memchr::{memchr, memmem};
use rustc_hash::FxHashMap;

use super::gap::{Gap, LFS_POINTER, Unreadable, lfs_object};
use super::path;
use super::store::Node;
use crate::object::Result;
use crate::source::git::{Entry, EntryKind, Repository};

pub const NOT_CHECKED_OUT: &str = "it is a submodule that is not checked out";
pub const UPDATE_SUBMODULES: &str = "submodule update --init --recursive";

/// The listing of a commit. Files are read when they are asked for.
#[derive(Default)]
pub struct CommitStore {
    modules: Vec<Module>,
    /// Each with the place of its repository among `modules`.
    files: BTreeMap<String, (usize, Entry)>,
    /// Links, and submodules that cannot be read.
    others: BTreeMap<String, Node>,
    folders: FxHashMap<String, BTreeSet<String>>,
}

/// The repository itself, or a submodule.
struct Module {
    repository: Repository,
    commit: String,
    /// Where it is in the tree.
    root: String,
    /// The ids of its `.gitattributes` files.
    attributes: Vec<String>,
    asks_for_crlf: OnceLock<bool>,
}

impl CommitStore {
    /// `entries` are those of `commit`, or some of them.
    pub fn open(repository: &Repository, commit: &str, entries: BTreeMap<String, Entry>) -> Result<Self> {
        let mut store = Self::default();
        store.mount(repository, commit, "", entries)?;
        store.folders.entry(String::new()).or_default();
        for path in store.files.keys().chain(store.others.keys()) {
            for inner in std::iter::once(path.as_str()).chain(path::ancestors(path)).filter(|inner| !inner.is_empty()) {
                let siblings = store.folders.entry(path::parent(inner).to_owned()).or_default();
                if !siblings.insert(path::file_name(inner).into()) {
                    break;
                }
            }
        }
        Ok(store)
    }

    fn mount(
        &mut self,
        repository: &Repository,
        commit: &str,
        root: &str,
        entries: BTreeMap<String, Entry>,
    ) -> Result<()> {
        let attributes = entries.iter().filter(|(path, _)| path::file_name(path) == ".gitattributes");
        let place = self.modules.len();
        self.modules.push(Module {
            repository: repository.clone(),
            commit: commit.to_owned(),
            root: root.to_owned(),
            attributes: attributes.map(|(_, entry)| entry.id.clone()).collect(),
            asks_for_crlf: OnceLock::new(),
        });
        let mut links = Vec::new();
        // A commit made by hand can hold names that a checkout would refuse.
        for (inner, entry) in entries.into_iter().filter(|(path, _)| path.split('/').all(path::is_plain_name)) {
            let path = path::child(root, &inner);
            match entry.kind {
                EntryKind::File | EntryKind::Executable => drop(self.files.insert(path, (place, entry))),
                EntryKind::Link => links.push((path, entry.id)),
                // With no `.gitmodules` it is a stray entry, which a checkout leaves empty.
                EntryKind::Submodule if !repository.has_submodules(commit) => {}
                EntryKind::Submodule => match submodule(repository, commit, &inner, &entry.id)? {
                    Ok(module) => self.mount(&module, &entry.id, &path, module.entries(&entry.id)?)?,
                    Err(gap) => drop(self.others.insert(path, Node::Gap(gap))),
                },
            }
        }
        let targets = repository.contents(&links.iter().map(|(_, id)| id.as_str()).collect::<Vec<_>>())?;
        for (place, (path, _)) in links.into_iter().enumerate() {
            let target = targets.as_ref().map(|targets| String::from_utf8_lossy(&targets[place]).into_owned());
            self.others.insert(path, target.map_or_else(|| Node::Gap(not_in_partial_clone(repository)), Node::Link));
        }
        Ok(())
    }

    pub fn node(&self, path: &str) -> Option<Node> {
        if self.files.contains_key(path) {
            return Some(Node::File);
        }
        self.others.get(path).cloned().or_else(|| self.folders.contains_key(path).then_some(Node::Folder))
    }

    pub fn children(&self, folder: &str) -> BTreeMap<String, Node> {
        let names = self.folders.get(folder).into_iter().flatten();
        names.filter_map(|name| Some((name.clone(), self.node(&path::child(folder, name))?))).collect()
    }

    /// Those of all but folders.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(self.others.keys())
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.others.iter().filter(|(_, node)| matches!(node, Node::Link(_))).map(|(path, _)| path.as_str())
    }

    pub fn is_executable(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|(_, entry)| entry.kind == EntryKind::Executable)
    }

    pub fn contents(&self, paths: &[&str]) -> Result<Vec<Vec<u8>>, Unreadable> {
        let mut contents = Vec::new();
        for run in paths.chunk_by(|one, next| self.files[*one].0 == self.files[*next].0) {
            let ids: Vec<&str> = run.iter().map(|path| &*self.files[*path].1.id).collect();
            contents.extend(self.modules[self.files[run[0]].0].contents(run, &ids)?);
        }
        Ok(contents)
    }
}

impl Module {
    fn contents(&self, paths: &[&str], ids: &[&str]) -> Result<Vec<Vec<u8>>, Unreadable> {
        let lacking = || Unreadable::Gap(paths[0].to_owned(), not_in_partial_clone(&self.repository));
        let mut contents = self.repository.contents(ids)?.ok_or_else(lacking)?;
        if self.asks_for_crlf() {
            let inner: Vec<&str> = paths.iter().map(|path| path::below(&self.root, path)).collect();
            for (content, [text, eol]) in
                contents.iter_mut().zip(self.repository.line_end_attributes(&self.commit, &inner)?)
            {
                let is_left =
                    text == "unset" || (text == "auto" && memchr(0, content).or(memchr(b'\r', content)).is_some());
                if eol == "crlf" && !is_left {
                    *content = with_crlf(content);
                }
            }
        }
        for (path, content) in paths.iter().zip(&mut contents) {
            if let Some(id) = lfs_object(content) {
                let kept = self.repository.own_file(&format!("lfs/objects/{}/{}/{id}", &id[..2], &id[2..4]));
                let command = Some(self.repository.command(&format!("lfs fetch origin {}", self.commit)));
                let gap = || Unreadable::Gap((*path).to_owned(), Gap { cause: LFS_POINTER, command });
                *content = kept.and_then(|file| fs::read(file).ok()).ok_or_else(gap)?;
            }
        }
        Ok(contents)
    }

    /// Most repositories do not, and are spared a run of Git for each reading.
    fn asks_for_crlf(&self) -> bool {
        *self.asks_for_crlf.get_or_init(|| {
            let files = self.repository.contents(&self.attributes.iter().map(String::as_str).collect::<Vec<_>>());
            files.ok().flatten().is_none_or(|files| files.iter().any(|text| memmem::find(text, b"eol=crlf").is_some()))
        })
    }
}

fn with_crlf(content: &[u8]) -> Vec<u8> {
    let mut converted = Vec::with_capacity(content.len());
    for byte in content {
        if *byte == b'\n' && converted.last() != Some(&b'\r') {
            converted.push(b'\r');
        }
        converted.push(*byte);
    }
    converted
}

fn not_in_partial_clone(repository: &Repository) -> Gap {
    let command = Some(repository.command("fetch --refetch --no-filter origin"));
    Gap { cause: "this partial clone lacks its content", command }
}

/// The repository that holds `wanted`, the commit that `commit` has as the submodule `path`.
fn submodule(parent: &Repository, commit: &str, path: &str, wanted: &str) -> Result<Result<Repository, Gap>> {
    let checked_out = parent.checked_out(path);
    for known in checked_out.clone().into_iter().chain(parent.kept_submodule(commit, path)) {
        if known.find_commit(wanted)?.is_some() {
            return Ok(Ok(known));
        }
    }
    Ok(Err(match checked_out {
        Some(known) => Gap {
            cause: "it is a submodule whose clone lacks this commit",
            command: Some(known.command(&format!("fetch origin {wanted}"))),
        },
        None if parent.has(path) => Gap { cause: NOT_CHECKED_OUT, command: Some(parent.command(UPDATE_SUBMODULES)) },
        None => Gap {
            cause: "it is a submodule that only this revision has; check the revision out once, with its submodules",
            command: None,
        },
    }))
}
