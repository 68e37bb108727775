//! Kinds that no cluster can have, whatever is installed in it.

use crate::kube::schema::Registry;
use crate::object::words::did_you_mean;
use crate::object::{Object, split_api_version};

/// The core kinds that are served and never stored, and so have no schema here.
const UNSTORED: [&str; 2] = ["Binding", "ComponentStatus"];

/// Continues a sentence that begins with `kind`.
pub fn why_impossible(manifest: &impl Object, registry: &Registry) -> Option<String> {
    let (group, kind) = (manifest.group(), manifest.kind());
    if registry.is_namespaced(group, kind).is_some() || UNSTORED.contains(&kind) {
        return None;
    }
    let built_in = || Registry::built_in_kinds().iter();
    let neighbours = built_in().filter(|it| split_api_version(&it.api_version).0 == group).map(|it| it.kind.as_str());
    let neighbours: Vec<_> = neighbours.collect();
    let lead = format!("{kind:?} does not exist in {}", manifest.api_version());
    if group == "kustomize.config.k8s.io" {
        return Some(format!(
            "{kind:?} is a Kustomize file, not a cluster resource; leave the file out with directory.exclude, or drop the directory block"
        ));
    }
    // The group of a CRD has a dot.
    let is_closed = !group.contains('.');
    if let Some(real) = built_in().find(|it| it.kind.eq_ignore_ascii_case(kind))
        && (is_closed || !neighbours.is_empty())
        && !neighbours.contains(&real.kind.as_str())
    {
        return Some(format!("{lead}; did you mean {:?} in {}?", real.kind, real.api_version));
    }
    let hint = did_you_mean(kind, neighbours.iter().copied());
    if !neighbours.is_empty() && (is_closed || !hint.is_empty()) {
        return Some(lead + &hint);
    }
    // Any other near miss may be a kind whose CRD is still to come.
    let real = registry.custom_kinds(group).find(|real| real.eq_ignore_ascii_case(kind))?;
    Some(format!("{lead}; did you mean {real:?}?"))
}
