//! A CRD's OpenAPI schema as a [`Type`].

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use super::{Field, List, ListType, Scalar, Shape, Struct, Type, TypeRef, table};
use crate::object::Lookup;

const PRESERVE_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";
const CONSTRAINTS: [&str; 19] = [
    "allOf",
    "anyOf",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "format",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "multipleOf",
    "not",
    "oneOf",
    "pattern",
    "required",
    "uniqueItems",
];

/// The type of a whole custom resource. `prunes` is false for the old CRDs that keep every unknown field.
pub fn resource(schema: Option<&Value>, prunes: bool) -> Type {
    let compiler = Compiler { prunes: prunes && schema.is_some() };
    let schema = schema.unwrap_or(&Value::Null);
    Type { shape: compiler.structure(schema, true), ..attributes(schema) }
}

/// The type of one field.
pub fn field(schema: &Value) -> TypeRef {
    Compiler { prunes: true }.compile(schema)
}

struct Compiler {
    prunes: bool,
}

impl Compiler {
    fn compile(&self, schema: &Value) -> TypeRef {
        Type { shape: self.shape(schema), ..attributes(schema) }.into()
    }

    fn shape(&self, schema: &Value) -> Shape {
        if schema["x-kubernetes-int-or-string"] == true {
            return Shape::Scalar(Scalar::IntOrString);
        }
        match schema.text(&["type"]) {
            "string" => Shape::Scalar(Scalar::String),
            "boolean" => Shape::Scalar(Scalar::Boolean),
            "integer" if schema["format"] == "int32" => Shape::Scalar(Scalar::Int32),
            "integer" => Shape::Scalar(Scalar::Int64),
            "number" => Shape::Scalar(Scalar::Number),
            "array" => self.list(schema),
            "object" => self.object(schema),
            _ if schema["properties"].is_object() => self.object(schema),
            _ => Shape::Any,
        }
    }

    fn list(&self, schema: &Value) -> Shape {
        let mut item = self.compile(&schema["items"]);
        if let Shape::Struct(members) = &mut item.to_mut().shape {
            members.preserves_unknown |= schema[PRESERVE_UNKNOWN] == true;
        }
        Shape::List(List { item, list_type: list_type(schema) })
    }

    fn object(&self, schema: &Value) -> Shape {
        let is_resource = schema["x-kubernetes-embedded-resource"] == true;
        match &schema["additionalProperties"] {
            values @ Value::Object(_) if !is_resource => Shape::Map(self.compile(values)),
            _ => self.structure(schema, is_resource),
        }
    }

    fn structure(&self, schema: &Value, is_resource: bool) -> Shape {
        let mut types: BTreeMap<&str, TypeRef> =
            schema.entries(&["properties"]).map(|(name, property)| (name.as_str(), self.compile(property))).collect();
        if is_resource {
            for name in ["apiVersion", "kind"] {
                types.entry(name).or_insert_with(|| Shape::Scalar(Scalar::String).into());
            }
            types.insert("metadata", table::object_meta());
        }
        let required: FxHashSet<&str> = schema.items(&["required"]).iter().filter_map(Value::as_str).collect();
        let field = |(name, ty): (&str, TypeRef)| Field {
            required: required.contains(name),
            declared_default: ty.default.clone(),
            ..Field::new(name, ty)
        };
        let preserves_unknown =
            !self.prunes || schema[PRESERVE_UNKNOWN] == true || schema["additionalProperties"] == true;
        Shape::Struct(Struct { fields: types.into_iter().map(field).collect(), preserves_unknown, is_resource })
    }
}

/// All of a type but its shape.
fn attributes(schema: &Value) -> Type {
    let is_constraint = |(keyword, _): &(&String, &Value)| CONSTRAINTS.contains(&keyword.as_str());
    let constraints: Map<_, _> =
        schema.entries(&[]).filter(is_constraint).map(|(keyword, value)| (keyword.clone(), value.clone())).collect();
    Type {
        atomic: schema["x-kubernetes-map-type"] == "atomic",
        nullable: schema["nullable"] == true,
        default: schema.at(&["default"]).cloned(),
        allowed: schema.items(&["enum"]).to_vec(),
        constraints,
        ..Type::default()
    }
}

fn list_type(schema: &Value) -> ListType {
    match schema.text(&["x-kubernetes-list-type"]) {
        "set" => ListType::Set,
        "map" => {
            let keys = schema.items(&["x-kubernetes-list-map-keys"]);
            ListType::Map(keys.iter().filter_map(Value::as_str).map(str::to_owned).collect())
        }
        _ => ListType::Atomic,
    }
}
