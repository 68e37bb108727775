//! A changed field as a manifest has it.
//!
//! Where the keys of a list repeat, a change knows its item only by its place in live. The manifest's item at that place
//! may be another, so the two lists are aligned as in a diff, and items are found by what they hold.

use std::cell::RefCell;
use std::ptr;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::diff::{Match, by_sequence};
use crate::kube::normalize::stored_form;
use crate::kube::schema::Registry;
use crate::object::{ItemKey, Lookup, Step};
use crate::report::Change;

pub struct Written<'a> {
    manifest: &'a Value,
    /// It has the defaults that live's items have, and its items in the same places as the manifest.
    normalized: Value,
    live: &'a Value,
    /// For each list of `normalized`, by its address: the items in which it differs from live's.
    differing: RefCell<FxHashMap<usize, Vec<Match>>>,
}

impl<'a> Written<'a> {
    /// `live` is normalized.
    pub fn new(manifest: &'a Value, live: &'a Value, registry: &Registry) -> Self {
        Self { manifest, normalized: stored_form(manifest.clone(), registry), live, differing: RefCell::default() }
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
                    let live_items = live.map_or(&[][..], |list| list.items(&[]));
                    let mut differing = self.differing.borrow_mut();
                    let differing = differing
                        .entry(ptr::from_ref(normalized).addr())
                        .or_insert_with(|| by_sequence(live_items, items));
                    Lists { live_items, items, differing }.place(*index, &steps[depth + 1..], change)
                }
                Step::Item { index, key } => key.position(*index, items),
            }?;
            (written, normalized, live) = (written.get(place)?, &items[place], live_item);
        }
        Some(written)
    }
}

/// One list, as live and a manifest have it.
struct Lists<'a> {
    live_items: &'a [Value],
    items: &'a [Value],
    differing: &'a [Match],
}

impl Lists<'_> {
    /// Where the manifest has the item of `change`, whose path goes on with `rest`. A move is one change that removes the
    /// item and one that adds it, and a manifest has it at only one of the two places.
    fn place(&self, index: usize, rest: &[Step], change: &Change) -> Option<usize> {
        let new_places = self.differing.iter().filter_map(|pair| pair.new);
        if rest.is_empty() && change.from.is_none() {
            let added = new_places.filter(|&place| Some(&self.items[place]) == change.to.as_ref());
            return added.min_by_key(|place| place.abs_diff(index));
        }
        let live_item = self.live_items.get(index)?;
        let Some(pair) = self.differing.iter().find(|pair| pair.old == Some(index)) else {
            return ItemKey::Value(live_item.clone()).position(index, self.items);
        };
        if rest.is_empty() && change.to.is_none() {
            return None;
        }
        let has_new_value = |place: &usize| {
            rest.iter().try_fold(&self.items[*place], |value, step| step.find(value)) == change.to.as_ref()
        };
        let likeness =
            |item: &Value| item.entries(&[]).filter(|(key, value)| live_item.get(key) == Some(value)).count();
        pair.new.filter(has_new_value).or_else(|| {
            let changed = new_places.filter(|&place| self.items[place] != *live_item);
            changed.max_by_key(|&place| (likeness(&self.items[place]), usize::MAX - place.abs_diff(index)))
        })
    }
}
