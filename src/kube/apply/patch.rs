//! The patch of Helm 3, which knows the last manifest from its own record and not from an annotation.

use serde_json::{Map, Value};

use super::managers::Actor;
use super::method::Method;
use super::{LastManifest, Request, server};
use crate::kube::fieldset::{FieldSet, Operation, Ownership};
use crate::kube::normalize::minimal;
use crate::kube::schema::Type;
use crate::object::{FieldPath, ItemKey, Lookup, Object, Step, secret};

/// The last manifest as far as the fields of `manager` show it. It lacks what someone else has written since, but for
/// the fields of a likely last manifest. Those get live's values, so that they can add a change and never hide one.
pub fn manifest_from_fields(request: &Request, ownership: &Ownership, manager: &str, root: &Type) -> Option<Value> {
    let (live, likely) = (request.live?, likely_manifest(request));
    let mut owned = likely.as_ref().map(|likely| server::claims(likely, root)).unwrap_or_default();
    for entry in ownership.entries().iter().filter(|entry| entry.manager == manager && entry.is(Operation::Update)) {
        owned.absorb(entry.fields().clone());
    }
    let mut all = owned.clone();
    ownership.entries().iter().for_each(|entry| all.absorb(entry.fields().clone()));
    let mut manifest = Some(&owned).filter(|owned| !owned.is_empty()).map(|owned| extract(live, owned, &all))?;
    manifest["apiVersion"] = live.api_version().into();
    manifest["kind"] = live.kind().into();
    // Whoever creates an object owns its defaults too.
    let metadata = manifest.remove_at(&["metadata"]);
    minimal(&mut manifest, request.registry);
    manifest["metadata"] = metadata.unwrap_or_else(|| Map::new().into());
    // The server files `stringData` under `data`, where no later patch of `stringData` removes it.
    if secret::is_secret(&live.id()) && request.git.get("data").is_none() && request.git.get("stringData").is_some() {
        manifest.remove_at(&["data"]);
    }
    Some(manifest)
}

pub fn likely_manifest(request: &Request) -> Option<Value> {
    let Some(LastManifest::Likely(manifest)) = request.previous else { return None };
    manifest.parse().ok()
}

/// The fields of a custom resource that someone else set, and that the patch holds only if the last manifest had another
/// value than Git has. Nothing in the live object shows whether it had.
pub fn uncertain_changes(request: &Request, method: &Method, live: &Value, predicted: &Value) -> Vec<FieldPath> {
    let entries = method.ownership.entries();
    // A removal leaves no trace, so a field that live lacks is in doubt wherever someone else has been at work.
    let may_have_removals = !entries.iter().any(|entry| entry.manager == method.manager)
        || entries.iter().any(|entry| method.actor(entry) == Actor::Editor);
    let likely = likely_manifest(request);
    let is_uncertain = |path: &FieldPath| {
        let owners = method.ownership.owners(path);
        let is_others = owners.iter().all(|entry| entry.manager != method.manager);
        path.find(request.git).is_some()
            && (if owners.is_empty() { may_have_removals } else { is_others })
            && likely.as_ref().is_none_or(|likely| path.find(likely) == path.find(request.git))
    };
    let mut paths = Vec::new();
    collect_leaves(&two_way(live, predicted), &FieldPath::default(), &mut paths);
    paths.retain(is_uncertain);
    paths
}

fn collect_leaves(patch: &Value, path: &FieldPath, found: &mut Vec<FieldPath>) {
    match patch {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| collect_leaves(field, &path.field(key), found)),
        _ => found.push(path.clone()),
    }
}

/// `all` has everyone's fields. It tells a map that is owned as a whole from one whose keys have all gone to others.
fn extract(value: &Value, owned: &FieldSet, all: &FieldSet) -> Value {
    match value {
        Value::Object(fields) if all.has_children() => fields
            .iter()
            .filter_map(|(key, child)| Some((key.clone(), extract(child, owned.field(key)?, all.field(key)?))))
            .collect(),
        Value::Array(items) if all.has_items() => {
            let item = |(index, item): (usize, &Value)| {
                let step = Step::Item { index, key: ItemKey::Position };
                let mut part = extract(item, owned.child(&step, Some(item))?, all.child(&step, Some(item))?);
                // The item is addressed by its keys, whoever owns them.
                for key in owned.key_names().iter().filter(|key| item.get(key).is_some()) {
                    part[key] = item[key].clone();
                }
                Some(part)
            };
            items.iter().enumerate().filter_map(item).collect()
        }
        _ => value.clone(),
    }
}

/// What Helm 3 sends for a custom resource: the difference of two manifests, with no look at the live object.
pub fn two_way(old: &Value, new: &Value) -> Value {
    let (Some(old), Some(new)) = (old.as_object(), new.as_object()) else { return new.clone() };
    let removed = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    removed
        .chain(changed.map(|(key, value)| (key.clone(), two_way(old.get(key).unwrap_or(&Value::Null), value))))
        .collect()
}
