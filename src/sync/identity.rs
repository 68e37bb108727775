//! Which manifests are the same resource.

use std::collections::BTreeMap;
use std::mem;

use rustc_hash::FxHashMap;

use crate::object::{Code, Object, ResourceId, Warning};
use crate::source::Document;

/// Tells the resources of a unit apart, also those that have only a `generateName`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResourceKey<'a> {
    pub id: ResourceId,
    /// The `generateName`, and how many manifests had it before: each makes an object of its own.
    unnamed: (&'a str, usize),
}

impl From<ResourceId> for ResourceKey<'_> {
    fn from(id: ResourceId) -> Self {
        Self { id, unnamed: ("", 0) }
    }
}

/// The manifest of each resource. Of two with one identity the last counts, with a warning.
pub fn by_identity<'a>(
    manifests: impl Iterator<Item = (ResourceId, &'a Document)>,
    warnings: &mut Vec<Warning>,
) -> BTreeMap<ResourceKey<'a>, &'a Document> {
    let (mut kept, mut uses) = (BTreeMap::new(), FxHashMap::<_, usize>::default());
    for (id, manifest) in manifests {
        let mut key = ResourceKey::from(id);
        if key.id.name.is_empty() {
            let count = uses.entry((key.id.clone(), manifest.generate_name())).or_default();
            key.unnamed = (manifest.generate_name(), mem::replace(count, *count + 1));
        }
        if let Some(earlier) = kept.insert(key, manifest) {
            let message = format!("{} is also defined at {}; the last wins", manifest.id(), earlier.origin());
            warnings.push(Code::RepeatedResource.warn(message).at(manifest.origin()));
        }
    }
    kept
}
