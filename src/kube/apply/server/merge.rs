//! The first half of server-side apply: laying a manifest over the live object. Nothing is removed here.

use std::mem;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::topology::{Associative, child, is_granular};
use crate::kube::schema::Type;

pub fn merge(live: &mut Value, git: &Value, ty: &Type) {
    match (live, git, Associative::of(ty)) {
        (Value::Object(live), Value::Object(git), _) if is_granular(ty) => {
            for (key, wanted) in git {
                match live.get_mut(key) {
                    Some(value) => merge(value, wanted, child(ty, key)),
                    None => drop(live.insert(key.clone(), wanted.clone())),
                }
            }
        }
        (Value::Array(live), Value::Array(git), Some(list)) if live != git => {
            *live = merge_items(mem::take(live), git, list);
        }
        // A null is an empty map or list here, and so takes nothing from one that has parts.
        (Value::Object(live), Value::Null, _) if is_granular(ty) && !live.is_empty() => {}
        (Value::Array(live), Value::Null, Some(_)) if !live.is_empty() => {}
        (live, ..) if live == git => {}
        (live, ..) => git.clone_into(live),
    }
}

/// Git's items come in Git's order. The others stay in theirs, each after the last item that was in its right place.
fn merge_items(live: Vec<Value>, git: &[Value], list: Associative) -> Vec<Value> {
    let git_places: FxHashMap<_, _> = git.iter().enumerate().map(|(place, item)| (list.key(item), place)).collect();
    let mut counterparts: Vec<Vec<Value>> = vec![Vec::new(); git.len()];
    let mut slots = Vec::with_capacity(live.len());
    for item in live {
        slots.push(match git_places.get(&list.key(&item)) {
            Some(&place) => {
                counterparts[place].push(item);
                Slot::Shared(place)
            }
            None => Slot::LiveOnly(item),
        });
    }
    let shared: Vec<_> = (0..git.len()).filter(|place| !counterparts[*place].is_empty()).collect();
    let mut shared = shared.into_iter().peekable();
    let mut ours = git.iter().zip(counterparts).map(|(wanted, found)| merge_item(found, wanted, list));
    let (mut merged, mut taken) = (Vec::with_capacity(slots.len()), 0);
    for slot in slots {
        match slot {
            Slot::LiveOnly(item) => merged.push(item),
            Slot::Shared(place) if shared.next_if_eq(&place).is_some() => {
                merged.extend(ours.by_ref().take(place + 1 - taken));
                taken = place + 1;
            }
            Slot::Shared(_) => {}
        }
    }
    merged.extend(ours);
    merged
}

/// What stands at one place of the live list.
enum Slot {
    LiveOnly(Value),
    /// The item at this place in Git.
    Shared(usize),
}

/// Live items that share a key all give way to Git's.
fn merge_item(found: Vec<Value>, git: &Value, list: Associative) -> Value {
    let Ok([mut item]) = <[Value; 1]>::try_from(found) else { return git.clone() };
    merge(&mut item, git, list.item_type());
    item
}
