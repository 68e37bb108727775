//! One pass over a value and its type, which knows no kind by name.
//!
//! A struct loses its nulls and empties, gets the defaults that depend on what is left, then the fixed ones,
//! and only then are its fields walked: so a default of `{}` is filled in by its own type.

use serde_json::{Map, Value, json};

use super::{defaults, scalar};
use crate::kube::schema::{Field, KindSchema, Scalar, Shape, Struct, Type, Zero};

#[derive(Clone, Copy)]
pub struct Walk {
    fills_defaults: bool,
    drops_unknown: bool,
    /// The server decodes this value into a Go type, where a null item is a zero. A custom resource stays JSON.
    typed: bool,
}

impl Walk {
    const BUILT_IN: Self = Self { fills_defaults: true, drops_unknown: false, typed: true };
    const CUSTOM: Self = Self { fills_defaults: true, drops_unknown: true, typed: false };
    /// As for a built-in kind, less unknown fields.
    pub const PRUNING: Self = Self { drops_unknown: true, ..Self::BUILT_IN };
    /// Only the spelling of values and empties.
    pub const CANONICAL: Self = Self { fills_defaults: false, ..Self::BUILT_IN };

    pub fn for_kind(schema: &KindSchema) -> Self {
        if schema.custom { Self::CUSTOM } else { Self::BUILT_IN }
    }

    pub fn value(self, value: &mut Value, ty: &Type) {
        self.descend(value, ty, &mut DefaultsBudget::default());
    }

    fn descend(self, value: &mut Value, ty: &Type, budget: &mut DefaultsBudget) {
        match (&ty.shape, value) {
            (Shape::Scalar(Scalar::Number), value) if self.typed => scalar::round_to_float(value),
            (Shape::Scalar(Scalar::Int32), value) if self.typed => scalar::wrap_to_int32(value),
            (Shape::Scalar(kind), value) => scalar::canonicalize(value, *kind),
            (Shape::Struct(members), value @ Value::Object(_)) => {
                Self { typed: self.typed || !ty.name.is_empty(), ..self }.structure(value, ty, members, budget);
            }
            (Shape::Map(values), Value::Object(map)) => {
                map.retain(|_, value| {
                    self.element(value, values, budget);
                    !value.is_null() || values.nullable
                });
            }
            (Shape::List(list), Value::Array(items)) => {
                items.iter_mut().for_each(|item| self.element(item, &list.item, budget));
            }
            _ => {}
        }
    }

    /// What the server puts in a field that has no value, before it is walked.
    pub fn filling(field: &Field) -> Option<Value> {
        if field.zero == Zero::Written { Some(zero(&field.ty)) } else { field.ty.default.clone() }
    }

    /// An item of a list, or a value of a map.
    fn element(self, value: &mut Value, ty: &Type, budget: &mut DefaultsBudget) {
        if value.is_null() && !ty.nullable {
            *value = if self.typed { zero(ty) } else { budget.admit(|| ty.default.clone()).unwrap_or_default() };
        }
        self.descend(value, ty, budget);
    }

    fn structure(self, value: &mut Value, ty: &Type, members: &Struct, budget: &mut DefaultsBudget) {
        let Value::Object(map) = value else { return };
        // A struct without fields is a marker, such as a CRD's `subresources.status`, and holds nothing in any release.
        let drops_unknown = self.drops_unknown || members.fields.is_empty();
        map.retain(|name, value| match ty.field(name) {
            Some(field) => !counts_as_absent(value, field),
            None => members.preserves_unknown || !(drops_unknown || value.is_null()),
        });
        if self.fills_defaults
            && let Some(rule) = defaults::rule(ty.name)
        {
            (rule.apply)(value);
        }
        let Value::Object(map) = value else { return };
        if self.fills_defaults {
            self.fill(map, &members.fields, budget);
        }
        map.retain(|name, value| ty.field(name).is_none_or(|field| self.field(value, field, budget)));
    }

    /// Walks a field's value, and says whether it stays.
    fn field(self, value: &mut Value, field: &Field, budget: &mut DefaultsBudget) -> bool {
        self.descend(value, &field.ty, budget);
        if !self.fills_defaults {
            // Writing a zero and dropping it make the same values equal, and dropping adds no noise.
            return field.zero != Zero::Written || *value != zero(&field.ty);
        }
        if field.rounds_to_milli {
            value.as_object_mut().into_iter().flat_map(Map::values_mut).for_each(scalar::round_to_milli);
        }
        true
    }

    fn fill(self, map: &mut Map<String, Value>, fields: &[Field], budget: &mut DefaultsBudget) {
        let has_filling = |field: &&Field| field.zero == Zero::Written || field.ty.has_default();
        for field in fields.iter().filter(has_filling) {
            if !map.contains_key(&field.name) {
                let filling = if self.typed { Self::filling(field) } else { budget.admit(|| Self::filling(field)) };
                map.extend(filling.map(|value| (field.name.clone(), value)));
            }
        }
    }
}

/// How many bytes a CRD's defaults have added. They can multiply: a default list of ten items, each with a default
/// list of ten, and so on. Filling stops at a size that no server would store.
#[derive(Default)]
struct DefaultsBudget(usize);

impl DefaultsBudget {
    const BYTES: usize = 3 << 20;

    fn admit(&mut self, default: impl FnOnce() -> Option<Value>) -> Option<Value> {
        let value = (self.0 < Self::BYTES).then(default)??;
        self.0 += value.to_string().len();
        Some(value)
    }
}

fn counts_as_absent(value: &Value, field: &Field) -> bool {
    match value {
        Value::Null => !field.ty.nullable,
        _ => field.zero == Zero::Dropped && is_empty(value) && *value == zero(&field.ty),
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) => false,
        Value::Number(number) => number.as_i64() == Some(0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(map) => map.is_empty(),
    }
}

/// Go's zero value of a type, as JSON.
fn zero(ty: &Type) -> Value {
    match ty.shape {
        Shape::Struct(_) | Shape::Map(_) => json!({}),
        Shape::List(_) => json!([]),
        Shape::Scalar(Scalar::String | Scalar::Bytes) => json!(""),
        Shape::Scalar(Scalar::Boolean) => json!(false),
        Shape::Scalar(Scalar::Int32 | Scalar::Int64 | Scalar::Number | Scalar::IntOrString) => json!(0),
        Shape::Scalar(Scalar::Quantity) => json!("0"),
        Shape::Scalar(Scalar::Time | Scalar::MicroTime) | Shape::Any => Value::Null,
    }
}
