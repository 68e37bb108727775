//! The type of a kind with no CRD, as far as `managedFields` shows it: which lists have keys and which maps are atomic.

use crate::kube::fieldset::{FieldSet, Ownership};
use crate::kube::schema::{Field, List, ListType, Shape, Struct, Type, built_in_type};

pub fn inferred_type(ownership: &Ownership) -> Type {
    let sets: Vec<_> = ownership.entries().iter().map(|entry| entry.fields()).collect();
    let mut fields = inferred_fields(&sets);
    fields.retain(|field| field.name != "metadata");
    fields.extend(built_in_type("meta/v1/ObjectMeta").map(|ty| field("metadata", ty.clone())));
    open_struct(fields)
}

/// `sets` are what each manager owns of one value, or of each item of one list.
fn infer(sets: &[&FieldSet]) -> Type {
    if let Some(keys) = sets.iter().filter(|set| set.has_items()).map(|set| set.key_names()).max_by_key(|k| k.len()) {
        let list_type = if keys.is_empty() { ListType::Set } else { ListType::Map(keys.to_vec()) };
        let items: Vec<_> = sets.iter().flat_map(|set| set.items()).collect();
        return Type { shape: Shape::List(List { item: infer(&items).into(), list_type }), ..Type::default() };
    }
    match inferred_fields(sets) {
        fields if fields.is_empty() => Type { atomic: true, ..Type::default() },
        fields => open_struct(fields),
    }
}

fn inferred_fields(sets: &[&FieldSet]) -> Vec<Field> {
    let mut children: Vec<_> = sets.iter().flat_map(|set| set.fields()).collect();
    children.sort_by_key(|(name, _)| *name);
    let same_name = children.chunk_by(|a, b| a.0 == b.0);
    same_name.map(|same| field(same[0].0, infer(&same.iter().map(|(_, set)| *set).collect::<Vec<_>>()))).collect()
}

fn field(name: &str, ty: Type) -> Field {
    Field::new(name, ty.into())
}

fn open_struct(mut fields: Vec<Field>) -> Type {
    fields.sort_by(|a, b| a.name.cmp(&b.name));
    Type { shape: Shape::Struct(Struct { fields, preserves_unknown: true, is_resource: false }), ..Type::default() }
}
