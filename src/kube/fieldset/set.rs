//! A set of fields as a tree, and the `FieldsV1` notation in which the server writes one.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::key_of;
use crate::object::{ItemKey, Step};

/// A node stands for one field or list item, which may itself be in the set or only lead to others that are.
#[derive(Clone, Debug, Default)]
pub struct FieldSet<'a> {
    pub is_member: bool,
    fields: FxHashMap<&'a str, Self>,
    /// The fields of each key are sorted by name.
    items: FxHashMap<ItemKey, Self>,
    /// Every field that a key in `items` names, sorted.
    key_names: Vec<String>,
}

impl<'a> FieldSet<'a> {
    /// Reads `{"f:spec": {"f:ports": {"k:{\"port\":80}": {".": {}}}}}`. The server, too, skips what it does not know.
    pub fn parse(notation: &'a Value) -> Self {
        let Some(children) = notation.as_object() else { return Self::default() };
        let mut set = Self { is_member: children.is_empty() || children.contains_key("."), ..Self::default() };
        for (element, child) in children {
            match element.split_once(':') {
                Some(("f", name)) => set.add_field(name, Self::parse(child)),
                Some((prefix, json)) => {
                    if let Some(key) = parse_key(prefix, json) {
                        set.add_item(key, Self::parse(child));
                    }
                }
                None => {}
            }
        }
        set
    }

    /// A member with nothing under it.
    pub fn leaf() -> Self {
        Self { is_member: true, ..Self::default() }
    }

    pub fn add_field(&mut self, name: &'a str, child: Self) {
        if !child.is_empty() {
            self.fields.entry(name).or_default().absorb(child);
        }
    }

    pub fn add_item(&mut self, key: ItemKey, child: Self) {
        if let ItemKey::Fields(fields) = &key {
            for (name, _) in fields {
                if let Err(place) = self.key_names.binary_search(name) {
                    self.key_names.insert(place, name.clone());
                }
            }
        }
        self.items.entry(key).or_default().absorb(child);
    }

    /// Makes this the union of both sets.
    pub fn absorb(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        self.is_member |= other.is_member;
        other.fields.into_iter().for_each(|(name, child)| self.add_field(name, child));
        other.items.into_iter().for_each(|(key, child)| self.add_item(key, child));
    }

    pub fn is_empty(&self) -> bool {
        !self.is_member && !self.has_children()
    }

    /// How many fields are in the set.
    pub fn size(&self) -> usize {
        usize::from(self.is_member) + self.fields.values().chain(self.items.values()).map(Self::size).sum::<usize>()
    }

    pub fn has_children(&self) -> bool {
        !self.fields.is_empty() || self.has_items()
    }

    pub fn has_items(&self) -> bool {
        !self.items.is_empty()
    }

    /// The fields by which this list's items are known. Empty for a set of values.
    pub fn key_names(&self) -> &[String] {
        &self.key_names
    }

    pub fn fields(&self) -> impl Iterator<Item = (&'a str, &Self)> {
        self.fields.iter().map(|(name, child)| (*name, child))
    }

    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.items.values()
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.get(name)
    }

    pub fn item(&self, key: &ItemKey) -> Option<&Self> {
        self.items.get(key)
    }

    /// The child for `step`, which leads to `value` in the stored object. The set knows an item by its own keys,
    /// which need not be those of the step.
    pub fn child(&self, step: &Step, value: Option<&Value>) -> Option<&Self> {
        match (step, value) {
            (Step::Field(name), _) => self.field(name),
            (Step::Item { key, .. }, None) => self.item(key),
            (Step::Item { .. }, Some(_)) if !self.has_items() => None,
            (Step::Item { .. }, Some(item)) => self.item(&key_of(item, &self.key_names)),
        }
    }

    /// How many fields are in both sets.
    pub fn overlap(&self, other: &FieldSet) -> usize {
        let fields = self.fields.iter().filter_map(|(name, child)| Some(child.overlap(other.field(name)?)));
        let items = self.items.iter().filter_map(|(key, child)| Some(child.overlap(other.item(key)?)));
        usize::from(self.is_member && other.is_member) + fields.chain(items).sum::<usize>()
    }
}

fn parse_key(prefix: &str, json: &str) -> Option<ItemKey> {
    match prefix {
        "k" => Some(ItemKey::Fields(serde_json::from_str::<Map<_, _>>(json).ok()?.into_iter().collect())),
        "v" => serde_json::from_str(json).ok().map(ItemKey::Value),
        _ => None,
    }
}
