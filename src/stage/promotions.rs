//! A Stage's Promotions. Its status may lag behind them, and is brought up to date here as Kargo's next check would.

use serde::Deserialize;
use serde_json::Value;

use super::model::{FreightReference, Hold, Promotion, PromotionStatus, Stage, Step, view};
use crate::lang::Parts;
use crate::object::{Lookup, Object, Result};
use crate::report::stage::{PromotionReport, PromotionStep};
use crate::source::Document;

const HOLD: &str = "kargo.akuity.io/auto-promotion-hold";
const RESUME: &str = "kargo.akuity.io/auto-promotion-resume";

/// Leaves out the steps' configuration and output, which are most of a Promotion.
pub const PARTS: Parts = Parts::Only(&[
    ("spec", Parts::AllBut(&[("steps", Parts::Only(&[("uses", Parts::All)]))])),
    ("status", Parts::AllBut(&[("state", Parts::Nothing)])),
]);

/// The name of its Stage, and the Promotion.
pub fn read(document: &Document, object: Value) -> (String, Result<Promotion>) {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Object {
        spec: Spec,
        status: PromotionStatus,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Spec {
        freight: String,
        steps: Vec<Step>,
    }
    let (stage, name) = (object.text(&["spec", "stage"]).to_owned(), document.name());
    let annotation = |key| document.annotation(key).filter(|origin| !origin.is_empty()).map(str::to_owned);
    let promotion = view(object).map(|Object { spec, status }| Promotion {
        name: name.to_owned(),
        freight: FreightReference { name: spec.freight },
        status: PromotionStatus {
            phase: if status.phase.is_empty() { "Pending".to_owned() } else { status.phase },
            ..status
        },
        steps: spec.steps,
        holds: annotation(HOLD),
        resumes: annotation(RESUME),
    });
    (stage, promotion.map_err(|error| error.within(format!("Promotion {name}"))))
}

/// `promotions` are those of the Stage, sorted by name, which is the order of their creation.
pub fn catch_up(stage: &mut Stage, promotions: &[Promotion]) {
    let named = |known: &Promotion| promotions.iter().find(|promotion| promotion.name == known.name);
    let recorded = stage.status.last_promotion.as_ref().map(|last| last.name.clone()).unwrap_or_default();
    let newer = || promotions.iter().filter(|promotion| promotion.name > recorded);
    update_holds(stage, newer(), !promotions.is_empty());
    let status = &mut stage.status;
    if let Some((last, object)) = status.last_promotion.as_mut().and_then(|last| named(last).map(|it| (last, it))) {
        last.steps.clone_from(&object.steps);
    }
    if let Some(current) = &status.current_promotion {
        let Some(object) = named(current) else { return };
        status.current_promotion = Some(object.clone()).filter(|object| !object.is_finished());
        if status.current_promotion.is_some() {
            return;
        }
        for finished in newer().filter(|promotion| promotion.is_finished()) {
            if finished.has_succeeded() {
                status.freight_history.splice(..0, finished.status.freight_collection.clone());
                status.health.status = None;
            }
            status.last_promotion = Some(finished.clone());
        }
    }
    let mut open = promotions.iter().filter(|promotion| !promotion.is_finished() && promotion.name != recorded);
    let running = open.clone().find(|promotion| promotion.status.phase == "Running");
    let pending = open.next();
    match running.or(pending.filter(|_| !awaits_verification(stage))) {
        Some(started) => stage.status.current_promotion = Some(started.clone()),
        None => stage.status.queued_promotion = pending.cloned(),
    }
}

/// A Promotion that is not aborted sets or lifts a hold as soon as it exists.
fn update_holds<'a>(stage: &mut Stage, newer: impl Iterator<Item = &'a Promotion>, are_dumped: bool) {
    let status = &mut stage.status;
    if !are_dumped {
        status.auto_promotion_holds.append(&mut status.effective_auto_promotion_holds);
    }
    for promotion in newer.filter(|promotion| promotion.status.phase != "Aborted") {
        if let Some(origin) = &promotion.holds {
            let hold = Hold { freight_name: promotion.freight.name.clone(), promotion_name: promotion.name.clone() };
            status.auto_promotion_holds.insert(origin.clone(), hold);
        } else if let Some(origin) = &promotion.resumes {
            status.auto_promotion_holds.remove(origin);
        }
    }
}

/// No Promotion starts while Freight is being verified, or is about to be.
fn awaits_verification(stage: &Stage) -> bool {
    stage.current_freight().map(|current| &current.verification_history).is_some_and(|history| {
        history.iter().any(|record| !record.is_finished())
            || (history.is_empty() && matches!(stage.reported_health(), None | Some("Healthy")))
    })
}

/// The Promotion that runs or waits to, or else the last one if that did not succeed.
pub fn notable(stage: &Stage) -> Option<PromotionReport> {
    let status = &stage.status;
    let failed = status.last_promotion.as_ref().filter(|last| !last.has_succeeded());
    let promotion = status.current_promotion.as_ref().or(status.queued_promotion.as_ref()).or(failed)?;
    let (phase, message) = match promotion.status.phase.as_str() {
        _ if status.queued_promotion.is_some() => ("Pending", "it starts once the current Freight's verification ends"),
        "" if status.current_promotion.is_some() => ("Running", ""),
        phase => (phase, promotion.status.message.as_str()),
    };
    Some(PromotionReport {
        name: promotion.name.clone(),
        freight: promotion.freight.name.clone(),
        phase: phase.to_owned(),
        message: message.to_owned(),
        step: step(promotion, stage),
    })
}

/// The step that failed, or else the one that it has reached.
pub fn step(promotion: &Promotion, stage: &Stage) -> Option<PromotionStep> {
    let runs = &promotion.status.step_execution_metadata;
    let failed =
        runs.iter().position(|run| matches!(run.status.as_str(), "Failed" | "Errored") && !run.continue_on_error);
    let has_started = !runs.is_empty() || promotion.status.current_step > 0 || promotion.status.phase == "Running";
    let index = failed.or(has_started.then_some(promotion.status.current_step))?;
    // A step that refers to a task becomes several, so the template's places then say nothing.
    let template = Some(stage.steps()).filter(|steps| steps.iter().all(|step| !step.uses.is_empty()));
    let steps = if promotion.steps.is_empty() { template.unwrap_or_default() } else { &promotion.steps };
    Some(PromotionStep {
        number: index.saturating_add(1),
        uses: steps.get(index).map(|step| step.uses.clone()).unwrap_or_default(),
        alias: runs.get(index).map(|run| run.alias.clone()).unwrap_or_default(),
        message: runs.get(index).map(|run| run.message.clone()).unwrap_or_default(),
    })
}
