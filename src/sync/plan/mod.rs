//! The order of a sync, what each wave waits for, and how far the sync would get now.

mod awaited;
mod deadlock;
mod dependencies;
mod forecast;
mod needs;
mod order;
mod task;
mod tasks;
mod wait;

use forecast::Obstacle;
pub use needs::starts_pods;
use order::Placed;
use task::{Task, Work};
pub use tasks::{plan_all, sync_order};

use crate::cluster::Dump;
use crate::object::{Result, Warning};
use crate::report::plan::{Forecast, Outcome, Step, Wait, Wave};
use crate::report::{Phase, PrunePolicy};

/// One sync: of an Application, or of manifests that have none.
pub struct Request<'a> {
    pub application: Option<&'a str>,
    pub tasks: &'a [Task<'a>],
    pub dump: Option<&'a Dump>,
    /// Why its manifests or its cluster are not known.
    pub unknown: Option<&'a str>,
    /// Why the deployer would not start it.
    pub objections: Vec<String>,
}

pub struct Plan {
    /// In the order of execution.
    pub steps: Vec<Step>,
    pub forecast: Forecast,
    pub warnings: Vec<Warning>,
}

pub fn plan(request: &Request<'_>) -> Result<Plan> {
    let placed = order::place(request.tasks)?;
    let deadlocks = deadlock::find(&placed, request.dump)?;
    let last_slot = placed.iter().map(|each| each.slot).rfind(|slot| slot.phase != Phase::SyncFail);
    let is_one_step = placed.first().map(|first| first.slot) == placed.last().map(|last| last.slot);
    let (mut steps, mut waves) = (Vec::new(), Vec::new());
    for members in placed.chunk_by(|a, b| a.slot == b.slot) {
        let slot = members[0].slot;
        let is_awaited = Some(slot) != last_slot || members.iter().any(|member| member.task.is_hook());
        let mut outcomes = Vec::new();
        for member in members {
            // In a sync of one wave only the hooks are waited for, but what is Degraded meanwhile fails it.
            let is_watched =
                !is_one_step || member.task.is_hook() || member.task.is_prune() || wait::stays_degraded(member.task);
            let waits_for = wait::wait(member.task, (is_awaited && is_watched) || member.task.policy.is_awaited);
            outcomes.extend(wait::outcome(member.task, waits_for, deadlocks.stuck.get(&steps.len())));
            steps.push(step(request, member, waits_for));
        }
        let outcome = outcomes.iter().map(|(outcome, _)| *outcome).max().unwrap_or(Outcome::Passes);
        let reasons = outcomes.into_iter().filter(|(own, _)| *own == outcome).map(|(_, reason)| reason).collect();
        waves.push(Wave { slot, steps: members.len(), outcome, reasons });
    }
    let forecast = forecast::follow(request.application.map(str::to_owned), waves, obstacle(request, &placed));
    Ok(Plan { steps, forecast, warnings: deadlocks.warnings })
}

fn obstacle(request: &Request<'_>, placed: &[Placed<'_>]) -> Option<Obstacle> {
    let early = placed.iter().map(|each| each.task).filter(|task| task.refusal().is_some_and(|it| it.is_early));
    let early = early.filter_map(|task| wait::outcome(task, None, None)).map(|(_, why)| why);
    let reasons: Vec<_> = request.objections.iter().cloned().chain(early).collect();
    if reasons.is_empty() {
        return request.unknown.map(|why| Obstacle { outcome: Outcome::Unknown, reasons: vec![why.to_owned()] });
    }
    Some(Obstacle { outcome: Outcome::Fails, reasons })
}

fn step(request: &Request<'_>, placed: &Placed<'_>, waits_for: Option<Wait>) -> Step {
    let task = placed.task;
    let unnamed = task.document.filter(|_| task.id.name.is_empty());
    let dropped = task.rejection.filter(|rejection| rejection.dropped).map(|rejection| rejection.message.clone());
    let held =
        task.finalizers.first().map(|_| format!("deleted only after its finalizers: {}", task.finalizers.join(", ")));
    let notes = [note(task), dropped, held, wait::left_unhealthy(task, waits_for)];
    Step {
        application: request.application.map(str::to_owned),
        slot: placed.slot,
        action: task.action(),
        id: task.id.clone(),
        generate_name: unnamed.map(|manifest| manifest.generate_name().to_owned()).unwrap_or_default(),
        title: task.title.clone(),
        waits_for,
        rejected: task.refusal().map(|refusal| refusal.message.clone()),
        notes: placed.moved.iter().cloned().chain(notes.into_iter().flatten()).collect(),
    }
}

/// What the action alone does not say.
fn note(task: &Task<'_>) -> Option<String> {
    let wording = task.policy.wording;
    let fixed = match task.work {
        Work::Hook(_) if task.is_spent_hook() => {
            "applied again, and does not run again: it is live, and has no BeforeHookCreation"
        }
        Work::Hook(hook) => {
            let policies: Vec<_> = hook.delete_policies.iter().map(|policy| format!("{policy:?}")).collect();
            return Some(format!("deleted on {}", policies.join(", ")));
        }
        _ if task.document.is_none() => task.cause?,
        Work::Recreate if task.policy.replace => &format!("deleted and created again: {}", wording.force_and_replace),
        Work::Recreate => &format!("deleted and created again: {}", wording.force),
        Work::Prune(PrunePolicy::Keep) => task.policy.prune.kept_by.unwrap_or("kept: Prune=false"),
        Work::Prune(PrunePolicy::Confirm) => "only after approval: Prune=confirm",
        Work::Unchanged | Work::Update if task.policy.replace => &format!("replaced, not applied: {}", wording.replace),
        _ => return None,
    };
    Some(fixed.to_owned())
}
