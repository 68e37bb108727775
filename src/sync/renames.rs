//! A ConfigMap or Secret whose name ends in a hash of its content is renamed by every edit.
//!
//! `settings-9h2kc4b7mt` to create and `settings-5d8f6g7t2c` to prune are shown as one rename, with the real difference.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Judged, JudgedUnit};
use crate::deploy::Pair;
use crate::diff;
use crate::kube::apply::Cause;
use crate::kube::normalize::stored_form;
use crate::kube::schema::{Registry, Type};
use crate::object::{Action, Lookup, Object, ResourceId, Result};
use crate::report::{Change, Masking, Rename, Reportable};
use crate::source::Document;

pub fn add_renames(units: &mut [JudgedUnit], masking: Masking) -> Result<()> {
    if units.iter().all(|unit| hashed(&unit.resources, Action::Create).next().is_none()) {
        return Ok(());
    }
    let replaced = replaced_names(units);
    for JudgedUnit { paired, resources, .. } in units {
        let mut prunes: FxHashMap<_, _> = hashed(resources, Action::Prune).collect();
        for (stem, index) in hashed(resources, Action::Create).collect::<Vec<_>>() {
            let (Pair { id, .. }, pruned) = (resources[index].pair, prunes.remove(&stem));
            let referred = || paired.cluster.live(&ResourceId { name: replaced.get(&id.name)?.clone(), ..id.clone() });
            let Some(old) = pruned.map(|pruned| resources[pruned].pair.document()).or_else(referred) else { continue };
            let changes = content_changes(old, resources[index].pair.document())?;
            resources[index].rename =
                Some(Reportable::new(Rename { from: old.name().to_owned(), changes }, id, masking));
            if let Some(pruned) = pruned {
                resources[pruned].renamed_to = Some(id.name.clone());
            }
        }
    }
    Ok(())
}

/// The stem and the place of each resource with this `action` whose name ends in a hash.
fn hashed(resources: &[Judged], action: Action) -> impl Iterator<Item = (ResourceId, usize)> {
    let resources = resources.iter().enumerate().filter(move |(_, resource)| resource.comparison.action == action);
    resources.filter_map(|(index, resource)| Some((stem(&resource.pair.id)?, index)))
}

/// The identity without the hash, if the name ends in one.
fn stem(id: &ResourceId) -> Option<ResourceId> {
    let (stem, suffix) = id.name.rsplit_once('-').filter(|_| id.is("", "ConfigMap") || id.is("", "Secret"))?;
    // Kustomize avoids vowels, so a suffix with neither a digit nor its alphabet is a word.
    let is_hash = (8..=16).contains(&suffix.len())
        && (suffix.contains(|c: char| c.is_ascii_digit()) || suffix.chars().all(|c| "bcdfghkmt".contains(c)));
    is_hash.then(|| ResourceId { name: stem.to_owned(), ..id.clone() })
}

/// The old value of each string that a change replaces: with no prune, a workload's reference names the predecessor.
fn replaced_names(units: &[JudgedUnit]) -> FxHashMap<String, String> {
    let text = |value: &Option<Value>| value.as_ref()?.as_str().map(str::to_owned);
    let changes = units.iter().flat_map(|unit| &unit.resources).flat_map(|it| &it.comparison.differences.changes);
    changes.filter_map(|change| text(&change.to).zip(text(&change.from))).collect()
}

fn content_changes(old: &Document, new: &Document) -> Result<Vec<Change>> {
    let (live, mut manifest) = (old.parse()?, new.parse()?);
    old.make_comparable(&mut manifest, &live)?;
    let [old, new] = [live, manifest].map(|object| {
        let mut content = stored_form(object, &Registry::default());
        content.remove_at(&["metadata"]);
        content
    });
    Ok(diff::changes(&old, &new, Type::any()).into_iter().map(|change| Change::new(change, Cause::Git, None)).collect())
}
