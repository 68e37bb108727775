//! The second half of server-side apply: removing what the manager owned before and nobody owns now.

use serde_json::Value;

use super::topology::{Associative, child};
use crate::kube::fieldset::FieldSet;
use crate::kube::schema::Type;

/// The server writes an absent field of these as a null that nobody owns, so pruning never leaves them empty.
const NEVER_EMPTY: [&str; 1] = ["core/v1/TypedObjectReference"];

/// True if anything was removed.
pub fn prune(object: &mut Value, root: &Type, previous: &FieldSet, owned: &FieldSet) -> bool {
    Place { ty: root, previous, owned: Some(owned), is_within_previous: false }.prune_parts(object)
}

/// A value that the manager owned, or owned a part of.
#[derive(Clone, Copy)]
struct Place<'a> {
    ty: &'a Type,
    previous: &'a FieldSet<'a>,
    /// What is owned now, by this manager or another.
    owned: Option<&'a FieldSet<'a>>,
    is_within_previous: bool,
}

impl Place<'_> {
    /// A struct's field is held by whoever owns anything in it. So a probe goes whole, with the defaults that nobody
    /// owns, once its last owned field has gone. A list item or map key is held only by an owner of its own.
    fn keeps(mut self, value: &mut Value, is_struct_field: bool, pruned: &mut bool) -> bool {
        let holds = |set: &FieldSet| set.is_member || is_struct_field;
        let (was_owned, is_owned) = (holds(self.previous), self.owned.is_some_and(holds));
        // An empty list of keyed items has nothing that could be owned, so the server overlooks it.
        let is_overlooked =
            is_struct_field && value.as_array().is_some_and(Vec::is_empty) && Associative::of(self.ty).is_some();
        if was_owned && !is_owned && !is_overlooked {
            *pruned = true;
            return false;
        }
        self.is_within_previous |= was_owned;
        // The owners of its parts count for nothing once the item itself has none.
        self.owned = self.owned.filter(|_| is_owned || !self.is_within_previous);
        *pruned |= self.prune_parts(value);
        true
    }

    fn prune_parts(self, value: &mut Value) -> bool {
        if !self.previous.has_children() || self.ty.atomic {
            return false;
        }
        let mut pruned = false;
        let is_empty = match (&mut *value, Associative::of(self.ty)) {
            (Value::Object(fields), _) => {
                fields.retain(|key, value| {
                    let Some(previous) = self.previous.field(key) else { return true };
                    let owned = self.owned.and_then(|owned| owned.field(key));
                    let place = Place { ty: child(self.ty, key), previous, owned, ..self };
                    place.keeps(value, self.ty.field(key).is_some(), &mut pruned)
                });
                fields.is_empty()
            }
            (Value::Array(items), Some(list)) => {
                items.retain_mut(|item| {
                    let key = list.key(item);
                    let Some(previous) = self.previous.item(&key) else { return true };
                    let owned = self.owned.and_then(|owned| owned.item(&key));
                    Place { ty: list.item_type(), previous, owned, ..self }.keeps(item, false, &mut pruned)
                });
                items.is_empty()
            }
            _ => false,
        };
        // Even where Git says `{}`, the server leaves a null in the place of what it has emptied.
        if pruned && is_empty && !NEVER_EMPTY.contains(&self.ty.name) {
            *value = Value::Null;
        }
        pruned
    }
}
