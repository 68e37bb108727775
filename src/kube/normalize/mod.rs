//! What the API server does to an object on its way into storage, whatever was stored before.

mod bookkeeping;
mod convert;
mod defaults;
mod edit;
mod feature_gates;
mod known_types;
mod minimal;
mod scalar;
mod walk;

pub use bookkeeping::{is_bookkeeping, strip_server_fields};
use convert::autoscaler;
pub use convert::convert;
pub use feature_gates::{Gated, drop_gated_fields};
pub use known_types::canonicalize_as;
pub use minimal::{minimal, strip_generated, was_stored};
use serde_json::Value;
use walk::Walk;

use super::schema::{KindSchema, Registry, Shape, Type, built_in_type};
use crate::object::{Lookup, Object};

/// Makes `object` what the server would store: canonical values, no empties, every default.
///
/// A custom resource is pruned. A built-in kind keeps its unknown fields, since in a dump they come from a newer
/// server. Values of the wrong type stay as they are, for validation to find.
pub fn normalize(object: &mut Value, registry: &Registry) {
    if autoscaler::is_v1(object) {
        return autoscaler::through_v2(object, |v2| normalize(v2, registry));
    }
    let Some(schema) = registry.alike(object.api_version(), object.kind()) else {
        if let (Some(metadata), Some(ty)) = (object.get_mut("metadata"), built_in_type("meta/v1/ObjectMeta")) {
            Walk::PRUNING.value(metadata, ty);
        }
        return;
    };
    if schema.api_version != object.api_version() && schema_of(object, registry).is_none() {
        defaults::retired::fill(object);
    }
    let had_status = object.at(&["status"]).is_some();
    Walk::for_kind(schema).value(object, schema.root());
    defaults::for_stored(object, schema.root().name);
    if schema.has_status && !had_status {
        object.remove_at(&["status"]);
    }
}

/// The object as it is compared: normalized, without status and the server's bookkeeping.
pub fn stored_form(mut object: Value, registry: &Registry) -> Value {
    strip_server_fields(&mut object);
    normalize(&mut object, registry);
    object.remove_at(&["status"]);
    object
}

/// Removes the fields that the kind does not have, as the server does when it is told not to refuse them.
pub fn drop_unknown_fields(object: &mut Value, registry: &Registry) {
    if let Some(schema) = schema_of(object, registry) {
        prune(object, schema.root());
    }
}

fn prune(value: &mut Value, ty: &Type) {
    match (value, &ty.shape) {
        (Value::Object(map), Shape::Struct(_) | Shape::Map(_)) => {
            map.retain(|key, child| ty.child(key).map(|ty| prune(child, ty)).is_some());
        }
        (Value::Array(items), Shape::List(list)) => items.iter_mut().for_each(|item| prune(item, &list.item)),
        _ => {}
    }
}

fn schema_of<'a>(object: &Value, registry: &'a Registry) -> Option<&'a KindSchema> {
    registry.nearest(object.api_version(), object.kind())
}
