//! The built-in types as a server of another release publishes them.
//!
//! OpenAPI says which fields there are, but not their defaults or what becomes of their zero values. So our own types are
//! kept, less the fields that the server lacks, and with those that it adds.

use serde_json::Value;

use super::{Field, KindSchema, List, Patch, Shape, Struct, Type, TypeRef, structural};
use crate::object::{Lookup, split_api_version};

/// No built-in type nests deeper without containing itself.
const DEEPEST: usize = 24;

/// The types by name, as a snapshot keeps them.
pub struct Published<'a> {
    types: &'a Value,
    /// The names of the types being visited.
    within: Vec<&'a str>,
    /// A schema can make a walk revisit its types without end, so only so many fields are looked at.
    fields_left: usize,
}

impl<'a> Published<'a> {
    /// `None` where the server publishes no such kind.
    pub fn adapt(types: &'a Value, own: &KindSchema) -> Option<KindSchema> {
        let (group, version) = split_api_version(&own.api_version);
        let is_it = |it: &Value| it["group"] == group && it["version"] == version && it["kind"] == *own.kind;
        let (_, root) =
            types.entries(&[]).find(|(_, ty)| ty.items(&["x-kubernetes-group-version-kind"]).iter().any(is_it))?;
        let mut published = Self { types, within: Vec::new(), fields_left: 100_000 };
        Some(KindSchema { root: published.adapted(&own.root, root), ..own.clone() })
    }

    /// Runs `visit` on the type that `schema` is or refers to. `None` where that leads in a circle or too far.
    fn resolved<T>(&mut self, schema: &'a Value, visit: impl FnOnce(&mut Self, &'a Value) -> T) -> Option<T> {
        let name = schema.text(&["$ref"]);
        let is_circle = !name.is_empty() && self.within.contains(&name);
        self.fields_left = self.fields_left.checked_sub(1).filter(|_| !is_circle && self.within.len() < DEEPEST)?;
        let schema = if name.is_empty() { schema } else { self.types.get(name)? };
        self.within.push(name);
        let result = visit(self, schema);
        self.within.pop();
        Some(result)
    }

    fn adapted(&mut self, own: &TypeRef, schema: &'a Value) -> TypeRef {
        let adapted = self.resolved(schema, |this, schema| {
            let shape = match &own.shape {
                Shape::Struct(members) if schema["properties"].is_object() => {
                    Shape::Struct(Struct { fields: this.fields(own, schema), ..members.clone() })
                }
                Shape::List(list) => {
                    Shape::List(List { item: this.adapted(&list.item, &schema["items"]), ..list.clone() })
                }
                Shape::Map(values) => Shape::Map(this.adapted(values, &schema["additionalProperties"])),
                other => other.clone(),
            };
            let mut ty = Type { shape, ..Type::clone(own) };
            let added =
                schema.items(&["enum"]).iter().filter(|value| !own.allowed.is_empty() && !own.allowed.contains(value));
            ty.allowed.extend(added.cloned());
            ty
        });
        adapted.map_or_else(|| own.clone(), TypeRef::from)
    }

    fn fields(&mut self, own: &Type, schema: &'a Value) -> Vec<Field> {
        let field = |(name, schema): (&String, &'a Value)| match own.field(name) {
            Some(field) => Field { ty: self.adapted(&field.ty, schema), ..field.clone() },
            None => {
                let strategy = schema.text(&["x-kubernetes-patch-strategy"]);
                let patch = Patch {
                    merge: strategy.contains("merge"),
                    merge_key: schema["x-kubernetes-patch-merge-key"].as_str().map(str::to_owned),
                    retain_keys: strategy.contains("retainKeys"),
                    replace: strategy.contains("replace"),
                };
                Field { patch, ..Field::new(name, structural::field(&self.inlined(schema))) }
            }
        };
        let mut fields: Vec<_> = schema.entries(&["properties"]).map(field).collect();
        fields.sort_by(|a, b| a.name.cmp(&b.name));
        fields
    }

    /// The schema with no references, as a CRD would have it. What cannot be resolved takes any value.
    fn inlined(&mut self, schema: &'a Value) -> Value {
        let inlined = self.resolved(schema, |this, schema| {
            let is_open =
                schema["type"] == "object" && schema.get("properties").or(schema.get("additionalProperties")).is_none();
            let entry = |(keyword, value): (&String, &'a Value)| {
                let value = match keyword.as_str() {
                    "items" | "additionalProperties" => this.inlined(value),
                    "properties" => {
                        value.entries(&[]).map(|(name, field)| (name.clone(), this.inlined(field))).collect()
                    }
                    _ => value.clone(),
                };
                (keyword.clone(), value)
            };
            schema.entries(&[]).filter(|_| !is_open).map(entry).collect()
        });
        inlined.unwrap_or_default()
    }
}
