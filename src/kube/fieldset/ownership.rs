//! The entries of an object's `managedFields`.

use std::cell::OnceCell;

use serde_json::Value;

use super::{FieldSet, Finder};
use crate::object::{FieldPath, Lookup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Server-side apply.
    Apply,
    /// Any other write, client-side apply included.
    Update,
}

/// What one manager owns through one operation and subresource.
#[derive(Debug)]
pub struct Entry<'a> {
    pub manager: &'a str,
    pub operation: Operation,
    pub api_version: &'a str,
    /// `scale`, `status`, or empty for the object itself.
    pub subresource: &'a str,
    /// RFC 3339 in UTC, so that text order is time order.
    pub time: &'a str,
    notation: Option<&'a Value>,
    fields: OnceCell<FieldSet<'a>>,
}

impl<'a> Entry<'a> {
    fn read(entry: &'a Value) -> Self {
        Self {
            manager: entry.text(&["manager"]),
            operation: if entry.text(&["operation"]) == "Apply" { Operation::Apply } else { Operation::Update },
            api_version: entry.text(&["apiVersion"]),
            subresource: entry.text(&["subresource"]),
            time: entry.text(&["time"]),
            notation: entry.get("fieldsV1"),
            fields: OnceCell::new(),
        }
    }

    /// Parsed when first asked for, as most entries never are.
    pub fn fields(&self) -> &FieldSet<'a> {
        self.fields.get_or_init(|| {
            let mut set = self.notation.map(FieldSet::parse).unwrap_or_default();
            set.is_member = false;
            set
        })
    }

    /// Whether the entry owns the field under these map keys, or anything within it.
    pub fn has(&self, names: &[&str]) -> bool {
        self.notation
            .is_some_and(|root| names.iter().try_fold(root, |node, name| node.get(format!("f:{name}"))).is_some())
    }

    /// When the manager last wrote. The server records no time for a write through `scale`.
    pub fn written_at(&self) -> Option<String> {
        (!self.time.is_empty()).then(|| self.time.to_owned())
    }

    /// Whether it is a write to the object itself by this operation.
    pub fn is(&self, operation: Operation) -> bool {
        self.operation == operation && self.subresource.is_empty()
    }
}

#[derive(Debug)]
pub struct Ownership<'a> {
    entries: Vec<Entry<'a>>,
    live: Finder<&'a Value>,
}

impl<'a> Ownership<'a> {
    pub fn of(live: &'a Value) -> Self {
        let entries = live.items(&["metadata", "managedFields"]).iter().map(Entry::read).collect();
        Self { entries, live: Finder::new(live) }
    }

    /// True where the dump was taken without `--show-managed-fields`.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    /// The names of [`Self::owners`], sorted.
    pub fn managers(&self, path: &FieldPath) -> Vec<&'a str> {
        let mut managers: Vec<_> = self.owners(path).iter().map(|entry| entry.manager).collect();
        managers.sort_unstable();
        managers.dedup();
        managers
    }

    /// The entries that own the value at `path`, a part of it, or an atomic value that holds it.
    pub fn owners(&self, path: &FieldPath) -> Vec<&Entry<'a>> {
        let mut nodes: Vec<_> = self.entries.iter().map(|entry| (entry, entry.fields())).collect();
        for (step, value) in self.live.along(path) {
            // An owned `{}` is written like an atomic value. What tells them apart is that someone owns a child.
            if nodes.iter().all(|(_, node)| node.is_member && !node.has_children()) {
                break;
            }
            nodes = nodes.into_iter().filter_map(|(entry, node)| Some((entry, node.child(step, value)?))).collect();
        }
        nodes.into_iter().map(|(entry, _)| entry).collect()
    }
}
