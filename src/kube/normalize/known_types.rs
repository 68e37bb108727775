//! Canonical form for a part of a custom resource that the user says is a built-in type.

use serde_json::{Map, Value};

use super::scalar;
use super::walk::Walk;
use crate::kube::schema::{Scalar, built_in_type};
use crate::object::GoDuration;

/// Respells a value of a type such as `core/v1/PodSpec`, adding no defaults. False if there is no such type.
pub fn canonicalize_as(value: &mut Value, type_name: &str) -> bool {
    let quantity = |value: &mut Value| scalar::canonicalize(value, Scalar::Quantity);
    match type_name {
        "core/Quantity" => quantity(value),
        "core/v1/ResourceList" => value.as_object_mut().into_iter().flat_map(Map::values_mut).for_each(quantity),
        "meta/v1/Duration" => {
            if let Some(duration) = value.as_str().and_then(|text| text.parse::<GoDuration>().ok()) {
                *value = duration.to_string().into();
            }
        }
        _ => match built_in_type(type_name) {
            Some(ty) => Walk::CANONICAL.value(value, ty),
            None => return false,
        },
    }
    true
}
