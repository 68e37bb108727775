//! The part of a comparison that holds an object's own values, and so has to be masked for a Secret.

use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use crate::diff::{self, Patch};
use crate::kube::apply::{Cause, Unmanaged};
use crate::kube::fieldset::Entry;
use crate::object::FieldPath;

#[derive(Debug, Default, Serialize)]
pub struct Differences {
    pub changes: Vec<Change>,
    pub patch: Patch,
    pub ignored: Vec<Ignored>,
    pub unmanaged: Vec<Unmanaged>,
    /// The whole objects, where they were asked for.
    #[serde(flatten)]
    pub objects: Option<Objects>,
    /// The two objects as they were compared, without ignored fields, for views that draw a text diff.
    #[serde(skip)]
    pub compared: Option<Objects>,
}

impl Differences {
    pub fn of_objects(live: Option<Value>, predicted: Option<Value>) -> Self {
        Self { objects: Some(Objects { live, predicted }), ..Self::default() }
    }

    /// The patch from the live object to the predicted one. It is empty without both.
    pub(super) fn patch_of_objects(&self) -> Patch {
        match &self.objects {
            Some(Objects { live: Some(live), predicted: Some(predicted) }) => diff::patch(live, predicted),
            _ => Patch::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Objects {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicted: Option<Value>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub path: FieldPath,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Value>,
    /// `from` and `to` are a list whose items changed places.
    #[serde(skip_serializing_if = "Not::not")]
    pub reordered: bool,
    /// `from` and `to` stand in for a Secret's values.
    #[serde(skip_serializing_if = "Not::not")]
    pub masked: bool,
    pub cause: Cause,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manager: Option<String>,
    /// When that manager last wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// From a dump alone: `from` was set by hand, and nothing records what was applied here.
    #[serde(skip_serializing_if = "Not::not")]
    pub lost: bool,
    /// With `--base`: two renders of one revision differ here.
    #[serde(skip_serializing_if = "Not::not")]
    pub random: bool,
    /// With `--base`: a sync of the base would make this change too.
    #[serde(skip_serializing_if = "Not::not")]
    pub older: bool,
}

impl Change {
    pub fn new(change: crate::diff::Change, cause: Cause, manager: Option<String>) -> Self {
        let crate::diff::Change { path, from, to, reordered } = change;
        Self {
            path,
            from,
            to,
            reordered,
            masked: false,
            cause,
            manager,
            time: None,
            lost: false,
            random: false,
            older: false,
        }
    }

    /// With the entry of `managedFields` that stands behind it.
    pub fn by(self, author: Option<&Entry>) -> Self {
        Self { manager: author.map(|entry| entry.manager.to_owned()), time: author.and_then(Entry::written_at), ..self }
    }
}

/// A difference that a rule hid.
#[derive(Clone, Debug, Serialize)]
pub struct Ignored {
    #[serde(flatten)]
    pub change: Change,
    pub rule: String,
}

/// The predecessor of a ConfigMap or Secret whose name ends in a hash, and how their contents differ.
#[derive(Clone, Debug, Serialize)]
pub struct Rename {
    pub from: String,
    pub changes: Vec<Change>,
}
