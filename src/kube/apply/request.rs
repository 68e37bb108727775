//! What a prediction is asked, and what it answers.

use serde::Serialize;
use serde_json::Value;

use super::Rejection;
use crate::kube::fieldset::Entry;
use crate::kube::schema::Registry;
use crate::object::{FieldPath, Warning};
use crate::source::Document;

/// How Git is applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// As the live object was applied last.
    #[default]
    Auto,
    Client,
    /// As Helm 3 does: like `Client`, but the last manifest is in no annotation.
    Patch,
    Server,
}

/// When server-side apply takes over the fields that client-side apply left behind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Migration {
    /// As kubectl does: it applies, takes the fields over, and applies again.
    #[default]
    AfterApply,
    /// As Argo CD does, where `kubectl apply` wrote them.
    BeforeApply,
    /// As Flux does: before the apply, and from every command of kubectl, so that hand edits are undone.
    AllOfKubectl,
    /// As in a dry run.
    Never,
}

/// For [`Mode::Patch`]: the manifest that was deployed last.
#[derive(Clone, Debug)]
pub enum LastManifest {
    /// From the deployer's own record.
    Recorded(Document),
    /// From before the change under review. It may never have been deployed.
    Likely(Document),
}

/// What a deployer chooses about an apply.
#[derive(Clone, Debug, Default)]
pub struct ApplyOptions {
    pub previous: Option<LastManifest>,
    pub mode: Mode,
    /// `None` for the manager that the live object shows.
    pub field_manager: Option<String>,
    pub migration: Migration,
    /// Whose fields are taken over before the apply. `None` for those of `kubectl apply`.
    pub migrated_manager: Option<String>,
    pub drop_unknown_fields: bool,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The manifest, with its namespace resolved and its tracking metadata added.
    pub git: &'a Value,
    /// The object as it was dumped.
    pub live: Option<&'a Value>,
    pub previous: Option<&'a LastManifest>,
    pub registry: &'a Registry,
    pub mode: Mode,
    /// `None` for the manager that the live object shows.
    pub field_manager: Option<&'a str>,
    pub migration: Migration,
    pub migrated_manager: Option<&'a str>,
    /// The manifest is sent whole in the place of the live object, as by `kubectl replace`.
    pub replace: bool,
    /// `Validate=false`.
    pub drop_unknown_fields: bool,
    /// The dump shows the manifest's `apiVersion` in use.
    pub still_served: bool,
    /// An autoscaler has this object as its target, so a replica count that Git does not give is no hand edit.
    pub autoscaled: bool,
}

impl Request<'_> {
    /// Whether the patch is made from a last manifest that no input shows for certain.
    pub(super) fn lacks_last_manifest(&self) -> bool {
        self.mode == Mode::Patch && !matches!(self.previous, Some(LastManifest::Recorded(_)))
    }
}

/// `live` and `predicted` are normalized, in one API version, and without status and the server's bookkeeping.
#[derive(Clone, Debug)]
pub struct Prediction {
    pub live: Option<Value>,
    /// What the server would store, or would have stored but for `rejection`. What it will allocate is absent.
    pub predicted: Value,
    pub rejection: Option<Rejection>,
    pub unmanaged: Vec<Unmanaged>,
    pub ineffective: Vec<Ineffective>,
    /// They speak of "this object".
    pub warnings: Vec<Warning>,
}

/// A hand edit that a sync leaves alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unmanaged {
    /// Its place in the live object.
    #[serde(flatten)]
    pub path: FieldPath,
    pub value: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manager: Option<String>,
    /// When its manager last wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
}

impl Unmanaged {
    pub(super) fn new(path: FieldPath, value: &Value, author: Option<&Entry>) -> Self {
        let (manager, time) = (author.map(|entry| entry.manager.to_owned()), author.and_then(Entry::written_at));
        Self { path, value: value.clone(), manager, time }
    }
}

/// Something that Git asks for and a sync will not do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ineffective {
    #[serde(flatten)]
    pub path: FieldPath,
    /// It quotes no value.
    pub message: String,
}
