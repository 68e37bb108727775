//! A change to a manifest that Kustomize builds, as a patch file and an edit to the kustomization.

use serde_json::{Map, Value, json};

use crate::diff;
use crate::kube::schema::{Field, Type};
use crate::object::{Lookup, Object};

/// A strategic merge patch reads best and survives changes to the base. A JSON patch can say anything.
#[derive(Clone, Copy)]
pub enum Form {
    Merge,
    Json,
}

pub struct Overlay {
    pub kustomization: Value,
    /// `None` where the kustomization's own `images` and `replicas` say it all.
    pub patch: Option<Value>,
}

/// `old` is what `kustomization` builds, and `file` the name for a patch. `is_ambiguous`: another namespace has the same.
pub fn overlay(
    kustomization: &Value,
    [old, new]: [&Value; 2],
    ty: &Type,
    file: &str,
    form: Form,
    is_ambiguous: bool,
) -> Overlay {
    // Patches act before these, and so see the name without them.
    let name = old.name().strip_prefix(kustomization.text(&["namePrefix"])).unwrap_or(old.name());
    let name = name.strip_suffix(kustomization.text(&["nameSuffix"])).unwrap_or(name);
    let (mut kustomization, mut rest) = (kustomization.clone(), new.clone());
    take_replicas(&mut kustomization, name, old, &mut rest);
    take_images(&mut kustomization, old, &mut rest);
    if rest == *old {
        return Overlay { kustomization, patch: None };
    }
    let patch = match form {
        Form::Merge => {
            let mut patch = merge_patch(old, &rest, ty, None);
            json_patch::merge(
                &mut patch,
                &json!({"apiVersion": old.api_version(), "kind": old.kind(), "metadata": {"name": name}}),
            );
            patch
        }
        Form::Json => json!(diff::patch(old, &rest)),
    };
    let mut target = json!({"kind": old.kind(), "name": name});
    if is_ambiguous {
        target["namespace"] = old.namespace().into();
    }
    let patches = [kustomization.items(&["patches"]), &[json!({"path": file, "target": target})]].concat();
    kustomization["patches"] = patches.into();
    Overlay { kustomization, patch: Some(patch) }
}

fn entries<'a>(kustomization: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    kustomization.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter(|entry| entry.is_object())
}

/// An entry of `replicas` would undo a patch, so it gets the new count, and `new` the old one.
fn take_replicas(kustomization: &mut Value, name: &str, old: &Value, new: &mut Value) {
    let entry = entries(kustomization, "replicas").find(|entry| [name, old.name()].contains(&entry.text(&["name"])));
    if let Some((entry, count)) = entry.zip(new.at_mut(&["spec", "replicas"])) {
        entry["count"] = std::mem::replace(count, old["spec"]["replicas"].clone());
    }
}

/// The same for `images`, at any depth.
fn take_images(kustomization: &mut Value, old: &Value, new: &mut Value) {
    match new {
        Value::Array(items) => {
            for item in items {
                let counterpart = old.items(&[]).iter().find(|old| old.get("name") == item.get("name"));
                counterpart.into_iter().for_each(|old| take_images(kustomization, old, item));
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields.iter_mut().filter(|(key, value)| old[*key] != **value) {
                match (key.as_str(), old[key].as_str().zip(value.as_str())) {
                    ("image", Some((before, after))) if retag(kustomization, before, after) => *value = before.into(),
                    _ => take_images(kustomization, &old[key], value),
                }
            }
        }
        _ => {}
    }
}

/// Makes the entry that gives the image `before` give `after`. False if there is none.
fn retag(kustomization: &mut Value, before: &str, after: &str) -> bool {
    let ([before, ..], [name, tag, digest]) = (image_parts(before), image_parts(after));
    let gives = |entry: &&mut Value| entry.at(&["newName"]).or(entry.at(&["name"])).is_some_and(|name| name == before);
    let Some(Value::Object(entry)) = entries(kustomization, "images").find(gives) else { return false };
    if name != before {
        entry.insert("newName".to_owned(), name.into());
    }
    for (key, value) in [("newTag", tag), ("digest", digest)] {
        if value.is_empty() {
            entry.remove(key)
        } else {
            entry.insert(key.to_owned(), value.into())
        };
    }
    true
}

/// The name, the tag and the digest.
fn image_parts(image: &str) -> [&str; 3] {
    let (tagged, digest) = image.split_once('@').unwrap_or((image, ""));
    let (name, tag) = tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((tagged, ""));
    [name, tag, digest]
}

fn merge_patch(old: &Value, new: &Value, ty: &Type, field: Option<&Field>) -> Value {
    match (old, new, field.and_then(|field| field.patch.merge_key.as_ref())) {
        (Value::Object(old), Value::Object(new), _) => {
            let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value)).map(|(key, value)| {
                let old = old.get(key).unwrap_or(&Value::Null);
                (key.clone(), merge_patch(old, value, ty.child(key).unwrap_or(Type::any()), ty.field(key)))
            });
            let removed = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
            changed.chain(removed).collect::<Map<_, _>>().into()
        }
        (Value::Array(old), Value::Array(new), Some(key)) => {
            let counterpart = |item: &Value, among: &'_ [Value]| among.iter().position(|other| other[key] == item[key]);
            let changed = new.iter().filter(|item| !old.contains(item)).map(|item| {
                let before = counterpart(item, old).map_or(&Value::Null, |place| &old[place]);
                let mut patch = merge_patch(before, item, ty.item().unwrap_or(Type::any()), None);
                patch.as_object_mut().map(|patch| patch.insert(key.clone(), item[key].clone()));
                patch
            });
            let removed = old.iter().filter(|item| counterpart(item, new).is_none());
            changed.chain(removed.map(|item| json!({key: item[key], "$patch": "delete"}))).collect()
        }
        _ => new.clone(),
    }
}
