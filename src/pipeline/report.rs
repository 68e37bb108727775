//! The report: all that a run found. A part that the command does not compute is `None`, and absent from JSON.

use std::fmt;

use serde::Serialize;

use super::{Comparison, Explanation, Gate};
use crate::health::{Health, Status};
pub use crate::object::{Action, SyncStatus};
use crate::object::{Error, GroupKind, Origin, ResourceId, Warning};
use crate::plan::{Forecast, Step};
use crate::stage::StageReport;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub schema_version: SchemaVersion,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sync: Option<SyncStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Status>,
    /// Why manifests that belong to no Application are Unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub resources: Vec<Resource>,
    pub applications: Vec<ApplicationReport>,
    /// How many `--changed-since` or `--shard` left out.
    #[serde(skip_serializing_if = "is_zero")]
    pub skipped_applications: usize,
    /// The kinds of live resources that have no health check, and so count for nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kinds_without_check: Option<Vec<GroupKind>>,
    /// The steps of each of `syncs` in turn, in the order of execution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub syncs: Option<Vec<Forecast>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<StageReport>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<SettingsUsed>,
    pub warnings: Vec<Warning>,
    /// Where `--fail-on` or `--base` decides the exit code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<Gate>,
    /// Malformed Applications. Each is Unknown, the others are judged, and the command then fails.
    #[serde(skip)]
    pub errors: Vec<Error>,
    /// Two sets of manifests were compared, and "live" stands for the older one.
    #[serde(skip)]
    pub is_comparison: bool,
    /// `--base` was given.
    #[serde(skip)]
    pub has_base: bool,
    /// It holds only the resources that the user asked about.
    #[serde(skip)]
    pub is_narrowed: bool,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

#[derive(Debug, Serialize)]
pub struct SchemaVersion(u32);

impl Default for SchemaVersion {
    fn default() -> Self {
        Self(1)
    }
}

impl Report {
    pub fn is_synced_and_healthy(&self) -> bool {
        self.sync == Some(SyncStatus::Synced) && self.health == Some(Status::Healthy)
    }

    /// The resources whose sync status was computed.
    pub fn comparisons(&self) -> impl Iterator<Item = (&Resource, &Comparison)> {
        self.resources.iter().filter_map(|resource| Some((resource, resource.comparison.as_ref()?)))
    }

    /// Puts the warnings of all steps in order, each once.
    pub fn tidy(&mut self) {
        self.warnings.sort();
        self.warnings.dedup();
    }
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    #[serde(flatten)]
    pub id: ResourceId,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub generate_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application: Option<String>,
    /// Its Application's place in [`Report::applications`], as names repeat between namespaces.
    #[serde(skip)]
    pub application_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    /// Git's manifest, or else the live object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Origin>,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    /// `Some(None)` for a kind that has no check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Option<Health>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

impl Resource {
    /// Its health, if that was computed and it has one.
    pub fn known_health(&self) -> Option<&Health> {
        self.health.as_ref()?.as_ref()
    }

    /// The status that it adds to the health of the whole.
    pub fn counted_health(&self) -> Option<Status> {
        self.known_health().filter(|health| !health.ignored).map(|health| health.status)
    }

    /// Whether `--base` shows that the change under review leaves it alone.
    pub fn is_untouched(&self) -> bool {
        self.comparison.as_ref().is_some_and(|comparison| comparison.touched == Some(false))
    }
}

/// `Deployment shop/web`, and `Job shop/migrate-*` for a name that the server completes.
impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.id.name.is_empty() && !self.generate_name.is_empty() {
            ResourceId { name: format!("{}*", self.generate_name), ..self.id.clone() }.fmt(f)
        } else {
            self.id.fmt(f)
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct ApplicationReport {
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
}

/// What Argo CD would list in the Application's `status.conditions`.
#[derive(Debug, Serialize)]
pub struct AppCondition {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub message: String,
}

/// What Argo CD itself last wrote in the Application's status.
#[derive(Debug, Serialize)]
pub struct Reported {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sync: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<String>,
}

/// The argocd-cm that the run went by.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SettingsUsed {
    pub name: &'static str,
    pub source: Origin,
    /// It was found in the dump, not named with `--argocd-cm`.
    pub from_live: bool,
}
