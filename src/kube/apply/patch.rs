//! The patch of Helm 3, which knows the last manifest from its own record and not from an annotation.

use serde_json::{Map, Value};

use super::Request;
use crate::kube::fieldset::{FieldSet, Operation, Ownership};
use crate::kube::normalize::minimal;
use crate::object::{ItemKey, Lookup, Object, Step, secret};

/// The last manifest as far as the fields of `manager` show it. It lacks what someone else has written since.
pub fn manifest_from_fields(request: &Request, ownership: &Ownership, manager: &str) -> Option<Value> {
    let live = request.live?;
    let mut owned = FieldSet::default();
    for entry in ownership.entries().iter().filter(|entry| entry.manager == manager && entry.is(Operation::Update)) {
        owned.absorb(entry.fields().clone());
    }
    let mut manifest = Some(&owned).filter(|owned| !owned.is_empty()).map(|owned| extract(live, owned))?;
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

fn extract(value: &Value, owned: &FieldSet) -> Value {
    match value {
        Value::Object(fields) if owned.has_children() => {
            fields.iter().filter_map(|(key, child)| Some((key.clone(), extract(child, owned.field(key)?)))).collect()
        }
        Value::Array(items) if owned.has_items() => {
            let item = |(index, item): (usize, &Value)| {
                let node = owned.child(&Step::Item { index, key: ItemKey::Position }, Some(item))?;
                let mut part = extract(item, node);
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
