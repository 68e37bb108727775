//! `--fail-on`: which findings of a report give exit 1.

use std::fmt;

use serde::Serialize;

use super::{Comparison, Part, Report, Resource, SyncStatus};
use crate::health::Status;
use crate::kube::apply::Cause;
use crate::object::words;
use crate::stage::{StageHealth, StageReport};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    /// A sync would create, update or prune something
    Change,
    /// A live object was changed outside Git
    Drift,
    /// A sync would delete something
    Prune,
    /// The server would refuse something
    Rejected,
    /// Git asks for something that a sync will not do
    Ineffective,
    /// A live object has a hand edit that a sync leaves alone
    Unmanaged,
    /// Something is Degraded
    Degraded,
    /// The files give no ground for a verdict
    Unknown,
    /// There is any warning
    Warning,
    /// Nothing
    None,
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gate {
    pub passed: bool,
    pub fail_on: Vec<Condition>,
    pub failures: Vec<Failure>,
}

#[derive(Debug, Serialize)]
pub struct Failure {
    pub condition: Condition,
    /// The resources, Applications or warning codes that meet it.
    pub subjects: Vec<String>,
}

impl Gate {
    pub fn new(report: &Report, conditions: &[Condition]) -> Self {
        let mut fail_on = conditions.to_vec();
        fail_on.sort();
        fail_on.dedup();
        let failures = fail_on.iter().map(|&condition| Failure { condition, subjects: condition.subjects(report) });
        let failures: Vec<_> = failures.filter(|failure| !failure.subjects.is_empty()).collect();
        Self { passed: failures.is_empty(), fail_on, failures }
    }
}

/// `Gate failed: rejected (Deployment shop/web)`
impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.passed {
            let conditions: Vec<_> = self.fail_on.iter().map(Condition::to_string).collect();
            return write!(f, "Gate passed (it fails on: {})", conditions.join(", "));
        }
        let reasons = self
            .failures
            .iter()
            .map(|failure| format!("{} ({})", failure.condition, words::some_of(&failure.subjects)));
        write!(f, "Gate failed: {}", reasons.collect::<Vec<_>>().join("; "))
    }
}

impl Condition {
    /// The default with `--base`: a pull request is meant to change things, and fails only where that cannot work.
    pub const WITH_BASE: [Self; 2] = [Self::Rejected, Self::Unknown];

    /// With `--base`, only drift counts on a resource that the change does not touch.
    pub fn is_met_by(self, resource: &Resource) -> bool {
        let health = resource.counted_health();
        let compared = |holds: fn(&Comparison) -> bool| resource.comparison.as_ref().is_some_and(holds);
        match self {
            Self::Drift => compared(has_drift),
            _ if resource.is_untouched() => false,
            Self::Change => compared(|comparison| {
                counts_in(comparison, Part::Current) || !comparison.edited_not_compared.is_empty()
            }),
            Self::Prune => compared(|comparison| comparison.deletes() || comparison.recreate),
            Self::Rejected => compared(|comparison| comparison.rejected.is_some()),
            Self::Ineffective => compared(|comparison| !comparison.ineffective.is_empty()),
            Self::Unmanaged => compared(|comparison| !comparison.unmanaged.is_empty()),
            Self::Degraded => health == Some(Status::Degraded),
            Self::Unknown => {
                compared(|comparison| comparison.sync == Some(SyncStatus::Unknown)) || health == Some(Status::Unknown)
            }
            Self::Warning | Self::None => false,
        }
    }

    fn subjects(self, report: &Report) -> Vec<String> {
        let resources = report.resources.iter().filter(|resource| self.is_met_by(resource)).map(Resource::to_string);
        let applications = report.applications.iter().filter(|application| {
            let status =
                application.sync.filter(|_| application.message.is_some() && application.touched != Some(false));
            matches!(
                (self, status),
                (Self::Unknown, Some(SyncStatus::Unknown)) | (Self::Change, Some(SyncStatus::OutOfSync))
            )
        });
        let mut subjects: Vec<_> =
            applications.map(|application| format!("Application {}", application.name)).chain(resources).collect();
        let stages = report.stages.iter().flatten().filter(|stage| {
            matches!(
                (self, stage.health),
                (Self::Degraded, Some(StageHealth::Unhealthy)) | (Self::Unknown, Some(StageHealth::Unknown))
            )
        });
        subjects.extend(stages.map(StageReport::title));
        match self {
            Self::Warning => subjects.extend(report.warnings.iter().map(|warning| warning.code.to_string())),
            Self::Unknown => subjects.extend(report.message.clone()),
            _ => {}
        }
        subjects.dedup();
        subjects
    }
}

fn has_drift(comparison: &Comparison) -> bool {
    match comparison.touched {
        None => comparison.changes.iter().any(|change| change.cause != Cause::Git),
        Some(_) => counts_in(comparison, Part::Older),
    }
}

fn counts_in(comparison: &Comparison, part: Part) -> bool {
    comparison.counted_status() == SyncStatus::OutOfSync && comparison.differs_in(part)
}
