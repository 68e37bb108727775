//! Reading the common parts of an object without a typed view.

use serde_json::{Map, Value};

use super::{GroupKind, ResourceId, split_api_version};

/// The annotation in which client-side apply keeps the manifest that it last sent.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// What identifies an object. Text that is absent reads as `""`.
pub trait Object {
    fn api_version(&self) -> &str;
    fn kind(&self) -> &str;
    fn name(&self) -> &str;
    fn namespace(&self) -> &str;
    fn label(&self, key: &str) -> Option<&str>;
    fn annotation(&self, key: &str) -> Option<&str>;

    fn group(&self) -> &str {
        split_api_version(self.api_version()).0
    }

    fn version(&self) -> &str {
        split_api_version(self.api_version()).1
    }

    fn is(&self, group: &str, kind: &str) -> bool {
        self.kind() == kind && self.group() == group
    }

    fn group_kind(&self) -> GroupKind {
        GroupKind::new(self.group(), self.kind())
    }

    /// The identity as written. A manifest's real one also depends on its kind's scope.
    fn id(&self) -> ResourceId {
        ResourceId::new(self.group(), self.kind(), self.namespace(), self.name())
    }
}

impl Object for Value {
    fn api_version(&self) -> &str {
        self.text(&["apiVersion"])
    }

    fn kind(&self) -> &str {
        self.text(&["kind"])
    }

    fn name(&self) -> &str {
        self.text(&["metadata", "name"])
    }

    fn namespace(&self) -> &str {
        self.text(&["metadata", "namespace"])
    }

    fn label(&self, key: &str) -> Option<&str> {
        self.at(&["metadata", "labels", key])?.as_str()
    }

    fn annotation(&self, key: &str) -> Option<&str> {
        self.at(&["metadata", "annotations", key])?.as_str()
    }
}

/// Walks nested maps by key, whatever shape the value really has.
pub trait Lookup {
    /// The value at `keys`. A null counts as absent.
    fn at(&self, keys: &[&str]) -> Option<&Value>;

    fn at_mut(&mut self, keys: &[&str]) -> Option<&mut Value>;

    /// Removes and returns the value at `keys`.
    fn remove_at(&mut self, keys: &[&str]) -> Option<Value> {
        let (last, parents) = keys.split_last()?;
        self.at_mut(parents)?.as_object_mut()?.remove(*last)
    }

    /// The string at `keys`, or `""`.
    fn text(&self, keys: &[&str]) -> &str {
        self.at(keys).and_then(Value::as_str).unwrap_or_default()
    }

    /// The list at `keys`, or an empty one.
    fn items(&self, keys: &[&str]) -> &[Value] {
        self.at(keys).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The entries of the map at `keys`, or none.
    fn entries(&self, keys: &[&str]) -> impl Iterator<Item = (&String, &Value)> {
        self.at(keys).and_then(Value::as_object).into_iter().flatten()
    }
}

impl Lookup for Value {
    fn at(&self, keys: &[&str]) -> Option<&Value> {
        keys.iter().try_fold(self, |value, key| value.get(*key)).filter(|value| !value.is_null())
    }

    fn at_mut(&mut self, keys: &[&str]) -> Option<&mut Value> {
        keys.iter().try_fold(self, |value, key| value.get_mut(*key))
    }
}

/// The map at `keys`, made where it is absent or null. `None` when something else is in the way.
pub fn object_at<'a>(value: &'a mut Value, keys: &[&str]) -> Option<&'a mut Map<String, Value>> {
    if value.is_null() {
        *value = Value::Object(Map::new());
    }
    let map = value.as_object_mut()?;
    match keys.split_first() {
        None => Some(map),
        Some((key, rest)) => object_at(map.entry(*key).or_insert(Value::Null), rest),
    }
}

/// Removes every null field, at any depth. Go reads a null as it reads an absent field, and a typed view here does not.
pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
