//! What a report says about an Application as a whole.

use serde::Serialize;

use crate::health::Status;
use crate::object::{Origin, SyncStatus};

#[derive(Debug, Default, Serialize)]
pub struct ApplicationReport {
    pub deployer: DeployedBy,
    /// That of its definition. Only Flux has two, whose names may be the same.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub cluster: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Origin>,
    /// The name of the Application that renders this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// Its parent's place in [`Report::applications`].
    #[serde(skip)]
    pub parent_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sync: Option<SyncStatus>,
    /// The status that the deployer itself would show, where that is another.
    #[serde(rename = "deployerSync", skip_serializing_if = "Option::is_none")]
    pub deployer_sync: Option<SyncStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Status>,
    /// Why it is Unknown, or OutOfSync for a reason that is not among its resources.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reported: Option<Reported>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<AppCondition>,
    /// With `--base`: whether the change under review bears on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touched: Option<bool>,
    /// Whether its manifests are known.
    #[serde(skip)]
    pub is_rendered: bool,
}

/// What Argo CD would list in the Application's `status.conditions`.
#[derive(Clone, Debug, Serialize)]
pub struct AppCondition {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub message: String,
}

/// What Argo CD itself last wrote in the Application's status.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reported {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sync: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<String>,
    /// Its last sync, or the one that is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation: Option<ReportedSync>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<ReportedCondition>,
}

impl Reported {
    /// The conditions that keep Argo CD from comparing or syncing. The others are warnings.
    pub fn errors(&self) -> impl Iterator<Item = &ReportedCondition> {
        self.conditions.iter().filter(|condition| condition.kind.ends_with("Error"))
    }

    pub fn sync_message(&self) -> &str {
        self.operation.as_ref().map_or("", |sync| &sync.message)
    }

    /// Why a difference from Git may outlast the next sync. `None` where nothing says so.
    pub fn obstacle(&self) -> Option<&'static str> {
        match &self.operation {
            Some(sync) if sync.has_failed() => Some("the last sync failed"),
            Some(sync) if sync.is_running() => Some("the running sync has not reached it yet"),
            _ => self.errors().next().map(|_| "Argo CD cannot sync the Application"),
        }
    }
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportedSync {
    pub phase: String,
    pub message: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub started_at: String,
}

impl ReportedSync {
    pub fn has_failed(&self) -> bool {
        matches!(self.phase.as_str(), "Failed" | "Error")
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase.as_str(), "Running" | "Terminating")
    }
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct ReportedCondition {
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DeployedBy {
    #[default]
    Argocd,
    Flux,
    Helm,
}

impl ApplicationReport {
    /// What its deployer calls it.
    pub fn noun(&self) -> &'static str {
        self.deployer.noun(&self.kind)
    }
}

impl DeployedBy {
    /// What it calls a unit whose definition has this `kind`.
    pub fn noun(self, kind: &str) -> &'static str {
        match self {
            DeployedBy::Argocd => "Application",
            DeployedBy::Flux if kind == "HelmRelease" => "HelmRelease",
            DeployedBy::Flux => "Kustomization",
            DeployedBy::Helm => "Release",
        }
    }
}
