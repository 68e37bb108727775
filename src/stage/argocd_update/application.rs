//! The parts of an Argo CD Application that Kargo reads.

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::lang::Parts;

/// Leaves out the lists of resources, which are most of a real Application.
pub const PARTS: Parts = Parts::Only(&[
    ("spec", Parts::All),
    ("operation", Parts::All),
    (
        "status",
        Parts::AllBut(&[
            ("resources", Parts::Nothing),
            ("history", Parts::Nothing),
            ("operationState", Parts::AllBut(&[("syncResult", Parts::Nothing)])),
        ]),
    ),
]);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Application {
    spec: Spec,
    operation: Operation,
    pub status: Status,
}

impl Application {
    pub fn sources(&self) -> &[Source] {
        if self.spec.sources.is_empty() { self.spec.source.as_slice() } else { &self.spec.sources }
    }

    pub fn revisions(&self) -> &[String] {
        let sync = &self.status.sync;
        if sync.revisions.is_empty() { std::slice::from_ref(&sync.revision) } else { &sync.revisions }
    }

    pub fn is_sync_requested(&self) -> bool {
        self.operation.sync.is_some()
    }

    pub fn finished_at(&self) -> Option<Timestamp> {
        self.status.operation_state.as_ref()?.finished_at
    }

    pub fn has_auto_sync(&self) -> bool {
        self.spec.sync_policy.automated.as_ref().is_some_and(|automated| automated.enabled != Some(false))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    source: Option<Source>,
    sources: Vec<Source>,
    sync_policy: SyncPolicy,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Source {
    #[serde(rename = "repoURL")]
    pub repo_url: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SyncPolicy {
    automated: Option<Automated>,
}

#[derive(Deserialize)]
struct Automated {
    enabled: Option<bool>,
}

#[derive(Default, Deserialize)]
struct Operation {
    sync: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub health: Health,
    pub sync: SyncState,
    pub conditions: Vec<Condition>,
    pub operation_state: Option<OperationState>,
    pub reconciled_at: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Health {
    pub status: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SyncState {
    pub status: String,
    revision: String,
    revisions: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Condition {
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OperationState {
    pub phase: String,
    pub message: String,
    finished_at: Option<Timestamp>,
}
