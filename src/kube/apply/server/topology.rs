//! How server-side apply divides a value into parts that can have different owners.

use serde_json::Value;

use crate::kube::schema::{List, ListType, Shape, Type};
use crate::object::ItemKey;

/// Whether the fields of a map or struct of this type are merged one by one.
pub fn is_granular(ty: &Type) -> bool {
    !ty.atomic && !matches!(ty.shape, Shape::Scalar(_) | Shape::List(_))
}

pub fn child<'a>(ty: &'a Type, key: &str) -> &'a Type {
    ty.child(key).unwrap_or(Type::any())
}

/// A list whose items are merged one by one.
#[derive(Clone, Copy)]
pub struct Associative<'a>(&'a List);

impl<'a> Associative<'a> {
    pub fn of(ty: &'a Type) -> Option<Self> {
        ty.list().filter(|list| list.list_type != ListType::Atomic).map(Self)
    }

    pub fn item_type(self) -> &'a Type {
        &self.0.item
    }

    /// The key as `managedFields` has it: a port that names no protocol is `{"port":80,"protocol":"TCP"}`.
    pub fn key(self, item: &Value) -> ItemKey {
        let ListType::Map(names) = &self.0.list_type else { return ItemKey::Value(item.clone()) };
        let value = |name: &str| item.get(name).or_else(|| self.0.item.field(name)?.declared_default.as_ref());
        let mut fields: Vec<_> = names.iter().filter_map(|name| Some((name.clone(), value(name)?.clone()))).collect();
        fields.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        ItemKey::Fields(fields)
    }
}
