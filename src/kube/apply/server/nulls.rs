//! Nulls in a custom resource. Other writes prune them; server-side apply hands them to validation, which refuses them.

use serde_json::Value;

use crate::kube::apply::trail::Trail;
use crate::kube::apply::{Reason, Rejection};
use crate::kube::schema::{Shape, Type};
use crate::object::{FieldPath, ItemKey};

pub fn refused_null(merged: &Value, git: &Value, root: &Type) -> Option<Rejection> {
    let path = find_null(merged, root, &Trail::Root)?;
    let complaint = match path.find(git) {
        Some(Value::Null) => "is null, which server-side apply does not drop from a custom resource; remove the field",
        _ => "becomes null when server-side apply removes all that is in it; remove the field instead of emptying it",
    };
    Some(Rejection::new(Reason::Invalid, path, complaint))
}

fn find_null(value: &Value, ty: &Type, trail: &Trail) -> Option<FieldPath> {
    // Metadata is of a built-in type, in which a null is no value.
    if matches!(ty.shape, Shape::Any) || !ty.name.is_empty() {
        return None;
    }
    match value {
        Value::Null => (!ty.nullable && ty.default.is_none()).then(|| trail.path()),
        Value::Object(fields) => {
            let mut written =
                fields.iter().filter(|(key, _)| !matches!((trail, key.as_str()), (Trail::Root, "status")));
            written.find_map(|(key, value)| find_null(value, ty.child(key)?, &trail.field(key)))
        }
        Value::Array(items) => {
            let in_item = |(index, item)| find_null(item, ty.item()?, &trail.item(index, &ItemKey::Position));
            items.iter().enumerate().find_map(in_item)
        }
        _ => None,
    }
}
