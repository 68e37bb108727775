//! What a render looked at, and so which changes can affect it.

use std::collections::BTreeSet;
use std::ops::Bound;

use super::path;

/// Paths, each with all that is or could be under it.
#[derive(Clone, Debug, Default)]
pub struct Footprint(BTreeSet<String>);

impl Footprint {
    pub(super) fn add(&mut self, path: &str) {
        self.0.insert(path.to_owned());
    }

    pub fn covers(&self, file: &str) -> bool {
        self.0.contains(file) || path::ancestors(file).any(|folder| self.0.contains(folder))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The paths that are under no other.
    pub(super) fn outermost(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|path| !path::ancestors(path).any(|folder| self.0.contains(folder)))
    }

    /// Whether one of `changed` is a path of the footprint, under one or above one.
    pub fn is_touched_by(&self, changed: &BTreeSet<String>) -> bool {
        self.0.iter().any(|path| {
            let inside = path::child(path, "");
            let mut after = changed.range::<str, _>((Bound::Included(inside.as_str()), Bound::Unbounded));
            changed.contains(path)
                || after.next().is_some_and(|next| next.starts_with(&inside))
                || path::ancestors(path).any(|folder| changed.contains(folder))
        })
    }
}
