//! The end of a sync that waits for objects which other units, or controllers, bring about.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::wait::described;
use crate::health::{Checker, Health, Status};
use crate::object::{Action, ResourceId, Result};
use crate::report::plan::{Forecast, Outcome};
use crate::sync::JudgedUnit;
use crate::sync::awaited::awaited_outside;

pub fn await_outside(forecast: &mut Forecast, unit: &JudgedUnit, all: &[JudgedUnit], checker: &Checker) -> Result<()> {
    if forecast.outcome >= Outcome::Waits {
        return Ok(());
    }
    let awaited = awaited_outside(unit.paired, checker)?;
    let outcomes: Vec<_> = awaited.iter().filter_map(|(id, health)| outcome(id, health, unit, all)).collect();
    let Some(worst) = outcomes.iter().map(|(outcome, _)| *outcome).max() else { return Ok(()) };
    let reasons: Vec<_> = outcomes.into_iter().filter(|(own, _)| *own == worst).map(|(_, why)| why).collect();
    if worst >= Outcome::Waits {
        forecast.reasons.clear();
        forecast.stops_at = forecast.waves.last().map(|wave| wave.slot);
    }
    if let Some(wave) = forecast.waves.last_mut() {
        if wave.outcome < worst {
            (wave.outcome, wave.reasons) = (worst, Vec::new());
        }
        wave.reasons.extend_from_slice(&reasons);
    }
    forecast.outcome = worst;
    forecast.reasons.extend(reasons);
    Ok(())
}

/// `None` where it is Healthy, and stays so.
fn outcome(id: &ResourceId, health: &Health, unit: &JudgedUnit, all: &[JudgedUnit]) -> Option<(Outcome, String)> {
    let nearby = || all.iter().filter(|other| Arc::ptr_eq(&other.paired.cluster, &unit.paired.cluster));
    let holders = nearby().filter_map(|other| Some((other, other.resources.iter().find(|it| it.pair.id == *id)?)));
    if let Some((owner, resource)) = holders.max_by_key(|(_, resource)| resource.pair.git.is_some()) {
        let verdict = &resource.comparison;
        let is_written = verdict.action == Action::Create || verdict.changes_spec || verdict.recreate;
        let predicted_write = match () {
            () if verdict.deletes() => Some((Outcome::Waits, "is pruned")),
            () if verdict.message.is_some() => Some((Outcome::Unknown, "cannot be judged")),
            () if verdict.is_refused() && resource.pair.live.is_none() => Some((Outcome::Waits, "is rejected")),
            () if verdict.is_refused() || !is_written => None,
            () if !follows(owner, unit, all) => {
                let is_stuck = verdict.pods_rejected.is_some();
                Some(if is_stuck {
                    (Outcome::Waits, "gets no new Pods")
                } else {
                    (Outcome::RollsOut, "has to become Healthy")
                })
            }
            () => (health.status != Status::Healthy).then_some((Outcome::Waits, "is written only after this sync")),
        };
        if let Some((outcome, state)) = predicted_write {
            return Some((outcome, format!("it waits for {id}, which {state}")));
        }
    }
    let writes = || unit.resources.iter().any(|it| matches!(it.comparison.action, Action::Create | Action::Update));
    let outcome = match health.status {
        Status::Healthy => return None,
        Status::Unknown => Outcome::Unknown,
        // A controller may make or repair it, from what this sync writes.
        _ if writes() => return Some((Outcome::RollsOut, format!("it waits for {id}, which has to become Healthy"))),
        Status::Degraded => Outcome::Fails,
        _ => Outcome::Waits,
    };
    Some((outcome, described(&format!("{id}, which it waits for,"), health)))
}

/// Whether `later` depends on `earlier`, directly or not.
fn follows(later: &JudgedUnit, earlier: &JudgedUnit, all: &[JudgedUnit]) -> bool {
    let is_defined_by =
        |unit: &JudgedUnit, id: &ResourceId| unit.paired.unit.definition.as_ref().is_some_and(|it| it.id == *id);
    let (mut ahead, mut seen): (Vec<&ResourceId>, FxHashSet<&ResourceId>) =
        (later.paired.unit.dependencies.on.iter().collect(), FxHashSet::default());
    while let Some(id) = ahead.pop() {
        if is_defined_by(earlier, id) {
            return true;
        }
        let needed = seen.insert(id).then(|| all.iter().find(|unit| is_defined_by(unit, id))).flatten();
        ahead.extend(needed.into_iter().flat_map(|unit| &unit.paired.unit.dependencies.on));
    }
    false
}
