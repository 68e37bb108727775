//! What the general reader makes of a document: nodes that know their lines.
//!
//! An alias shares its anchor's node, so what it would expand to is weighed before any of it is built.

use std::borrow::Cow;
use std::rc::Rc;

use serde_json::{Map, Value};

use super::scalar::Plain;
use crate::lang::Parts;

pub struct Tree<'a> {
    pub root: Node<'a>,
    pub remarks: Remarks,
}

/// What a reader notices in a document besides its value.
#[derive(Default)]
pub struct Remarks {
    pub repeated_keys: Vec<RepeatedKey>,
    /// How many nodes its aliases add.
    pub alias_nodes: usize,
}

/// A key that a map has more than once, at its later line.
#[derive(Debug)]
pub struct RepeatedKey {
    pub key: String,
    pub line: usize,
    /// It is a key of the document itself, not of something inside it.
    pub top_level: bool,
}

pub struct Node<'a> {
    pub line: usize,
    pub(super) weight: Weight,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    Scalar(Plain, Cow<'a, str>),
    Sequence(Vec<Node<'a>>),
    /// An entry without a key is a `<<`, whose value is merged in.
    Mapping(Vec<(Option<Cow<'a, str>>, Node<'a>)>),
    Shared(Rc<Node<'a>>),
}

/// The size of a node with its aliases expanded.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    pub(super) nodes: usize,
    pub(super) bytes: usize,
    pub(super) depth: usize,
}

impl Weight {
    pub(super) fn hold(&mut self, child: Self) {
        self.nodes = self.nodes.saturating_add(child.nodes);
        self.bytes = self.bytes.saturating_add(child.bytes);
        self.depth = self.depth.max(child.depth + 1);
    }
}

pub(super) const EMPTY_COLLECTION: Weight = Weight { nodes: 1, bytes: 0, depth: 1 };

impl<'a> Node<'a> {
    /// The items of the list that this map has under `key`, or none.
    pub fn items_under(&self, key: &str) -> &[Node<'a>] {
        match self.under(key).map(Self::content) {
            Some(Content::Sequence(items)) => items,
            _ => &[],
        }
    }

    fn under(&self, key: &str) -> Option<&Self> {
        match self.content() {
            Content::Mapping(entries) => entries.iter().rev().find_map(|(name, value)| match name {
                Some(name) => (name == key).then_some(value),
                None => value.under(key),
            }),
            Content::Sequence(merged) => merged.iter().find_map(|map| map.under(key)),
            Content::Scalar(..) | Content::Shared(_) => None,
        }
    }

    pub(super) fn content(&self) -> &Content<'a> {
        match &self.content {
            Content::Shared(node) => node.content(),
            content => content,
        }
    }

    pub fn build(&self, parts: Parts) -> Value {
        match &self.content {
            Content::Scalar(plain, text) => plain.to_value(Cow::Borrowed(text)).unwrap_or_default(),
            Content::Sequence(items) => items.iter().map(|item| item.build(parts)).collect(),
            Content::Mapping(_) => {
                let mut map = Map::new();
                self.merge_into(&mut map, parts);
                map.into()
            }
            Content::Shared(node) => node.build(parts),
        }
    }

    /// Later entries win, merged or not. Of a list of maps to merge, the first wins.
    fn merge_into(&self, map: &mut Map<String, Value>, parts: Parts) {
        match self.content() {
            Content::Mapping(entries) => {
                for (key, value) in entries {
                    match key {
                        None => value.merge_into(map, parts),
                        Some(key) if parts.under(key).is_wanted() => {
                            map.insert(key.as_ref().to_owned(), value.build(parts.under(key)));
                        }
                        Some(_) => {}
                    }
                }
            }
            Content::Sequence(maps) => maps.iter().rev().for_each(|each| each.merge_into(map, parts)),
            Content::Scalar(..) | Content::Shared(_) => {}
        }
    }

    pub(super) fn can_be_merged(&self) -> bool {
        let is_map = |node: &Node<'_>| matches!(node.content(), Content::Mapping(_));
        is_map(self) || matches!(&self.content, Content::Sequence(items) if items.iter().all(is_map))
    }
}
