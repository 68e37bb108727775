//! Manifests that another of the same identity replaces.

use rustc_hash::FxHashMap;

use super::run::repeated;
use crate::argocd::Application;
use crate::object::{Object, ResourceId, Warning};
use crate::source::Document;

/// `manifests` without those that a later one of the same identity replaces.
pub fn last_of_each(
    manifests: &[Document],
    application: Option<&Application>,
    warnings: &mut Vec<Warning>,
) -> Vec<Document> {
    let namespace = application.map_or("", |application| &application.destination.namespace);
    let (mut later, mut kept) = (FxHashMap::default(), Vec::new());
    for manifest in manifests.iter().rev() {
        let id = manifest.id();
        let id =
            ResourceId { namespace: if id.namespace.is_empty() { namespace.to_owned() } else { id.namespace }, ..id };
        match later.insert(id, manifest).filter(|_| !manifest.name().is_empty()) {
            Some(later) => warnings.push(repeated(later, manifest)),
            None => kept.push(manifest.clone()),
        }
    }
    kept.reverse();
    kept
}
