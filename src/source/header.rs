//! What the index keeps of each document: enough to identify it, track it and find its owner.

use serde_json::Value;

use crate::lang::Parts;
use crate::object::{LAST_APPLIED, Lookup, Object};

/// Whether a field is there, and of what type, but nothing inside it.
const PRESENCE: Parts = Parts::Only(&[]);

/// An entry of `metadata.ownerReferences`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub uid: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub api_version: Box<str>,
    pub kind: Box<str>,
    pub name: Box<str>,
    pub namespace: Box<str>,
    pub generate_name: Box<str>,
    pub uid: Box<str>,
    pub labels: Pairs,
    /// Without last-applied, which is as large as the object.
    pub annotations: Pairs,
    pub has_last_applied: bool,
    pub owners: Box<[Owner]>,
    pub is_being_deleted: bool,
    pub shape: Shape,
}

/// What tells an object from other YAML, and a sound one from a broken one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub is_map: bool,
    pub has_metadata: bool,
    /// It has `spec` or `data`.
    pub has_content: bool,
    /// It has a list of `items`, or a null in its place.
    pub has_items: bool,
    /// An identifying field that is there, but is no string.
    pub not_a_string: Option<&'static [&'static str]>,
    /// `labels` or `annotations`, where that is there but is no map.
    pub not_a_map: Option<&'static str>,
    /// A label, or an annotation, is null or no string.
    pub has_odd_label: bool,
    pub has_odd_annotation: bool,
}

impl Header {
    /// The parts that [`Header::of`] looks at.
    pub const PARTS: Parts = Parts::Only(&[
        ("apiVersion", PRESENCE),
        ("kind", PRESENCE),
        (
            "metadata",
            Parts::Only(&[
                ("name", PRESENCE),
                ("namespace", PRESENCE),
                ("generateName", PRESENCE),
                ("uid", PRESENCE),
                ("deletionTimestamp", PRESENCE),
                ("labels", Parts::All),
                ("annotations", Parts::All),
                ("ownerReferences", Parts::All),
            ]),
        ),
        ("spec", PRESENCE),
        ("data", PRESENCE),
        ("items", PRESENCE),
    ]);

    pub fn of(document: &Value) -> Self {
        Self {
            api_version: document.api_version().into(),
            kind: document.kind().into(),
            name: document.name().into(),
            namespace: document.namespace().into(),
            generate_name: document.text(&["metadata", "generateName"]).into(),
            uid: document.text(&["metadata", "uid"]).into(),
            labels: Pairs::of(document.entries(&["metadata", "labels"])),
            annotations: Pairs::of(document.entries(&["metadata", "annotations"]).filter(|(k, _)| *k != LAST_APPLIED)),
            has_last_applied: document.annotation(LAST_APPLIED).is_some(),
            owners: document.items(&["metadata", "ownerReferences"]).iter().map(Owner::of).collect(),
            is_being_deleted: document.at(&["metadata", "deletionTimestamp"]).is_some(),
            shape: Shape::of(document),
        }
    }

    pub fn is_untyped(&self) -> bool {
        self.shape.is_map && self.shape.not_a_string.is_none() && self.kind.is_empty() && self.api_version.is_empty()
    }

    /// A kind may end in `List` and be none, and a named object of another kind may have `items`.
    pub fn is_list(&self) -> bool {
        match (self.shape.has_items, self.name.is_empty()) {
            (true, unnamed) => self.kind.ends_with("List") || unnamed && !self.api_version.is_empty(),
            (false, unnamed) => unnamed && &*self.kind == "List",
        }
    }
}

impl Owner {
    fn of(reference: &Value) -> Self {
        let field = |name| reference.text(&[name]).to_owned();
        Self { api_version: field("apiVersion"), kind: field("kind"), name: field("name"), uid: field("uid") }
    }
}

impl Shape {
    fn of(document: &Value) -> Self {
        const IDENTIFYING: [&[&str]; 4] =
            [&["apiVersion"], &["kind"], &["metadata", "name"], &["metadata", "namespace"]];
        let is_odd =
            |map| document.entries(&["metadata", map]).any(|(key, value)| !value.is_string() && key != LAST_APPLIED);
        Self {
            not_a_map: ["labels", "annotations"]
                .into_iter()
                .find(|map| document.at(&["metadata", map]).is_some_and(|value| !value.is_object())),
            has_odd_label: is_odd("labels"),
            has_odd_annotation: is_odd("annotations"),
            is_map: document.is_object(),
            has_metadata: document.get("metadata").is_some(),
            has_content: document.get("spec").or(document.get("data")).is_some(),
            has_items: document.get("items").is_some_and(|items| items.is_array() || items.is_null()),
            not_a_string: IDENTIFYING
                .into_iter()
                .find(|path| document.at(path).is_some_and(|value| !value.is_string())),
        }
    }
}

/// Labels or annotations, sorted by key.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairs(Box<[(Box<str>, Box<str>)]>);

impl Pairs {
    fn of<'a>(sorted: impl Iterator<Item = (&'a String, &'a Value)>) -> Self {
        Self(sorted.filter_map(|(key, value)| Some((key.as_str().into(), value.as_str()?.into()))).collect())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.0.binary_search_by(|(candidate, _)| (**candidate).cmp(key));
        found.ok().map(|index| &*self.0[index].1)
    }
}
