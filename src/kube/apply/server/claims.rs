//! The fields that a manifest claims by being applied.

use serde_json::Value;

use super::topology::{Associative, child, is_granular};
use crate::kube::fieldset::FieldSet;
use crate::kube::schema::Type;

pub fn claims<'a>(value: &'a Value, ty: &Type) -> FieldSet<'a> {
    let mut set = FieldSet::default();
    match (value, Associative::of(ty)) {
        (Value::Object(fields), _) if is_granular(ty) && !fields.is_empty() => {
            for (key, value) in fields {
                let mut claimed = claims(value, child(ty, key));
                // The key of a map is claimed itself; the field of a struct only through what it holds.
                claimed.is_member |= ty.field(key).is_none();
                set.add_field(key, claimed);
            }
        }
        (Value::Array(items), Some(list)) => {
            for item in items {
                let mut claimed = claims(item, list.item_type());
                claimed.is_member = true;
                set.add_item(list.key(item), claimed);
            }
        }
        _ => set.is_member = true,
    }
    set
}
