//! What the reviewer should do, as the heading says it. Only a change that alters nothing gets a green tick.

use crate::health::Status;
use crate::object::{Code, SyncStatus};
use crate::report::stage::StageHealth;
use crate::report::{Condition, Finding, Report, Subject};

/// The most urgent last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Advice {
    Nothing,
    Wait,
    Review,
    Configuration,
    Deletes,
    Unknown,
    GateFails,
    Degraded,
    Refused,
    Failed,
}

impl Advice {
    pub fn of(report: &Report) -> Self {
        let gate_fails = report.gate().filter(|gate| !gate.passed);
        let only_on_unknown =
            gate_fails.is_some_and(|gate| gate.failures.iter().all(|it| it.condition == Condition::Unknown));
        let is_review = report.has_base || report.is_comparison;
        let stages = report.worst_stage();
        let overall = [
            (!report.errors.is_empty(), Self::Failed),
            (!is_review && report.sync.is_none() && report.health.is_none() && report.stages.is_none(), Self::Unknown),
            (!is_review && report.open_problems().next().is_some(), Self::Degraded),
            (!is_review && report.lacks_health_check(), Self::Unknown),
            (gate_fails.is_some() && !only_on_unknown, Self::GateFails),
            (stages == Some(StageHealth::Unhealthy) && !is_review, Self::Degraded),
            (report.sync == Some(SyncStatus::Unknown) && !report.has_base, Self::Unknown),
            (report.sync == Some(SyncStatus::OutOfSync) && !report.has_base, Self::Review),
            (
                !is_review && (stages == Some(StageHealth::Progressing) || report.health > Some(Status::Healthy)),
                Self::Wait,
            ),
        ];
        let overall = overall.into_iter().filter(|(holds, _)| *holds).map(|(_, advice)| advice);
        overall
            .chain(report.findings().iter().map(|finding| Self::of_finding(finding, report)))
            .max()
            .unwrap_or(Self::Nothing)
    }

    fn of_finding(finding: &Finding, report: &Report) -> Self {
        let meets = |condition| finding.meets.contains(&condition);
        let is_rename =
            matches!(finding.subject, Subject::Resource(index) if report.resources[index].renamed_to.is_some());
        match finding.code {
            _ if meets(Condition::Rejected) || finding.code == Code::SyncFails => Self::Refused,
            _ if meets(Condition::Degraded) && !report.has_base => Self::Degraded,
            _ if meets(Condition::Unknown) => Self::Unknown,
            Code::BaseNotRendered | Code::ChangedFileNotRead => Self::Unknown,
            _ if meets(Condition::Prune) && !is_rename => Self::Deletes,
            Code::ApplicationRemoved | Code::RemovalNotInDump => Self::Deletes,
            Code::ConfigurationChanged => Self::Configuration,
            Code::NotRendered => Self::Nothing,
            _ if meets(Condition::Change) => Self::Review,
            _ => Self::Nothing,
        }
    }

    pub fn mark(self) -> &'static str {
        match self {
            Self::Failed | Self::Refused | Self::Degraded | Self::GateFails => "❌",
            Self::Unknown => "❓",
            Self::Deletes | Self::Configuration => "⚠️",
            Self::Review | Self::Wait => "🔶",
            Self::Nothing => "✅",
        }
    }

    /// `is_review` says that the report is about a change, and not about a cluster as it is.
    pub fn heading(self, is_review: bool) -> &'static str {
        match (self, is_review) {
            (Self::Failed, _) => "Fix the error: the check could not finish",
            (Self::Refused, true) => "Do not merge: the cluster would refuse this change",
            (Self::Refused, false) => "Fix this first: a sync would fail",
            (Self::Degraded, _) => "Look into what is unhealthy",
            (Self::GateFails, true) => "Do not merge yet: the gate fails",
            (Self::GateFails, false) => "Look into this: the gate fails",
            (Self::Unknown, true) => "Check by hand: a part of this change could not be judged",
            (Self::Unknown, false) => "Check by hand: some of this could not be judged",
            (Self::Deletes, true) => "Check what this deletes before you merge",
            (Self::Deletes, false) => "Check what a sync would delete",
            (Self::Configuration, _) => "Review the change to the check itself",
            (Self::Review, true) => "Review the changes below",
            (Self::Review, false) => "Review what is out of sync",
            (Self::Wait, _) => "Check again later: not everything is healthy yet",
            (Self::Nothing, true) => "Nothing to review: no rendered manifest changes",
            (Self::Nothing, false) => "Nothing to do",
        }
    }

    /// For an environment's row.
    pub fn verdict(self) -> &'static str {
        match self {
            Self::Failed => "Error",
            Self::Refused => "Refused",
            Self::Degraded => "Unhealthy",
            Self::GateFails => "Gate fails",
            Self::Unknown => "Not all judged",
            Self::Deletes => "Deletes",
            Self::Configuration => "Check changes",
            Self::Review => "Changes",
            Self::Wait => "Not healthy yet",
            Self::Nothing => "No change",
        }
    }
}
