//! The part of a report that says what a sync would do to one resource.

use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use crate::argocd::{Hook, PrunePolicy};
use crate::diff::Patch;
use crate::kube::apply::{Cause, Ineffective, Rejection, Unmanaged};
use crate::object::{Action, FieldPath, SyncStatus};

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// `None` for a hook, and for a manifest that is never applied.
    pub sync: Option<SyncStatus>,
    pub action: Action,
    /// With `--base`: whether the change under review bears on this resource.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touched: Option<bool>,
    /// Why the status is Unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub changes: Vec<Change>,
    pub patch: Patch,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejected: Option<Rejection>,
    /// The update would be refused, so `Force=true` deletes the object and creates it again.
    #[serde(skip_serializing_if = "Not::not")]
    pub recreate: bool,
    pub ignored: Vec<Ignored>,
    pub unmanaged: Vec<Unmanaged>,
    pub ineffective: Vec<Ineffective>,
    /// Fields whose values are encrypted in Git or missing from a snapshot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_compared: Vec<FieldPath>,
    /// With `--base`: those of them that the change under review edits, so that a sync most likely changes them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edited_not_compared: Vec<FieldPath>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hook: Option<Hook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prune: Option<Prune>,
    /// On the create of a renamed object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rename: Option<Rename>,
    /// On its prune.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_to: Option<String>,
    /// The whole objects, where they were asked for.
    #[serde(flatten)]
    pub objects: Option<Objects>,
    /// The two objects as they were compared, without ignored fields, for views that draw a text diff.
    #[serde(skip)]
    pub compared: Option<Objects>,
}

impl Comparison {
    pub fn new(sync: SyncStatus, action: Action) -> Self {
        Self { sync: Some(sync), action, ..Self::default() }
    }

    pub fn unknown(why: impl Into<String>) -> Self {
        Self { message: Some(why.into()), ..Self::new(SyncStatus::Unknown, Action::None) }
    }

    /// What it adds to the status of its Application.
    pub fn counted_status(&self) -> SyncStatus {
        self.sync.filter(|_| self.prune.is_none_or(|prune| !prune.ignore_extraneous)).unwrap_or(SyncStatus::Synced)
    }

    /// Whether `part` holds a reason for it to be OutOfSync. Without `--base`, all is current.
    pub fn differs_in(&self, part: Part) -> bool {
        let is_whole = self.changes.is_empty() || self.rejected.is_some();
        self.sync == Some(SyncStatus::OutOfSync)
            && (self.changes_in(part).next().is_some() || (is_whole && part == self.part()))
    }

    pub fn changes_in(&self, part: Part) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.older == (part == Part::Older))
    }

    /// Where all but its changes belongs.
    pub fn part(&self) -> Part {
        if self.touched == Some(false) { Part::Older } else { Part::Current }
    }

    /// Whether a sync with pruning deletes the object.
    pub fn deletes(&self) -> bool {
        self.prune.is_some_and(|prune| prune.policy != PrunePolicy::Keep)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Prune {
    pub policy: PrunePolicy,
    pub ignore_extraneous: bool,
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
    /// With `--base`: a sync of the base would make this change too.
    #[serde(skip_serializing_if = "Not::not")]
    pub older: bool,
}

impl Change {
    pub fn new(change: crate::diff::Change, cause: Cause, manager: Option<String>) -> Self {
        let crate::diff::Change { path, from, to, reordered } = change;
        Self { path, from, to, reordered, masked: false, cause, manager, older: false }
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

/// With `--base`, what the change under review does is shown apart from what was there before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Current,
    Older,
}
