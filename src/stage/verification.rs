//! Where the verification of a Stage's current Freight stands.

use super::model::{Stage, VerificationRecord, detail};
use crate::report::stage::{Availability, StageHealth, Verification};

const SUCCESSFUL: &str = "Successful";
const FINISHED: [&str; 5] = [SUCCESSFUL, "Failed", "Error", "Aborted", "Inconclusive"];

pub fn state(stage: &Stage, health: Option<StageHealth>, freight: &[Availability]) -> (Verification, String) {
    if stage.is_control_flow() {
        return if freight.iter().any(|freight| freight.available) {
            (Verification::Verified, "a control-flow Stage verifies available Freight at once".to_owned())
        } else {
            (Verification::None, "no Freight is available to it".to_owned())
        };
    }
    let (Some(current), Some(health)) = (stage.current_freight(), health) else {
        return (Verification::None, "it has no current Freight".to_owned());
    };
    let history = &current.verification_history;
    if let Some(unfinished) = history.iter().find(|record| !FINISHED.contains(&record.phase.as_str())) {
        return (Verification::Running, format!("it has started, and is {}", described(unfinished)));
    }
    match (history.first(), health) {
        (Some(last), _) if last.phase != SUCCESSFUL => (Verification::Failed, format!("it ended {}", described(last))),
        (Some(_), StageHealth::Healthy) => {
            (Verification::Verified, "it succeeded, and the Stage is Healthy".to_owned())
        }
        (Some(_), _) => {
            (Verification::WaitingForHealth, format!("it succeeded, but does not count while the Stage is {health}"))
        }
        (None, StageHealth::Healthy) => unstarted_while_healthy(stage),
        (None, _) => {
            (Verification::WaitingForHealth, format!("it starts once the Stage is Healthy, and the Stage is {health}"))
        }
    }
}

fn unstarted_while_healthy(stage: &Stage) -> (Verification, String) {
    match (&stage.spec.verification, stage.reported_health()) {
        (None, _) => (Verification::Verified, "with no spec.verification, it succeeds once Healthy".to_owned()),
        (Some(_), None | Some("Healthy")) => (Verification::Running, "it starts at Kargo's next check".to_owned()),
        (Some(_), Some(reported)) => {
            (Verification::WaitingForHealth, format!("it has not started, because Kargo still records {reported}"))
        }
    }
}

fn described(record: &VerificationRecord) -> String {
    format!("{}{}", if record.phase.is_empty() { "Pending" } else { &record.phase }, detail(&record.message))
}
