//! The fields in which two objects differ.
//!
//! A map that one side lacks is reported key by key, and a list item as a whole:
//! `metadata.labels.team` is added, and so is `spec.containers[name=proxy]`.

use serde_json::{Map, Value};

use super::align::{self, Match};
use crate::kube::schema::{Field, ListType, Type};
use crate::object::{FieldPath, Step};

/// `None` is an absent value, which in a custom resource differs from null.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its indexes are those of the old object, or of the new one for an added item.
    pub path: FieldPath,
    pub from: Option<Value>,
    pub to: Option<Value>,
    /// `from` and `to` are a keyed list whose items changed places. Changes within them are reported apart.
    pub reordered: bool,
}

pub fn changes(old: &Value, new: &Value, ty: &Type) -> Vec<Change> {
    let mut walk = Walk::default();
    walk.value(Some(old), Some(new), ty, None);
    walk.changes
}

#[derive(Default)]
struct Walk {
    path: FieldPath,
    changes: Vec<Change>,
}

impl Walk {
    fn value(&mut self, old: Option<&Value>, new: Option<&Value>, ty: &Type, field: Option<&Field>) {
        use Value::{Array, Object};
        match (old, new) {
            _ if old == new => {}
            (Some(Object(old)), Some(Object(new))) => self.map(old, new, ty),
            (Some(Object(old)), None) if !old.is_empty() => self.map(old, &Map::new(), ty),
            (None, Some(Object(new))) if !new.is_empty() => self.map(&Map::new(), new, ty),
            (Some(Array(old)), Some(Array(new))) => self.list(old, new, ty, field),
            (Some(Array(old)), None) if has_maps(old) => self.list(old, &[], ty, field),
            (None, Some(Array(new))) if has_maps(new) => self.list(&[], new, ty, field),
            _ => self.record(old, new, false),
        }
    }

    fn map(&mut self, old: &Map<String, Value>, new: &Map<String, Value>, ty: &Type) {
        let mut keys: Vec<_> = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))).collect();
        keys.sort();
        for key in keys {
            self.path.push(Step::Field(key.clone()));
            self.value(old.get(key), new.get(key), ty.child(key).unwrap_or(Type::any()), ty.field(key));
            self.path.pop();
        }
    }

    fn list(&mut self, old: &[Value], new: &[Value], ty: &Type, field: Option<&Field>) {
        let matches = keyed(old, new, ty, field).unwrap_or_else(|| align::by_sequence(old, new));
        if !matches.iter().filter_map(|item| item.old.and(item.new)).is_sorted() {
            self.record(Some(&old.into()), Some(&new.into()), true);
        }
        for Match { old: old_index, new: new_index, key } in matches {
            self.path.push(Step::Item { index: old_index.or(new_index).unwrap_or_default(), key });
            match (old_index.map(|index| &old[index]), new_index.map(|index| &new[index])) {
                (old @ Some(_), new @ Some(_)) => self.value(old, new, ty.item().unwrap_or(Type::any()), None),
                (old, new) => self.record(old, new, false),
            }
            self.path.pop();
        }
    }

    fn record(&mut self, from: Option<&Value>, to: Option<&Value>, reordered: bool) {
        self.changes.push(Change { path: self.path.clone(), from: from.cloned(), to: to.cloned(), reordered });
    }
}

fn has_maps(items: &[Value]) -> bool {
    items.first().is_some_and(Value::is_object)
}

/// Pairs items by the shortest key that tells them apart. People know an item by its name even where no schema does.
fn keyed(old: &[Value], new: &[Value], ty: &Type, field: Option<&Field>) -> Option<Vec<Match>> {
    if !has_maps(old) && !has_maps(new) {
        return ty.list().filter(|list| list.list_type == ListType::Set).and_then(|_| align::by_value(old, new));
    }
    field
        .and_then(|field| {
            align::by_key(old, new, field.patch.merge_key.as_slice())
                .or_else(|| align::by_key(old, new, field.item_keys()))
        })
        .or_else(|| align::by_key(old, new, &["name"]))
}
