//! A file or folder of plain manifests on disk. What its clone lacks is never taken for empty.

use std::path::Path;

use super::Loader;
use super::given::Rendered;
use crate::object::{Error, Result};
use crate::source::tree::{Visit, path};
use crate::source::{Placed, Role, Source, WorkTree};

pub fn read(named: &Path, loader: &Loader) -> Result<Rendered> {
    let (reader, filter) = (loader.reader, &loader.request.filter);
    if let Some((work_tree, place)) = in_clone(named, loader).filter(|(work_tree, _)| work_tree.may_be_incomplete()) {
        let visit = watched(&work_tree, loader)?;
        match visit.is_whole_on_disk(&place, |inner| filter.excludes(named, Path::new(path::below(&place, inner)))) {
            Ok(true) => {}
            Ok(false) => {
                return Ok(reader.read_tree(&visit, &place, Role::Manifests, filter).map(Option::unwrap_or_default));
            }
            Err(gap) => return Ok(Err(gap)),
        }
    }
    let read = reader.read(&Source::Path(named.to_owned()), Role::Manifests, filter);
    read.map(Ok).or_else(|error| gap_behind(&error, loader).map(Err).ok_or(error))
}

/// Where the file of `error` is only a Git LFS pointer, the error that says how to fetch it.
fn gap_behind(error: &Error, loader: &Loader) -> Option<Error> {
    let (work_tree, file) = in_clone(Path::new(&*error.origin()?.file), loader)?;
    watched(&work_tree, loader).ok()?.read(&file).err().filter(Error::is_not_fetched)
}

fn in_clone(named: &Path, loader: &Loader) -> Option<(WorkTree, String)> {
    let placed = Placed::of(named).ok()?;
    Some((WorkTree::new(&placed.top, loader.reader.limits()), placed.path))
        .filter(|(work_tree, _)| work_tree.is_clone())
}

/// What this visit misses, `--print-missing` prints.
fn watched(work_tree: &WorkTree, loader: &Loader) -> Result<Visit> {
    let tree = work_tree.tree(None)?;
    loader.tools.downloads.watch(&tree);
    Ok(Visit::new(&tree))
}
