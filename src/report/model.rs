//! The report: all that a run found. A part that the command does not compute is `None`, and absent from JSON.

use std::ops::Deref;

use serde::Serialize;

use super::plan::{Forecast, Outcome, Step};
use super::problem::{Problem, ProblemState};
use super::stage::{StageHealth, StageReport};
use super::{
    ApplicationReport, Comparison, Condition, Edit, Environment, Finding, Gate, HandMade, Masking, Resource,
    SnapshotAge, Subject,
};
use crate::health::Status;
use crate::object::{Error, GroupKind, Origin, SyncStatus, Warning};

#[derive(Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    contents: Contents,
    /// Where `--fail-on` or `--base` decides the exit code.
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<Gate>,
    #[serde(skip)]
    findings: Vec<Finding>,
    #[serde(skip)]
    masking: Masking,
}

impl Report {
    /// `masking` is the one that the values of `contents` were given.
    pub fn new(mut contents: Contents, masking: Masking, fail_on: &[Condition]) -> Self {
        contents.warnings.sort();
        contents.warnings.dedup();
        let findings = Finding::all_in(&contents);
        let conditions = if fail_on.is_empty() && contents.has_base { &Condition::WITH_BASE } else { fail_on };
        let gate = (!conditions.is_empty()).then(|| Gate::new(&contents, &findings, conditions));
        Self { contents, gate, findings, masking }
    }

    /// That of a run that could not finish.
    pub fn failed(error: Error) -> Self {
        let (sync, message) = (Some(SyncStatus::Unknown), Some(error.to_string()));
        Self::new(Contents { sync, message, errors: vec![error], ..Contents::default() }, Masking::MaskSecrets, &[])
    }

    /// Another report, whose findings and gate are those of the amended contents.
    pub fn amended(mut self, amend: impl FnOnce(&mut Contents)) -> Self {
        amend(&mut self.contents);
        Self::new(self.contents, self.masking, &self.gate.map(|gate| gate.fail_on).unwrap_or_default())
    }

    pub fn gate(&self) -> Option<&Gate> {
        self.gate.as_ref()
    }

    /// Those of each resource in turn, worst first, and then the rest.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn findings_of_resource(&self, index: usize) -> &[Finding] {
        let up_to =
            |end| self.findings.partition_point(|found| matches!(found.subject, Subject::Resource(at) if at < end));
        &self.findings[up_to(index)..up_to(index + 1)]
    }

    pub fn into_masked(mut self) -> MaskedReport {
        if self.masking == Masking::ShowSecrets {
            self.contents.resources.iter_mut().for_each(Resource::mask);
            self.contents.edits.iter_mut().for_each(|edit| edit.changes.mask(&edit.id));
            // A message may quote a value.
            self.findings = Finding::all_in(&self.contents);
            self.masking = Masking::MaskSecrets;
        }
        MaskedReport(self)
    }
}

impl Deref for Report {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}

/// A report that shows no Secret's value. The formats that get published accept no other.
#[derive(Debug)]
pub struct MaskedReport(Report);

impl Deref for MaskedReport {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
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
    /// With `--base`: what the change does in Git beyond the differences from live.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hand_made: Vec<HandMade>,
    /// How many `--changed-since` or `--shard` left out.
    #[serde(skip_serializing_if = "is_zero")]
    pub skipped_applications: usize,
    /// How many resources `--only`, `--only-namespace` or `-l` left out.
    #[serde(skip_serializing_if = "is_zero")]
    pub not_selected: usize,
    /// Of two dumps: how many objects were left out because controllers made them.
    #[serde(skip_serializing_if = "is_zero")]
    pub generated: usize,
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
    /// The causes of what is unhealthy, failed or stuck, worst first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<Vec<Problem>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<SettingsUsed>,
    pub warnings: Vec<Warning>,
    /// Why the command fails. A malformed Application is Unknown, and the others are judged first.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_messages")]
    pub errors: Vec<Error>,
    #[serde(skip)]
    pub environment: Environment,
    #[serde(skip)]
    pub snapshot: Option<SnapshotAge>,
    /// Two sets of manifests were compared, and "live" stands for the older one.
    #[serde(skip)]
    pub is_comparison: bool,
    /// There is no Git, and each object was held against its own record.
    #[serde(skip)]
    pub is_dump_alone: bool,
    /// `--base` was given.
    #[serde(skip)]
    pub has_base: bool,
    /// The warnings that rendering the base gave.
    #[serde(skip)]
    pub base_warnings: Vec<Warning>,
    /// It holds only the resources that the user asked about.
    #[serde(skip)]
    pub is_narrowed: bool,
}

fn as_messages<S: serde::Serializer>(errors: &[Error], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(errors.iter().map(Error::to_string))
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

impl Contents {
    /// One word for all its units. Those of Flux have none in common.
    pub fn unit_noun(&self) -> &'static str {
        let mut nouns = self.applications.iter().map(|unit| if unit.kind.is_empty() { unit.noun() } else { "unit" });
        let first = nouns.next().unwrap_or("Application");
        if nouns.all(|noun| noun == first) { first } else { "unit" }
    }

    pub fn is_synced_and_healthy(&self) -> bool {
        self.sync == Some(SyncStatus::Synced) && self.health == Some(Status::Healthy) && !self.lacks_health_check()
    }

    /// Whether a resource could be Degraded in Argo CD without that showing here.
    pub fn lacks_health_check(&self) -> bool {
        self.resources.iter().any(|resource| resource.health_unchecked)
            || self.hand_made.iter().any(|made| made.health_unchecked)
    }

    /// The problems that give exit 1. Beside Git, Stages and what is merely under way count only when asked about.
    pub fn open_problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().flatten().filter(|problem| {
            self.is_narrowed || self.is_dump_alone || (!problem.is_of_stage() && problem.state >= ProblemState::Stuck)
        })
    }

    pub fn has_no_problem(&self) -> bool {
        let is_synced = self.sync.map_or(self.is_dump_alone, |sync| sync == SyncStatus::Synced);
        is_synced
            && self.health == Some(Status::Healthy)
            && !self.lacks_health_check()
            && self.open_problems().next().is_none()
    }

    /// The resources whose sync status was computed.
    pub fn comparisons(&self) -> impl Iterator<Item = (&Resource, &Comparison)> {
        self.resources.iter().filter_map(|resource| Some((resource, resource.comparison.as_ref()?)))
    }

    pub fn failing_syncs(&self) -> impl Iterator<Item = (usize, &Forecast)> {
        self.syncs.iter().flatten().enumerate().filter(|(_, sync)| sync.outcome == Outcome::Fails)
    }

    /// Whether every sync could start, and every step is known and would be accepted.
    pub fn has_acceptable_plan(&self) -> bool {
        self.sync != Some(SyncStatus::Unknown)
            && self.failing_syncs().all(|(_, sync)| sync.stops_at.is_some())
            && self.plan.iter().flatten().all(|step| step.rejected.is_none())
            && self.resources.iter().flat_map(|it| &it.comparison).all(|it| it.pods_rejected.is_none())
    }

    /// `None` where no Stage has a health.
    pub fn worst_stage(&self) -> Option<StageHealth> {
        self.stages.iter().flatten().filter_map(|stage| stage.health).max()
    }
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
