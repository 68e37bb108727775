//! A dumped object as the short manifest that one would commit.

mod generated;
mod implied;

pub use generated::was_stored;
use serde_json::Value;

use super::edit::remove;
use super::walk::Walk;
use super::{normalize, schema_of, stored_form, strip_server_fields};
use crate::kube::schema::Registry;
use crate::object::{FieldPath, Lookup, Object};

/// Leaves only what someone chose: no defaults, server fields, status, allocations or bookkeeping.
/// Returns the fields that it dropped although someone may have chosen them.
pub fn minimal(object: &mut Value, registry: &Registry) -> Vec<FieldPath> {
    let maybe_chosen = strip_generated(object, |_| false);
    strip_defaults(object, registry);
    maybe_chosen
}

/// Removes allocations and bookkeeping, but for what `is_kept` spares. Returns what someone may have chosen.
pub fn strip_generated(object: &mut Value, is_kept: impl Fn(&FieldPath) -> bool) -> Vec<FieldPath> {
    let mut paths = generated::paths(object);
    paths.retain(|path| !is_kept(path));
    let maybe_chosen = generated::may_be_chosen(object, &paths);
    // Last first, so that removing an item of a list does not move the next one to be removed.
    paths.iter().rev().for_each(|path| remove(object, path));
    maybe_chosen
}

fn strip_defaults(object: &mut Value, registry: &Registry) {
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
