//! Following many paths through the same objects without searching a long list for each.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::object::{FieldPath, ItemKey, Step};

/// Up to this length a search is quicker than an index.
const SHORT_LIST: usize = 16;

/// A list, by its address, and the fields by which it is indexed. None stands for the items' own values.
type IndexId = (usize, Vec<String>);

/// Finds what [`FieldPath::find`] finds, in one object.
#[derive(Debug)]
pub struct Finder<'a> {
    root: &'a Value,
    indexes: RefCell<FxHashMap<IndexId, FxHashMap<ItemKey, usize>>>,
}

impl<'a> Finder<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, indexes: RefCell::default() }
    }

    pub fn find(&self, path: &FieldPath) -> Option<&'a Value> {
        self.trail(path).last().unwrap_or(Some(self.root))
    }

    /// The value after each step of `path`.
    pub fn trail(&self, path: &FieldPath) -> impl Iterator<Item = Option<&'a Value>> {
        path.steps().iter().scan(Some(self.root), |value, step| {
            *value = value.and_then(|parent| self.child(parent, step));
            Some(*value)
        })
    }

    fn child(&self, parent: &'a Value, step: &Step) -> Option<&'a Value> {
        let (Step::Item { key, .. }, Value::Array(items)) = (step, parent) else { return step.find(parent) };
        let names: Vec<String> = match key {
            _ if items.len() <= SHORT_LIST => return step.find(parent),
            ItemKey::Position => return step.find(parent),
            ItemKey::Fields(fields) => fields.iter().map(|(name, _)| name.clone()).collect(),
            ItemKey::Value(_) => Vec::new(),
        };
        let mut indexes = self.indexes.borrow_mut();
        let index = indexes.entry((items.as_ptr().addr(), names)).or_insert_with_key(|(_, names)| {
            let key_of =
                |item: &Value| if names.is_empty() { ItemKey::Value(item.clone()) } else { ItemKey::of(item, names) };
            items.iter().enumerate().rev().map(|(place, item)| (key_of(item), place)).collect()
        });
        index.get(key).map(|place| &items[*place])
    }
}
