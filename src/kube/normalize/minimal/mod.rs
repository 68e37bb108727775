//! A dumped object as the short manifest that one would commit.

mod generated;
mod implied;

use serde_json::Value;

use super::edit::remove;
use super::walk::Walk;
use super::{normalize, schema_of, strip_server_fields};
use crate::kube::schema::Registry;
use crate::object::Lookup;

/// Leaves only what someone chose: no defaults, server fields, status, allocations or bookkeeping.
pub fn minimal(object: &mut Value, registry: &Registry) {
    // Last first, so that removing an item of a list does not move the next one to be removed.
    for path in generated::paths(object).iter().rev() {
        remove(object, path);
    }
    strip_server_fields(object);
    normalize(object, registry);
    object.remove_at(&["status"]);
    if let Some(schema) = schema_of(object, registry) {
        implied::strip(object, schema.root(), Walk::for_kind(schema), &["apiVersion", "kind"]);
    }
}
