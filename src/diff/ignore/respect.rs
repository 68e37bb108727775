//! `RespectIgnoreDifferences`: what the rules take out of live is sent as a patch on top of Git's manifest.
//!
//! A patch replaces a list that has no merge key, as every list of a custom resource. One ignored image there brings
//! live's whole list with it, and Git's other edits to that list are lost.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use crate::kube::schema::Type;

/// Puts into `manifest` whatever `live` has and `stripped` lacks.
pub fn carry_over(manifest: &mut Value, stripped: &Value, live: &Value, ty: &Type, merge_key: Option<&str>) {
    match (live, merge_key) {
        (Value::Object(fields), _) => {
            if !manifest.is_object() {
                *manifest = Map::new().into();
            }
            for (name, value) in fields.iter().filter(|(name, value)| stripped.get(name) != Some(value)) {
                let merge_key = ty.field(name).and_then(|field| field.patch.merge_key.as_deref());
                let ty = ty.child(name).unwrap_or(Type::any());
                carry_over(&mut manifest[name], &stripped[name], value, ty, merge_key);
            }
        }
        (Value::Array(items), Some(key)) => carry_items(manifest, stripped, items, ty, key),
        _ => live.clone_into(manifest),
    }
}

fn carry_items(manifest: &mut Value, stripped: &Value, live: &[Value], ty: &Type, key: &str) {
    let mut items = if let Value::Array(items) = manifest.take() { items } else { Vec::new() };
    let stripped = stripped.as_array().map_or(&[][..], Vec::as_slice);
    let (in_git, in_stripped, known) = (places(&items, key), places(stripped, key), items.len());
    for item in live {
        let left = in_stripped.get(&item[key]).map_or(&Value::Null, |&place| &stripped[place]);
        if left != item {
            let place = in_git.get(&item[key]).copied().unwrap_or_else(|| {
                items.push(json!({}));
                items.len() - 1
            });
            items[place][key] = item[key].clone();
            carry_over(&mut items[place], left, item, ty.item().unwrap_or(Type::any()), None);
        }
    }
    *manifest = in_order_of(live, items, known, key).into();
}

fn places(items: &[Value], key: &str) -> FxHashMap<Value, usize> {
    let maps = items.iter().enumerate().rev().filter(|(_, item)| item.is_object());
    maps.map(|(place, item)| (item[key].clone(), place)).collect()
}

/// The patch gives live's order. An item that only Git has stays ahead of the next one that came after it there.
///
/// The first `known` items are Git's.
fn in_order_of(live: &[Value], items: Vec<Value>, known: usize, key: &str) -> Vec<Value> {
    let ranks = places(live, key);
    let (mut shared, own): (Vec<_>, Vec<_>) =
        items.into_iter().enumerate().partition(|(_, item)| ranks.contains_key(&item[key]));
    shared.sort_by_key(|(_, item)| ranks[&item[key]]);
    let (mut ordered, mut own) = (Vec::new(), own.into_iter().peekable());
    for (place, item) in shared {
        while let Some((_, earlier)) = own.next_if(|(own_place, _)| *own_place < place && place < known) {
            ordered.push(earlier);
        }
        ordered.push(item);
    }
    ordered.extend(own.map(|(_, item)| item));
    ordered
}
