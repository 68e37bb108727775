//! Live's values go into Git's manifest at just the places where a rule ignores them.

use serde_json::{Map, Value};

use super::Removal;
use crate::object::{ItemKey, Pointer};

/// Fields that tell the items of a list apart, most telling first.
const ITEM_KEYS: [&str; 5] = ["name", "mountPath", "containerPort", "port", "key"];

/// Undoes `removals`, which left `stripped_live` as it is, both there and in the stripped `manifest`.
pub fn restore_from_live(manifest: &mut Value, mut stripped_live: Value, removals: Vec<Removal>) {
    for Removal { at, value } in removals.into_iter().rev() {
        let Some((last, parents)) = at.tokens().split_last() else { continue };
        if let Some(parent) = counterpart(manifest, &stripped_live, parents) {
            insert(parent, last, value.clone());
        }
        let parents: Pointer = parents.iter().cloned().collect();
        if let Some(parent) = parents.find_mut(&mut stripped_live) {
            insert(parent, last, value);
        }
    }
}

/// What in `manifest` stands for the container at `tokens` in `live`. Maps are made on the way; list items are not.
fn counterpart<'a>(manifest: &'a mut Value, live: &Value, tokens: &[String]) -> Option<&'a mut Value> {
    if manifest.is_null() {
        *manifest = if live.is_array() { Value::Array(Vec::new()) } else { Value::Object(Map::new()) };
    }
    let Some((token, rest)) = tokens.split_first() else { return Some(manifest) };
    match (manifest, live) {
        (Value::Array(items), Value::Array(live_items)) => {
            let index = token.parse().ok()?;
            let live_item: &Value = live_items.get(index)?;
            let place = key_of(live_item).position(index, items)?;
            counterpart(&mut items[place], live_item, rest)
        }
        (Value::Object(fields), Value::Object(live_fields)) => {
            let live_child = live_fields.get(token)?;
            if !fields.contains_key(token) && crosses_a_list(live_child, rest) {
                return None;
            }
            counterpart(fields.entry(token).or_insert(Value::Null), live_child, rest)
        }
        _ => None,
    }
}

fn crosses_a_list(live: &Value, tokens: &[String]) -> bool {
    tokens.split_first().is_some_and(|(token, rest)| live.is_array() || crosses_a_list(&live[token], rest))
}

fn key_of(item: &Value) -> ItemKey {
    ITEM_KEYS.iter().find(|key| item.get(key).is_some()).map_or(ItemKey::Position, |key| ItemKey::of(item, &[key]))
}

fn insert(parent: &mut Value, token: &str, value: Value) {
    match (parent, token.parse::<usize>()) {
        (Value::Object(fields), _) => drop(fields.insert(token.to_owned(), value)),
        (Value::Array(items), Ok(index)) => items.insert(index.min(items.len()), value),
        _ => {}
    }
}
