//! Where the verification of a Stage's current Freight stands.

use serde_json::Value;

use super::freight_index::FreightIndex;
use super::model::{Stage, VerificationRecord, detail};
use crate::cluster::Dump;
use crate::lang::Parts;
use crate::object::{ARGO_GROUP, Lookup, Object, ResourceId, Result};
use crate::report::stage::{StageHealth, Verification};
use crate::source::Document;

const SUCCESSFUL: &str = "Successful";
const REVERIFY: &str = "kargo.akuity.io/reverify";
const ABORT: &str = "kargo.akuity.io/abort";

pub struct VerificationStatus {
    pub state: Verification,
    pub message: String,
    /// How the newest verification ended, if it did not succeed. The Freight may be verified all the same.
    pub failure: Option<String>,
}

/// Does to the newest verification what Kargo's next check would: ends it, aborts it, or notes that it is to run again.
pub fn catch_up(stage: &mut Stage, document: &Document, dump: &Dump) -> Result<()> {
    let status = &mut stage.status;
    let newest = status.freight_history.first_mut().and_then(|current| current.verification_history.first_mut());
    let Some(newest) = newest.filter(|_| status.current_promotion.is_none()) else { return Ok(()) };
    if !newest.is_finished() && is_requested(document, ABORT, newest) {
        (newest.phase, newest.message) = ("Aborted".to_owned(), format!("{ABORT} asks for that"));
    } else if !newest.is_finished() {
        let id = ResourceId::new(ARGO_GROUP, "AnalysisRun", &newest.analysis_run.namespace, &newest.analysis_run.name);
        if let Some(run) = dump.get(&id) {
            let run = run.parse_parts(Parts::Only(&[("status", Parts::All)]))?;
            let text = |field| run.text(&["status", field]).to_owned();
            (newest.phase, newest.message) = (text("phase"), text("message"));
        }
    }
    newest.is_to_be_repeated = newest.is_finished() && is_requested(document, REVERIFY, newest);
    Ok(())
}

/// A request is the id of the verification, alone or in a JSON object.
fn is_requested(stage: &Document, annotation: &str, record: &VerificationRecord) -> bool {
    let names_it = |text: &str| match serde_json::from_str::<Value>(text) {
        Ok(request) => request.text(&["id"]) == record.id,
        Err(_) => text == record.id,
    };
    !record.id.is_empty() && stage.annotation(annotation).is_some_and(names_it)
}

pub fn of_control_flow(has_listed_freight: bool) -> VerificationStatus {
    let (state, message) = match has_listed_freight {
        true => (Verification::Verified, "a control-flow Stage verifies available Freight at once"),
        false => (Verification::None, "Kargo lists no Freight for it"),
    };
    VerificationStatus { state, message: message.to_owned(), failure: None }
}

pub fn of(stage: &Stage, health: Option<StageHealth>, freight_index: &FreightIndex) -> VerificationStatus {
    let Some(current) = stage.current_freight() else {
        return VerificationStatus {
            state: Verification::None,
            message: "it has no current Freight".to_owned(),
            failure: None,
        };
    };
    let history = &current.verification_history;
    let (state, message) = newest(stage, history, health);
    let failure = (state == Verification::Failed).then(|| message.clone());
    // Kargo marks Freight as verified once, and never takes that back. Where the dump lacks it, the history tells.
    let is_marked =
        |name: &str| Some(freight_index.get(freight_index.age_of(name)?).verified_in.contains_key(&stage.name));
    let marks: Option<Vec<bool>> = current.items.values().map(|freight| is_marked(&freight.name)).collect();
    let stays_verified = match marks.filter(|marks| !marks.is_empty()) {
        Some(marks) => marks.iter().all(|is_marked| *is_marked),
        None => history.iter().any(|record| record.phase == SUCCESSFUL),
    };
    if !stays_verified || state == Verification::Verified {
        return VerificationStatus { state, message, failure };
    }
    let since = match history.first() {
        Some(last) if last.phase == SUCCESSFUL && !last.is_to_be_repeated && state != Verification::Running => {
            ", whatever the Stage's health".to_owned()
        }
        _ => format!("; as for its newest verification, {message}"),
    };
    VerificationStatus {
        state: Verification::Verified,
        message: format!("the Freight was verified, and stays so{since}"),
        failure,
    }
}

/// What the newest verification alone gives.
fn newest(stage: &Stage, history: &[VerificationRecord], health: Option<StageHealth>) -> (Verification, String) {
    if let Some(unfinished) = history.iter().find(|record| !record.is_finished()) {
        return (Verification::Running, format!("it has started, and is {}", described(unfinished)));
    }
    let is_healthy = health == Some(StageHealth::Healthy);
    let standing = health.map_or_else(|| "has no health".to_owned(), |health| format!("is {health}"));
    match history.first() {
        Some(last) if last.is_to_be_repeated && is_healthy => {
            let (state, message) = unstarted_while_healthy(stage);
            (state, format!("it was asked to run again, and {message}"))
        }
        Some(last) if last.is_to_be_repeated => (
            Verification::WaitingForHealth,
            format!("it was asked to run again once Healthy, and the Stage {standing}"),
        ),
        Some(last) if last.phase != SUCCESSFUL => (Verification::Failed, format!("it ended {}", described(last))),
        Some(_) if is_healthy => (Verification::Verified, "it succeeded, and the Stage is Healthy".to_owned()),
        Some(_) => (
            Verification::WaitingForHealth,
            format!("it succeeded, but the Freight is not marked as verified while the Stage {standing}"),
        ),
        None if is_healthy => unstarted_while_healthy(stage),
        None if health.is_none() => (Verification::None, "the Stage has no health".to_owned()),
        None => {
            (Verification::WaitingForHealth, format!("it starts once the Stage is Healthy, and the Stage {standing}"))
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
