//! Files that the change edits, that hold objects, and that no render reads: a list of manifests, or a `.yaml.j2`.

use rustc_hash::FxHashSet;

use super::Desired;
use super::inputs::Inputs;
use crate::generate::Generator;
use crate::lang::decode;
use crate::object::{Code, Origin, Result, Warning};
use crate::source::tree::{Found, Visit, path};
use crate::source::{Placed, WorkTree};

/// A folder of the repository whose files are read as plain manifests.
pub struct PlainFolder {
    pub path: String,
    pub recurses: bool,
}

impl PlainFolder {
    fn holds(&self, file: &str) -> bool {
        path::parent(file) == self.path
            || self.recurses && (self.path.is_empty() || path::ancestors(file).any(|above| above == self.path))
    }
}

pub fn unread_changes(inputs: &Inputs, base: &str, head: &Desired) -> Result<Vec<Warning>> {
    let Some(work_tree) = inputs.work_tree() else { return Ok(Vec::new()) };
    let request = inputs.loader.request;
    let named = inputs.git.iter().chain(&inputs.apps).filter_map(|given| given.path_in(work_tree));
    let named: Vec<_> = named.map(|path| PlainFolder { path, recurses: true }).collect();
    let of_units =
        head.units.iter().filter(|unit| inputs.git.is_empty() && !unit.is_untouched && unit.manifests.is_ok());
    let of_units: Vec<_> = of_units.flat_map(|unit| unit.deployer.plain_folders(unit)).collect();

    let manifests = head.units.iter().flat_map(|unit| unit.known_manifests()).chain(&head.beside);
    let read: FxHashSet<&str> = manifests.map(|manifest| &*manifest.origin().file).collect();
    let visit = Visit::new(&work_tree.tree(request.revision.as_deref())?);
    let mut warnings = Vec::new();
    for file in work_tree.changes(base, request.revision.as_deref())? {
        let is_admitted =
            |it: &PlainFolder| request.filter.admits(it.path.as_ref(), path::below(&it.path, &file).as_ref());
        let is_expected =
            named.iter().any(|it| it.holds(&file) && is_admitted(it)) || of_units.iter().any(|it| it.holds(&file));
        let name = visit.tree().name(&file);
        if is_expected && !read.contains(&*name) && holds_objects(&visit, &file) && !is_among(&file, &read, work_tree) {
            let message = "this change edits it and it seems to hold objects, but it is not read as a manifest, so they were not checked";
            warnings.push(Code::ChangedFileNotRead.warn(message).at(&Origin::file(name)));
        }
    }
    Ok(warnings)
}

/// The files of a chart or a kustomization are that program's to read.
fn holds_objects(visit: &Visit, file: &str) -> bool {
    let is_plain = |folder| matches!(Generator::detect(visit, folder), Ok(Generator::Directory));
    if file.ends_with(".md") || !matches!(visit.find(file), Ok(Found::File(_))) || !path::ancestors(file).all(is_plain)
    {
        return false;
    }
    let text = visit.read(file).ok().flatten().map(decode).unwrap_or_default();
    ["apiVersion", "kind", "metadata"].iter().all(|key| text.contains(key))
}

/// Whether one of `names` is another way to spell `file`, such as through a link.
fn is_among(file: &str, names: &FxHashSet<&str>, work_tree: &WorkTree) -> bool {
    let placed = |path: &std::path::Path| Placed::of(path).ok().map(|placed| placed.path);
    let own = placed(&work_tree.folder.join(file));
    names.iter().any(|name| placed(name.rsplit(':').next().unwrap_or(name).as_ref()) == own)
}
