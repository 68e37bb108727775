//! One cause of what is unhealthy, failed or stuck, with the chain that leads down to it.

use std::fmt;

use serde::Serialize;

use super::plan::Slot;
use super::{Condition, Finding, Severity, Subject};
use crate::object::{ARGO_GROUP, Code, KARGO_GROUP, Origin, ResourceId};

/// Ordered from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum ProblemState {
    OutOfSync,
    /// Under way, and nothing in the dump says that it will not finish.
    Progressing,
    Missing,
    Unknown,
    /// Not failed yet, and held up by something that the dump shows.
    Stuck,
    Degraded,
    /// A sync, a Promotion or a verification failed, or Argo CD cannot process the Application.
    Failed,
}

impl fmt::Display for ProblemState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Serialize)]
pub struct Problem {
    pub state: ProblemState,
    /// The cluster's word for the cause, such as `CrashLoopBackOff`. Empty where it has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    pub message: String,
    /// Of the lowest object of the chain that the dump holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Origin>,
    /// From the highest symptom down to the object at fault. Never empty.
    pub chain: Vec<Link>,
    /// The other Stages, Applications and resources that have the same cause.
    pub others: Vec<ResourceId>,
    /// All the Pods that it accounts for.
    #[serde(skip)]
    pub pods: Vec<ResourceId>,
    /// No resource of the report shows it, so it is a finding of its own.
    #[serde(skip)]
    pub is_finding: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    #[serde(flatten)]
    pub id: ResourceId,
    /// How it stands. Empty where the cause says it all.
    pub message: String,
    /// Where the sync of an Application waits or failed.
    #[serde(flatten)]
    pub slot: Option<Slot>,
    /// It is an Application whose last sync has not succeeded, or that cannot be synced.
    #[serde(skip)]
    pub is_unsynced: bool,
}

impl Problem {
    pub fn at_fault(&self) -> &ResourceId {
        &self.chain.last().expect("a chain is never empty").id
    }

    /// All that it accounts for.
    pub fn objects(&self) -> impl Iterator<Item = &ResourceId> {
        self.chain.iter().map(|link| &link.id).chain(&self.others).chain(&self.pods)
    }

    /// `CrashLoopBackOff: container web last exited with code 1`
    pub fn cause(&self) -> String {
        [self.reason.as_str(), &self.message].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(": ")
    }

    /// Whether a Stage's own finding says all that there is to it.
    pub fn is_of_stage(&self) -> bool {
        self.at_fault().is(KARGO_GROUP, "Stage")
    }

    pub fn stops_a_sync(&self) -> bool {
        self.chain.iter().any(|link| link.is_unsynced)
    }

    pub(super) fn finding(&self, index: usize) -> Option<Finding> {
        let is_unprocessed = self.at_fault().is(ARGO_GROUP, "Application") && self.reason.ends_with("Error");
        let conditions: &[_] = match self.state {
            ProblemState::Failed if is_unprocessed => &[Condition::Degraded, Condition::Unknown],
            ProblemState::Failed | ProblemState::Degraded => &[Condition::Degraded],
            ProblemState::Unknown => &[Condition::Unknown],
            ProblemState::OutOfSync => &[Condition::Change],
            ProblemState::Stuck | ProblemState::Missing | ProblemState::Progressing => &[],
        };
        let severity = if self.state >= ProblemState::Stuck { Severity::Error } else { Severity::Warning };
        let finding = Finding::new(Code::ApplicationProblem, severity, Subject::Problem(index));
        let message = || format!("{}: {}: {}", self.state, self.at_fault(), self.cause());
        self.is_finding.then(|| finding.saying(message()).meeting(conditions.iter().copied()))
    }
}
