//! Turns judged resources into the tasks of their unit's sync. It follows sync and health.

use std::borrow::Cow;

use jiff::Timestamp;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::awaited::await_outside;
use super::dependencies::{hold_back, in_order};
use super::task::{Readiness, Task, Work};
use super::{Plan, Request, order, plan};
use crate::deploy::{Gatekeeping, ImplicitWrite, PairedUnit};
use crate::health::Checker;
use crate::lang::Parts;
use crate::object::{Action, Code, Lookup, Result};
use crate::report::plan::Outcome;
use crate::report::{Comparison, Ignored, PrunePolicy, Verdict};
use crate::source::Document;
use crate::sync::{Judged, JudgedUnit};

/// One plan for each unit, but none for a folder that has nothing in it.
pub fn plan_all(units: &[JudgedUnit], checker: &Checker, now: Timestamp) -> Result<Vec<Plan>> {
    let is_planned = |unit: &&JudgedUnit| {
        unit.paired.unit.definition.is_some() || !unit.resources.is_empty() || unit.message.is_some()
    };
    let (all, units) = (units, units.iter().filter(is_planned).collect::<Vec<_>>());
    let plans: Vec<_> = units.par_iter().map(|unit| plan_unit(unit, all, checker, now)).collect();
    Ok(in_order(&units, plans.into_iter().collect::<Result<_>>()?))
}

/// The indexes of a unit's resources, in the order in which its sync first reaches them.
pub fn sync_order(unit: &JudgedUnit) -> Result<Vec<usize>> {
    let with_work = unit
        .resources
        .iter()
        .enumerate()
        .filter_map(|(index, resource)| Some((index, bare_task(resource, work(&resource.comparison)?))));
    let (indexes, tasks): (Vec<_>, Vec<_>) = with_work.unzip();
    let mut unreached: FxHashMap<_, _> = tasks.iter().map(std::ptr::from_ref).zip(indexes).collect();
    Ok(order::place(&tasks)?.iter().filter_map(|each| unreached.remove(&std::ptr::from_ref(each.task))).collect())
}

fn plan_unit(unit: &JudgedUnit, all: &[JudgedUnit], checker: &Checker, now: Timestamp) -> Result<Plan> {
    let paired = unit.paired;
    let (mut tasks, mut warnings) = (Vec::new(), Vec::new());
    for resource in &unit.resources {
        if let Some(work) = work(&resource.comparison) {
            tasks.push(task(paired, resource, work, checker)?);
            warnings.extend(paired.policy.order_warnings(resource.pair));
        }
    }
    tasks.extend(paired.policy.implicit_write(&paired.pairs).map(implicit_task));
    let (application, dump, unknown) = (paired.unit.name(), paired.cluster.dump, paired.unknown.as_deref());
    let mut objections: Vec<_> = unit.conditions.iter().map(|condition| condition.message.clone()).collect();
    let mut held = paired.unit.dependencies.obstacle.clone();
    match paired.policy.gatekeeping(now) {
        Some(Gatekeeping::Waits(why)) => held = Some(why),
        Some(Gatekeeping::Blocks(why)) => objections.push(why),
        Some(Gatekeeping::OnlyByHand(why)) => {
            let name = application.unwrap_or_default();
            warnings.push(Code::SyncWindow.warn(format!("Application {name} can only be synced by hand: {why}")));
        }
        None => {}
    }
    let mut plan = plan(&Request { application, tasks: &tasks, dump, unknown, objections })?;
    plan.forecast.noun = paired.unit.noun();
    await_outside(&mut plan.forecast, unit, all, checker)?;
    let doubt = paired.unit.dependencies.unknown.clone().filter(|_| held.is_none());
    doubt.into_iter().for_each(|why| hold_back(&mut plan.forecast, Outcome::Unknown, why));
    held.into_iter().for_each(|why| hold_back(&mut plan.forecast, Outcome::Waits, why));
    plan.warnings.append(&mut warnings);
    plan.forecast.not_checked.clone_from(&unit.not_checked);
    Ok(plan)
}

fn task<'a>(unit: &PairedUnit, resource: &'a Judged<'a>, work: Work<'a>, checker: &Checker) -> Result<Task<'a>> {
    let Judged { pair, comparison, .. } = resource;
    let readiness = match pair.live.zip(unit.cluster.dump) {
        // A hook has no health in the report, and yet its last run can decide the next sync.
        Some((live, dump)) if comparison.hook.is_some() => checker.judge(live, dump)?.health.into(),
        Some(_) => resource.known_health().cloned().into(),
        None if checker.has_check(&pair.id.group_kind()) => Readiness::Absent,
        None => Readiness::Unchecked,
    };
    let mut task = Task { readiness, ..bare_task(resource, work) };
    if task.deletes_first() || matches!(work, Work::Prune(PrunePolicy::Delete | PrunePolicy::Confirm)) {
        task.finalizers = pair.live.map(finalizers).transpose()?.unwrap_or_default();
    }
    let is_about_pausing =
        |it: &Ignored| ["paused", "suspend"].iter().any(|key| it.change.path.starts_with(&["spec", key]));
    let keeps_pause =
        pair.policy.respect_ignore_differences && comparison.differences.ignored.iter().any(is_about_pausing);
    if takes_spec_from_git(&task) && !keeps_pause && checker.is_paused(pair.document())? {
        task.readiness = Readiness::Paused;
    }
    Ok(task)
}

/// A task without its health.
fn bare_task<'a>(Judged { pair, comparison, .. }: &'a Judged<'a>, work: Work<'a>) -> Task<'a> {
    Task {
        id: pair.id.clone(),
        title: pair.title(),
        document: Some(pair.document()),
        is_live: pair.live.is_some(),
        work,
        policy: Cow::Borrowed(&pair.policy),
        cause: None,
        rejection: comparison.rejected.as_ref(),
        changes_spec: comparison.changes_spec || comparison.recreate,
        finalizers: Vec::new(),
        is_terminating: pair.live.is_some_and(Document::is_being_deleted),
        readiness: Readiness::Unchecked,
        pods_refusal: comparison.pods_rejected.as_ref().map(|rejection| rejection.message.as_str()),
    }
}

/// Without the one that Argo CD puts on its hooks, and takes off again itself.
fn finalizers(live: &Document) -> Result<Vec<String>> {
    const FINALIZERS: Parts = Parts::Only(&[("metadata", Parts::Only(&[("finalizers", Parts::All)]))]);
    let object = live.parse_parts(FINALIZERS)?;
    let names = object.items(&["metadata", "finalizers"]).iter().map(|name| name.text(&[]).to_owned());
    Ok(names.filter(|name| !name.ends_with("/hook-finalizer")).collect())
}

fn takes_spec_from_git(task: &Task) -> bool {
    match task.work {
        Work::Create | Work::Recreate => true,
        Work::Update => task.changes_spec,
        Work::Hook(_) => !task.is_spent_hook(),
        Work::Unchanged | Work::Prune(_) | Work::Unknown(_) => false,
    }
}

/// `None` for a manifest that is never applied.
fn work(comparison: &Comparison) -> Option<Work<'_>> {
    Some(match &**comparison {
        Verdict { hook: Some(hook), .. } => Work::Hook(hook),
        Verdict { sync: None, .. } => return None,
        // What the deployer may not see, it takes for missing.
        Verdict { message: Some(_), rejected: Some(_), .. } => Work::Create,
        Verdict { message: Some(why), .. } => Work::Unknown(why),
        Verdict { prune: Some(prune), .. } => Work::Prune(prune.policy),
        Verdict { recreate: true, .. } => Work::Recreate,
        Verdict { action: Action::Create, .. } => Work::Create,
        Verdict { action: Action::Update, .. } => Work::Update,
        _ => Work::Unchanged,
    })
}

fn implicit_task<'a>(ImplicitWrite { id, action, cause, .. }: ImplicitWrite) -> Task<'a> {
    Task {
        title: id.to_string(),
        id,
        document: None,
        is_live: action != Action::Create,
        work: match action {
            Action::Create => Work::Create,
            Action::Update => Work::Update,
            _ => Work::Unchanged,
        },
        policy: Cow::default(),
        cause: Some(cause),
        rejection: None,
        changes_spec: false,
        finalizers: Vec::new(),
        is_terminating: false,
        readiness: Readiness::Unchecked,
        pods_refusal: None,
    }
}
