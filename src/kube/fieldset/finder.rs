//! Following many paths through one object without searching a long list for each.

use std::borrow::Borrow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::object::{FieldPath, ItemKey, Step};

/// Up to this length a search is quicker than an index.
const SHORT_LIST: usize = 16;

/// A list, by its address, and the fields by which it is indexed. No fields stand for the items' own values.
type IndexId = (usize, Vec<String>);

/// Finds what [`FieldPath::find`] finds, in an object that it owns or borrows.
#[derive(Debug)]
pub struct Finder<V> {
    root: V,
    indexes: RefCell<FxHashMap<IndexId, FxHashMap<ItemKey, usize>>>,
}

impl<V: Borrow<Value>> Finder<V> {
    pub fn new(root: V) -> Self {
        Self { root, indexes: RefCell::default() }
    }

    pub fn find(&self, path: &FieldPath) -> Option<&Value> {
        path.steps().iter().try_fold(self.root.borrow(), |parent, step| self.child(parent, step))
    }

    /// The value after each step of `path`.
    pub fn along<'a>(&'a self, path: &'a FieldPath) -> impl Iterator<Item = (&'a Step, Option<&'a Value>)> {
        path.steps().iter().scan(Some(self.root.borrow()), |value, step| {
            *value = value.and_then(|parent| self.child(parent, step));
            Some((step, *value))
        })
    }

    /// `path` with the indexes that its items have in this object, and the value there.
    pub fn locate(&self, path: &FieldPath) -> Option<(FieldPath, &Value)> {
        path.steps().iter().try_fold((FieldPath::default(), self.root.borrow()), |(mut located, parent), step| {
            let step = match step {
                Step::Item { index, key } => Step::Item { index: self.place(parent, *index, key)?, key: key.clone() },
                Step::Field(_) => step.clone(),
            };
            let value = step.find(parent)?;
            located.push(step);
            Some((located, value))
        })
    }

    fn child<'a>(&self, parent: &'a Value, step: &Step) -> Option<&'a Value> {
        match step {
            Step::Field(name) => parent.get(name),
            Step::Item { index, key } => parent.get(self.place(parent, *index, key)?),
        }
    }

    /// Where the item with `key` is, which is most often still at `index`.
    fn place(&self, list: &Value, index: usize, key: &ItemKey) -> Option<usize> {
        let items = list.as_array()?;
        if *key == ItemKey::Position || items.get(index).is_some_and(|item| key.matches(item)) {
            return Some(index);
        }
        if items.len() <= SHORT_LIST {
            return items.iter().position(|item| key.matches(item));
        }
        let names = match key {
            ItemKey::Fields(fields) => fields.iter().map(|(name, _)| name.clone()).collect(),
            _ => Vec::new(),
        };
        let mut indexes = self.indexes.borrow_mut();
        let places = indexes.entry((items.as_ptr().addr(), names)).or_insert_with_key(|(_, names)| {
            items.iter().enumerate().rev().map(|(place, item)| (key_of(item, names), place)).collect()
        });
        places.get(key).copied()
    }
}

/// The key of a list item by the fields `names`, or by its value where there are none.
pub fn key_of(item: &Value, names: &[String]) -> ItemKey {
    if names.is_empty() { ItemKey::Value(item.clone()) } else { ItemKey::of(item, names) }
}
