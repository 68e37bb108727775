//! The CRDs that a set of manifests needs.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::kube::schema::Registry;
use crate::object::{CRD_GROUP, CRD_KIND, Object, Result};
use crate::source::Document;

/// A registry for `objects`, from the CRDs among `candidates`, weakest first.
///
/// A cluster has hundreds of CRDs, each large, so only those of a group in use are read.
/// One that is malformed defines nothing here; if it is in Git, its own prediction refuses it.
pub fn registry_for<'a>(
    objects: impl Iterator<Item = &'a Document>,
    candidates: impl Iterator<Item = &'a Document>,
) -> Result<Registry> {
    let groups: FxHashSet<&str> = objects.map(Object::group).collect();
    let is_needed = |crd: &&Document| {
        crd.is(CRD_GROUP, CRD_KIND) && crd.name().split_once('.').is_some_and(|(_, group)| groups.contains(group))
    };
    let needed: Vec<_> = candidates.filter(is_needed).collect();
    let mut registry = Registry::default();
    for crd in needed.into_par_iter().map(Document::parse).collect::<Vec<_>>() {
        registry.add_crd(&crd?).ok();
    }
    Ok(registry)
}

/// Whether `documents` hold a CRD at all. The user named them, so one that is malformed is an error.
pub fn check_crds(documents: &[Document]) -> Result<bool> {
    let mut crds = documents.iter().filter(|document| document.is(CRD_GROUP, CRD_KIND)).peekable();
    let any = crds.peek().is_some();
    crds.try_for_each(|crd| Registry::default().add_crd(&crd.parse()?).map_err(|error| error.or_at(crd.origin())))?;
    Ok(any)
}
