//! Turns judged resources into the tasks of their unit's sync. It follows sync and health.

use std::borrow::Cow;

use rayon::prelude::*;

use super::task::{Readiness, Refusal, Task, Work};
use super::{Plan, Request, plan};
use crate::deploy::{ImplicitWrite, Pair, PairedUnit};
use crate::health::Checker;
use crate::kube::apply::Rejection;
use crate::object::{Action, Result};
use crate::report::{Comparison, Verdict};
use crate::sync::{Judged, JudgedUnit};

/// One plan for each unit, but none for a folder that has nothing in it.
pub fn plan_all(units: &[JudgedUnit], checker: &Checker) -> Result<Vec<Plan>> {
    let is_planned = |unit: &&JudgedUnit| {
        unit.paired.unit.definition.is_some() || !unit.resources.is_empty() || unit.message.is_some()
    };
    let plans: Vec<_> = units.par_iter().filter(is_planned).map(|unit| plan_unit(unit, checker)).collect();
    plans.into_iter().collect()
}

fn plan_unit(unit: &JudgedUnit, checker: &Checker) -> Result<Plan> {
    let paired = unit.paired;
    let (mut tasks, mut warnings) = (Vec::new(), Vec::new());
    for resource in &unit.resources {
        if let Some(work) = work(resource.pair, &resource.comparison) {
            tasks.push(task(paired, resource, work, checker)?);
            warnings.extend(paired.policy.order_warnings(resource.pair));
        }
    }
    tasks.extend(paired.policy.implicit_write(&paired.pairs).map(implicit_task));
    let (application, dump, unknown) = (paired.unit.name(), paired.cluster.dump, paired.unknown.as_deref());
    let mut plan = plan(&Request { application, tasks: &tasks, dump, unknown })?;
    plan.warnings.append(&mut warnings);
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
    let mut task = Task {
        id: pair.id.clone(),
        title: pair.title(),
        document: Some(pair.document()),
        is_live: pair.live.is_some(),
        work,
        policy: Cow::Borrowed(&pair.policy),
        cause: None,
        refusal: comparison.rejected.as_ref().map(refusal),
        readiness,
    };
    if takes_spec_from_git(&task) && checker.is_paused(pair.document())? {
        task.readiness = Readiness::Paused;
    }
    Ok(task)
}

fn takes_spec_from_git(task: &Task) -> bool {
    match task.work {
        Work::Create | Work::Recreate => true,
        Work::Update { only_metadata } => !only_metadata && !task.policy.respect_ignore_differences,
        Work::Hook(_) => !task.is_spent_hook(),
        Work::Unchanged | Work::Prune { .. } | Work::Unknown(_) => false,
    }
}

/// `None` for a manifest that is never applied.
fn work<'a>(pair: &Pair, comparison: &'a Comparison) -> Option<Work<'a>> {
    Some(match &**comparison {
        Verdict { hook: Some(hook), .. } => Work::Hook(hook),
        Verdict { sync: None, .. } => return None,
        Verdict { message: Some(why), .. } => Work::Unknown(why),
        Verdict { prune: Some(prune), .. } => {
            Work::Prune { policy: prune.policy, is_terminating: pair.document().is_being_deleted() }
        }
        Verdict { recreate: true, .. } => Work::Recreate,
        Verdict { action: Action::Create, .. } => Work::Create,
        Verdict { action: Action::Update, .. } => {
            let changes = &comparison.differences.changes;
            Work::Update { only_metadata: changes.iter().all(|change| change.path.starts_with(&["metadata"])) }
        }
        _ => Work::Unchanged,
    })
}

fn refusal(rejection: &Rejection) -> Refusal {
    let is_unserved = ["apiVersion", "kind"].into_iter().any(|field| rejection.path.starts_with(&[field]));
    Refusal { message: rejection.message.clone(), is_unserved }
}

fn implicit_task<'a>(ImplicitWrite { id, action, cause }: ImplicitWrite) -> Task<'a> {
    Task {
        title: id.to_string(),
        id,
        document: None,
        is_live: action != Action::Create,
        work: match action {
            Action::Create => Work::Create,
            Action::Update => Work::Update { only_metadata: true },
            _ => Work::Unchanged,
        },
        policy: Cow::default(),
        cause: Some(cause),
        refusal: None,
        readiness: Readiness::Unchecked,
    }
}
