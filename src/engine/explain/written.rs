//! A changed field as a manifest has it.
//!
//! Where the keys of a list repeat, a change knows its item only by its place in live. The manifest's item at that place
//! may be another, so items are found by what they hold.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::kube::normalize::stored_form;
use crate::kube::schema::Registry;
use crate::object::{ItemKey, Lookup, Step};
use crate::report::Change;

pub struct Written<'a> {
    manifest: &'a Value,
    /// It has the defaults that live's items have, and its items in the same places as the manifest.
    normalized: Value,
    live: &'a Value,
}

impl<'a> Written<'a> {
    /// `live` is normalized.
    pub fn new(manifest: &'a Value, live: &'a Value, registry: &Registry) -> Self {
        Self { manifest, normalized: stored_form(manifest.clone(), registry), live }
    }

    pub fn value(&self, change: &Change) -> Option<&'a Value> {
        let steps = change.path.steps();
        if let [Step::Field(data), Step::Field(key)] = steps
            && let Some(plain) = self.manifest["stringData"].get(key).filter(|_| data == "data")
        {
            return Some(plain);
        }
        let (mut written, mut normalized, mut live) = (self.manifest, &self.normalized, Some(self.live));
        for (depth, step) in steps.iter().enumerate() {
            let (items, live_item) = (normalized.items(&[]), live.and_then(|live| step.find(live)));
            let place = match step {
                Step::Field(name) => {
                    (written, normalized, live) = (written.get(name)?, &normalized[name], live_item);
                    continue;
                }
                Step::Item { index, key: ItemKey::Position } => {
                    let is_whole = depth + 1 == steps.len() && (change.from.is_none() || change.to.is_none());
                    match change.from.as_ref().or(change.to.as_ref()).filter(|_| is_whole) {
                        Some(item) if is_elsewhere(item, change, live.map_or(&[], |it| it.items(&[])), items) => None,
                        Some(item) => ItemKey::Value(item.clone()).position(*index, items),
                        None => counterpart(live_item?, *index, live?.items(&[]), items),
                    }
                }
                Step::Item { index, key } => key.position(*index, items),
            }?;
            (written, normalized, live) = (written.get(place)?, &items[place], live_item);
        }
        Some(written)
    }
}

/// A move is one change that removes the item and one that adds it. A manifest has it at only one of the two places.
fn is_elsewhere(item: &Value, change: &Change, live_items: &[Value], items: &[Value]) -> bool {
    let count = |list: &[Value]| list.iter().filter(|other| *other == item).count();
    let is_kept = items.len() == live_items.len() && count(items) == count(live_items);
    is_kept && (items == live_items) != change.from.is_some()
}

/// The one of `items` that is equal to live's, or else most like it among those that live lacks.
fn counterpart(live_item: &Value, index: usize, live_items: &[Value], items: &[Value]) -> Option<usize> {
    ItemKey::Value(live_item.clone()).position(index, items).or_else(|| {
        let unchanged: FxHashSet<_> = live_items.iter().collect();
        let likeness =
            |item: &Value| item.entries(&[]).filter(|(key, value)| live_item.get(key) == Some(value)).count();
        let changed = items.iter().enumerate().filter(|(_, item)| !unchanged.contains(item));
        Some(changed.max_by_key(|(place, item)| (likeness(item), usize::MAX - place.abs_diff(index)))?.0)
    })
}
