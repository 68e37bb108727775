//! Small edits that do nothing where a value has the wrong shape.

use serde_json::{Map, Value, json};

use crate::object::{FieldPath, ItemKey, Lookup, Pointer, Step, object_at};

/// Sets the value at `keys` unless there is one.
pub fn set_default(object: &mut Value, keys: &[&str], default: impl Into<Value>) {
    if object.at(keys).is_none() {
        set(object, keys, default);
    }
}

/// Sets the value at `keys`, unless something other than a map is in the way.
pub fn set(object: &mut Value, keys: &[&str], value: impl Into<Value>) {
    if let Some((last, parents)) = keys.split_last()
        && let Some(parent) = object_at(object, parents)
    {
        parent.insert((*last).to_owned(), value.into());
    }
}

/// Whether the list or map at `keys` is absent or has nothing in it.
pub fn is_vacant(object: &Value, keys: &[&str]) -> bool {
    object.at(keys).is_none_or(|value| *value == json!([]) || *value == json!({}))
}

/// Gives the map at `to` the entries of the map at `from` that it lacks.
pub fn inherit(object: &mut Value, to: &[&str], from: &[&str]) {
    let entries: Vec<_> = object.entries(from).map(|(key, value)| (key.clone(), value.clone())).collect();
    if !entries.is_empty()
        && let Some(map) = object_at(object, to)
    {
        for (key, value) in entries {
            map.entry(key).or_insert(value);
        }
    }
}

pub fn items_mut<'a>(object: &'a mut Value, keys: &[&str]) -> &'a mut [Value] {
    object.at_mut(keys).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Removes some entries of the map `field`, and the map with its last entry.
pub fn remove_keys(parent: &mut Map<String, Value>, field: &str, unwanted: impl Fn(&str) -> bool) {
    if let Some(Value::Object(map)) = parent.get_mut(field) {
        map.retain(|key, _| !unwanted(key));
        if map.is_empty() {
            parent.remove(field);
        }
    }
}

/// Removes the value at `path`, whose list items are taken by index.
pub fn remove(object: &mut Value, path: &FieldPath) {
    if let Ok(pointer) = path.pointer().parse::<Pointer>() {
        pointer.remove(object);
    }
}

/// The wanted items of a list, each known by its field `key`.
pub fn item_paths(object: &Value, list: &FieldPath, key: &str, wanted: impl Fn(&Value) -> bool) -> Vec<FieldPath> {
    let items = list.find(object).map_or(&[][..], |list| list.items(&[])).iter().enumerate();
    let path = |(index, item)| list.child(Step::Item { index, key: ItemKey::of(item, &[key]) });
    items.filter(|(_, item)| wanted(item)).map(path).collect()
}
