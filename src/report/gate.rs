//! `--fail-on`: which findings of a report give exit 1.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::{Contents, Finding, Report, Subject};
use crate::object::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    /// A sync would create, update or prune something, or that cannot be ruled out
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
    /// A live object was made by hand
    #[serde(rename = "hand-made")]
    HandMade,
    /// Something is Degraded
    Degraded,
    /// The newest verification of a Kargo Stage did not succeed
    Verification,
    /// driftcheck cannot tell from the files
    Unknown,
    /// There is any warning
    Warning,
    /// Never fail
    None,
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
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
    pub(super) fn new(contents: &Contents, findings: &[Finding], conditions: &[Condition]) -> Self {
        let mut fail_on = conditions.to_vec();
        fail_on.sort();
        fail_on.dedup();
        let failure = |&condition: &Condition| {
            let mut met: Vec<_> = findings.iter().filter(|finding| finding.meets.contains(&condition)).collect();
            met.sort_by_key(|finding| finding.subject);
            let mut subjects: Vec<_> = met.into_iter().map(|finding| gate_subject(finding, contents)).collect();
            subjects.dedup();
            (!subjects.is_empty()).then_some(Failure { condition, subjects })
        };
        let failures: Vec<_> = fail_on.iter().filter_map(failure).collect();
        Self { passed: failures.is_empty(), fail_on, failures }
    }
}

impl Gate {
    /// The verdict on all runs of a check, with each subject under its environment. `None` where none has a gate.
    pub fn of_all(reports: &[&Report]) -> Option<Self> {
        let gates = || reports.iter().filter_map(|report| Some((&report.environment, report.gate()?)));
        gates().next()?;
        let fail_on: BTreeSet<_> = gates().flat_map(|(_, gate)| gate.fail_on.iter().copied()).collect();
        let mut subjects = BTreeMap::<_, Vec<_>>::new();
        for (environment, gate) in gates() {
            for failure in &gate.failures {
                let placed = failure.subjects.iter().map(|subject| environment.prefixed(subject));
                subjects.entry(failure.condition).or_default().extend(placed);
            }
        }
        for failed in reports.iter().filter(|report| report.gate().is_none() && !report.errors.is_empty()) {
            subjects.entry(Condition::Unknown).or_default().push(failed.environment.prefixed("the run failed"));
        }
        let failures: Vec<_> =
            subjects.into_iter().map(|(condition, subjects)| Failure { condition, subjects }).collect();
        Some(Self { passed: failures.is_empty(), fail_on: fail_on.into_iter().collect(), failures })
    }
}

fn gate_subject(finding: &Finding, contents: &Contents) -> String {
    match finding.subject {
        Subject::Rendering => finding.message.clone(),
        subject => subject.name(contents),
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
    /// What cannot be rendered or compared may be a change.
    pub(super) const NOT_JUDGED: [Self; 2] = [Self::Unknown, Self::Change];
}
