//! Client-side apply: kubectl sets what Git has, and removes what the last-applied manifest had and Git has not.

pub mod json;
mod keyed;
mod order;
mod scalars;
pub mod strategic;

use serde_json::{Map, Value};

use super::applied::Merged;
use super::method::Method;
use super::{Mode, Request, patch};
use crate::object::{Lookup, Object, object_at};

const ANNOTATIONS: &[&str] = &["metadata", "annotations"];

pub fn create(git: &Value) -> Value {
    let mut object = without_nulls(git);
    set_annotations(&mut object, Map::new(), None, git);
    object
}

pub fn update(live: Value, request: &Request, method: &Method) -> Merged {
    let (last, git) = (method.last_applied.as_ref(), request.git);
    let mut merged = Merged::from(live);
    let is_built_in = request.registry.is_built_in(git.group(), git.kind());
    if request.mode == Mode::Patch && !is_built_in {
        json_patch::merge(&mut merged.object, &patch::two_way(last.unwrap_or(&Value::Null), git));
        return merged;
    }
    let annotations = merged.object.remove_at(ANNOTATIONS).and_then(|map| match map {
        Value::Object(map) => Some(map),
        _ => None,
    });
    if is_built_in {
        strategic::merge(&mut merged, last, git, &method.root);
    } else {
        json::merge(&mut merged.object, last, git);
    }
    set_annotations(&mut merged.object, annotations.unwrap_or_default(), last, git);
    merged
}

/// Whether applying Git a second time sends no patch. Where it sends one, `live` is left half merged.
pub fn has_empty_patch(live: &mut Value, request: &Request) -> bool {
    let (git, registry) = (request.git, request.registry);
    if !registry.is_built_in(git.group(), git.kind()) {
        return !has_null(git) && json::patch(Some(live), None, git).is_empty();
    }
    registry.kind(git.api_version(), git.kind()).is_some_and(|schema| !strategic::patches(live, git, schema.root()))
}

fn has_null(value: &Value) -> bool {
    value.is_null() || value.entries(&[]).any(|(_, child)| has_null(child))
}

/// kubectl adds its own annotation to every manifest. So the map is never removed whole, and a null in it reads as `""`.
fn set_annotations(object: &mut Value, mut annotations: Map<String, Value>, last: Option<&Value>, git: &Value) {
    for (key, _) in last.iter().flat_map(|last| last.entries(ANNOTATIONS)) {
        annotations.remove(key);
    }
    for (key, value) in git.entries(ANNOTATIONS) {
        annotations.insert(key.clone(), if value.is_null() { "".into() } else { value.clone() });
    }
    if annotations.is_empty() {
        object.remove_at(ANNOTATIONS);
    } else if let Some(map) = object_at(object, ANNOTATIONS) {
        *map = annotations;
    }
}

/// In a patch a null means removal, so none arrives with a new value.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Object(map) => {
            let present = map.iter().filter(|(_, value)| !value.is_null());
            Value::Object(present.map(|(key, value)| (key.clone(), without_nulls(value))).collect())
        }
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        scalar => scalar.clone(),
    }
}
