//! A dumped object as the short manifest that one would commit.

mod generated;
mod implied;

use serde_json::Value;

use super::edit::remove;
use super::walk::Walk;
use super::{normalize, schema_of, stored_form, strip_server_fields};
use crate::kube::schema::Registry;
use crate::object::{Lookup, Object};

/// Leaves only what someone chose: no defaults, server fields, status, allocations or bookkeeping.
pub fn minimal(object: &mut Value, registry: &Registry) {
    // Last first, so that removing an item of a list does not move the next one to be removed.
    for path in generated::paths(object).iter().rev() {
        remove(object, path);
    }
    strip_server_fields(object);
    normalize(object, registry);
    object.remove_at(&["status"]);
    let Some(schema) = registry.alike(object.api_version(), object.kind()) else { return };
    let whole = schema_of(object, registry).is_none().then(|| object.clone());
    implied::strip(object, schema.root(), Walk::for_kind(schema), &["apiVersion", "kind"]);
    // In a retired version, a value that is the default now may have been a choice.
    if let Some(whole) = whole.filter(|whole| stored_form(object.clone(), registry) != *whole) {
        *object = whole;
    }
}
