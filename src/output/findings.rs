//! A report as a flat list of findings, for the formats that CI systems read.

use super::summary;
use super::values::{Shown, brief, briefs};
use crate::health::Status;
use crate::object::{Action, SyncStatus};
use crate::pipeline::{Change, Comparison, Part, Resource};

/// No CI system shows more of one message.
const MOST_FIELDS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Notice,
    Warning,
    Error,
}

pub struct Finding {
    pub severity: Severity,
    /// Follows the name of the resource: `would be rejected`.
    pub what: String,
    pub details: Vec<String>,
}

/// Worst first.
pub fn of_resource(resource: &Resource) -> Vec<Finding> {
    let mut findings = resource.comparison.as_ref().map(of_comparison).unwrap_or_default();
    if let Some(Some(health)) = &resource.health
        && health.status != Status::Healthy
    {
        let severity = if health.status >= Status::Degraded { Severity::Error } else { Severity::Notice };
        findings.push(Finding {
            severity,
            what: format!("is {}", health.status),
            details: vec![health.message.clone()],
        });
    }
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    findings
}

fn of_comparison(comparison: &Comparison) -> Vec<Finding> {
    let finding = |severity, what: &str, details: Vec<String>| Finding { severity, what: what.to_owned(), details };
    let remark = || summary::remark(comparison).map(str::to_owned).into_iter();
    let fields = |part| comparison.changes_in(part).take(MOST_FIELDS).map(one_line);
    let action = match comparison.action {
        _ if comparison.sync == Some(SyncStatus::Unknown) => {
            Some(finding(Severity::Error, "is Unknown", Vec::from_iter(comparison.message.clone())))
        }
        Action::Create => Some(finding(Severity::Notice, "would be created", Vec::new())),
        Action::Prune if comparison.deletes() => {
            Some(finding(Severity::Warning, "would be pruned", remark().collect()))
        }
        Action::Prune => Some(finding(Severity::Notice, "is not in Git", remark().collect())),
        Action::Update if comparison.differs_in(Part::Current) => {
            Some(finding(Severity::Notice, "would be updated", fields(Part::Current).chain(remark()).collect()))
        }
        Action::Update => Some(finding(Severity::Notice, "has older drift", fields(Part::Older).collect())),
        Action::None | Action::Hook => None,
    };
    let rejected = comparison
        .rejected
        .iter()
        .map(|rejection| finding(Severity::Error, "would be rejected", vec![rejection.message.clone()]));
    let ineffective = comparison.ineffective.iter().map(|change| {
        finding(
            Severity::Warning,
            "has a change that will not take effect",
            vec![format!("{}: {}", change.path, change.message)],
        )
    });
    let unmanaged = comparison.unmanaged.iter().map(|edit| {
        finding(
            Severity::Notice,
            "has a hand edit that a sync leaves alone",
            vec![format!("{} = {}", edit.path, brief(&edit.value))],
        )
    });
    let edited = summary::edited_not_compared(comparison, ToString::to_string)
        .map(|fields| finding(Severity::Notice, "has an edit that was not compared with live", vec![fields]));
    rejected.chain(action).chain(edited).chain(ineffective).chain(unmanaged).collect()
}

fn one_line(change: &Change) -> String {
    match Shown::of(change) {
        Shown::Inline(from, to) => format!("{}: {from} → {to}", change.path),
        Shown::Hidden(what) => format!("{}: {what}", change.path),
        Shown::Block(_) => {
            format!("{}: {}", change.path, briefs([change.from.as_ref(), change.to.as_ref()]).join(" → "))
        }
    }
}
