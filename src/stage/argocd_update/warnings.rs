//! What Kargo ignores in the Applications of its Stages.

use rustc_hash::FxHashMap;

use super::authorization::{AUTHORIZED_STAGE, authorized};
use super::{ArgocdUpdate, Known, Wanted};
use crate::object::{Code, Release, Warning};
use crate::report::stage::{StageHealth, StageReport};
use crate::stage::health::{Check, checks_in_force};
use crate::stage::model::{Stage, detail};

impl ArgocdUpdate<'_> {
    pub fn warnings<'s>(&self, stages: impl Iterator<Item = (&'s Stage, &'s StageReport)>) -> Vec<Warning> {
        let mut warnings = Vec::new();
        // The first revision wanted of each source of each Application, and by which Stage.
        let mut claims: FxHashMap<(String, usize), (String, &StageReport)> = FxHashMap::default();
        for (stage, report) in stages {
            let checks = checks_in_force(stage).unwrap_or_default().iter().filter(|check| check.uses == self.name());
            for wanted in checks.flat_map(|check| Wanted::all_in(&check.config).unwrap_or_default()) {
                for known in self.find(&wanted, (&report.namespace, &report.name)) {
                    warnings.extend(failed_sync(report, &wanted, known));
                    warnings.extend(not_authorized(report, &wanted, known, self.release));
                }
                for (index, revision) in wanted.desired_revisions.iter().enumerate().filter(|(_, r)| !r.is_empty()) {
                    let claim = claims.entry((wanted.to_string(), index)).or_insert_with(|| (revision.clone(), report));
                    if claim.0 != *revision {
                        warnings.push(conflict(&wanted, index, (&claim.0, claim.1), (revision, report)));
                    }
                }
            }
        }
        warnings.sort();
        warnings.dedup();
        warnings
    }
}

fn failed_sync(stage: &StageReport, wanted: &Wanted, known: &Known<'_>) -> Option<Warning> {
    let operation = known.application.as_ref().ok()?.status.operation_state.as_ref()?;
    let is_hidden =
        stage.health == Some(StageHealth::Healthy) && matches!(operation.phase.as_str(), "Failed" | "Error");
    is_hidden.then(|| {
        let (stage, phase, cause) = (stage.title(), &operation.phase, detail(&operation.message));
        let message = format!("{stage} is Healthy, though the last sync of {wanted} ended as {phase}{cause}");
        Code::StageOverFailedSync.warn(message).at(known.document.origin())
    })
}

fn not_authorized(stage: &StageReport, wanted: &Wanted, known: &Known<'_>, release: Release) -> Option<Warning> {
    let why = match authorized(known.document, release) {
        Ok(stages) if stages.contains(&(&stage.namespace, &stage.name)) => return None,
        Ok(_) => String::new(),
        Err(fault) => format!(" ({fault})"),
    };
    let message = format!(
        "{wanted} does not name {}:{} in its {AUTHORIZED_STAGE} annotation{why}: \
         the Stage cannot promote to it, and is not checked again when it changes",
        stage.namespace, stage.name
    );
    Some(Code::StageNotAuthorized.warn(message).at(known.document.origin()))
}

fn conflict(wanted: &Wanted, source: usize, first: (&str, &StageReport), second: (&str, &StageReport)) -> Warning {
    let [one, other] = [first, second].map(|(revision, stage)| format!("{revision} ({})", stage.title()));
    let message =
        format!("health checks expect source {source} of {wanted} at both {one} and {other}, so one always fails");
    Code::ConflictingRevisions.warn(message).at(&second.1.source)
}
