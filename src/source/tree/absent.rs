//! What a folder lacks on disk, for a reader that takes it from there and not through a [`Visit`].

use std::collections::BTreeSet;

use super::store::Node;
use super::{Found, Visit, path};
use crate::object::Result;

impl Visit {
    /// Whether the disk holds all that Git has at `start`, but for what `is_excluded`.
    ///
    /// It is false where a sparse checkout leaves out files, which the visit can read. A submodule that is not
    /// checked out is an error, also behind a link.
    pub fn is_whole_on_disk(&self, start: &str, is_excluded: impl Fn(&str) -> bool) -> Result<bool> {
        let git = &self.tree().store.git;
        let (mut ahead, mut seen, mut is_whole) = (vec![start], BTreeSet::new(), true);
        while let Some(next) = ahead.pop() {
            let place = match self.find(next) {
                Ok(Found::File(place) | Found::Folder(place)) => place,
                Err(error) if error.is_not_fetched() => return Err(error),
                // Whatever else is wrong with it is for the reader to say.
                _ => continue,
            };
            if !seen.insert(place.clone()) {
                continue;
            }
            let is_read = |inner: &&String| {
                path::ancestors(inner).any(|folder| folder == place)
                    && !is_excluded(&path::child(next, path::below(&place, inner)))
            };
            ahead.extend(git.gaps.keys().chain(&git.links).filter(is_read).map(String::as_str));
            is_whole &= !git.left_out.as_ref().is_some_and(|commit| match commit.node(&place) {
                Some(Node::Folder) => {
                    commit.paths().filter(is_read).any(|file| path::file_name(file) != ".gitattributes")
                }
                node => node.is_some(),
            });
        }
        Ok(is_whole)
    }
}
