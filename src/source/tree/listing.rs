//! Listings of a tree for patterns to pick from. Each is made once, however many patterns ask.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::store::Node;
use super::{Tree, Visit, path};
use crate::object::{Error, Origin, Result};
use crate::source::Memo;

#[derive(Default)]
pub(super) struct Listings {
    children: Memo<String, Result<Arc<BTreeMap<String, Node>>>>,
    files: Memo<String, Result<Arc<[String]>>>,
}

/// One step of a pattern for folders.
pub enum Step<'a> {
    Named(&'a str),
    Matching(Box<dyn Fn(&str) -> bool>),
}

impl Tree {
    fn children(&self, folder: &str) -> Result<Arc<BTreeMap<String, Node>>> {
        self.listings.children.get(folder.to_owned(), || {
            let unreadable = |error: std::io::Error| Error::at(&Origin::file(self.name(folder)), error.to_string());
            self.store.children(folder).map(Arc::new).map_err(unreadable)
        })
    }

    /// The names of all but folders in `folder`, in lexical order.
    pub fn file_names(&self, folder: &str) -> Result<Vec<String>> {
        let children = self.children(folder)?;
        Ok(children
            .iter()
            .filter(|(_, node)| matches!(node, Node::File | Node::Link(_)))
            .map(|(name, _)| name.clone())
            .collect())
    }

    /// The paths of all but folders under `folder`, at any depth.
    pub fn files_under(self: &Arc<Self>, folder: &str) -> Result<Arc<[String]>> {
        self.listings.files.get(folder.to_owned(), || Visit::new(self).list(folder, true).map(Arc::from))
    }

    /// The folders that `steps` lead to from the root. Links are not followed, and as in Git no folder is empty.
    pub fn folders_at(&self, steps: &[Step]) -> Result<Vec<String>> {
        let mut level = vec![(String::new(), Node::Folder)];
        for step in steps {
            let mut next = Vec::new();
            for (folder, node) in level {
                if let Node::Gap(gap) = node {
                    return Err(self.miss(&folder, gap));
                }
                let children = self.children(&folder)?;
                let picked: Vec<_> = match step {
                    Step::Named(name) => children.get_key_value(*name).into_iter().collect(),
                    Step::Matching(matches) => children.iter().filter(|(name, _)| matches(name)).collect(),
                };
                let folders = picked.into_iter().filter(|(_, node)| matches!(node, Node::Folder | Node::Gap(_)));
                next.extend(folders.map(|(name, node)| (path::child(&folder, name), node.clone())));
            }
            level = next;
        }
        let mut folders = Vec::new();
        for (folder, node) in level {
            if node != Node::Folder || self.holds_a_file(&folder)? {
                folders.push(folder);
            }
        }
        Ok(folders)
    }

    fn holds_a_file(&self, folder: &str) -> Result<bool> {
        let mut ahead = vec![folder.to_owned()];
        while let Some(folder) = ahead.pop() {
            let children = self.children(&folder)?;
            if children.values().any(|node| *node != Node::Folder) {
                return Ok(true);
            }
            ahead.extend(children.keys().map(|name| path::child(&folder, name)));
        }
        Ok(false)
    }
}
