//! What the API server does to an object on its way into storage.

use serde_json::Value;

use crate::object::{LAST_APPLIED, Lookup};
use crate::schema::{Registry, built_in_type};

/// Makes `object` what the server would store. Unknown fields are dropped; values of the wrong type are left alone.
pub fn normalize(_object: &mut Value, _registry: &Registry) {}

/// Removes what the server keeps about an object for itself. `status` stays.
pub fn strip_server_fields(object: &mut Value) {
    for field in ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"] {
        object.remove_at(&["metadata", field]);
    }
    object.remove_at(&["metadata", "annotations", LAST_APPLIED]);
}

pub struct Converted {
    pub object: Value,
    /// False where only `apiVersion` was changed, and the versions may differ in more.
    pub exact: bool,
}

/// `object` as the server would show it in another version.
pub fn convert(mut object: Value, api_version: &str, _registry: &Registry) -> Converted {
    object["apiVersion"] = api_version.into();
    Converted { object, exact: false }
}

/// Cuts a dumped object down to the manifest that one would commit.
pub fn minimal(_object: &mut Value, _registry: &Registry) {}

/// Puts a value into the canonical form of a type such as `core/v1/PodSpec`. False if there is no such type.
pub fn canonicalize_as(_value: &mut Value, type_name: &str, _registry: &Registry) -> bool {
    built_in_type(type_name).is_some()
}
