//! The step that orders each Application's sync. It follows sync and health.

use rayon::prelude::*;

use super::app::App;
use super::run::Pair;
use super::{Action, Comparison, Report, Resource, Run, SyncStatus};
use crate::argocd::SyncOptions;
use crate::health::Checker;
use crate::kube::apply::Rejection;
use crate::object::{ResourceId, Result};
use crate::plan::{self, Forecast, Outcome, Plan, Readiness, Refusal, Task, Work};

pub fn add_plan(run: &Run, checker: &Checker, report: &mut Report) -> Result<()> {
    let all = || run.pairs.iter().zip(&report.resources);
    let mut syncs: Vec<(Option<&App>, Vec<_>)> = vec![(None, all().filter(|(pair, _)| pair.app.is_none()).collect())];
    syncs.retain(|(_, members)| !members.is_empty() || run.failure.is_some());
    let of_app = |app: &App| run.pairs[app.pairs.clone()].iter().zip(&report.resources[app.pairs.clone()]).collect();
    syncs.extend(run.apps.iter().map(|app| (Some(app), of_app(app))));

    let plans: Vec<_> = syncs.par_iter().map(|(app, members)| plan_one(run, checker, *app, members)).collect();
    for plan in plans {
        let Plan { steps, forecast, warnings } = plan?;
        report.plan.get_or_insert_default().extend(steps);
        report.syncs.get_or_insert_default().push(forecast);
        report.warnings.extend(warnings);
    }
    Ok(())
}

fn plan_one(run: &Run, checker: &Checker, app: Option<&App>, members: &[(&Pair, &Resource)]) -> Result<Plan> {
    let tasks = members.iter().filter_map(|(pair, resource)| task(run, checker, pair, resource).transpose());
    let mut tasks = tasks.collect::<Result<Vec<_>>>()?;
    tasks.extend(app.and_then(|app| namespace_task(run, app)));
    let unknown = app.map_or_else(|| run.failure.map(ToString::to_string), |app| app.unknown.clone());
    plan::plan(&plan::Request {
        application: app.map(|app| app.application.name.as_str()),
        tasks: &tasks,
        dump: members.first().and_then(|(pair, _)| run.site_of(pair).dump),
        unknown: unknown.as_deref(),
    })
}

fn task<'a>(run: &Run, checker: &Checker, pair: &Pair<'a>, resource: &'a Resource) -> Result<Option<Task<'a>>> {
    let Some((comparison, work)) = resource.comparison.as_ref().and_then(|own| Some((own, work(pair, own)?))) else {
        return Ok(None);
    };
    let readiness = match pair.live.zip(run.site_of(pair).dump) {
        // A hook has no health in the report, and yet its last run can decide the next sync.
        Some((live, dump)) if comparison.hook.is_some() => checker.judge(live, dump)?.health.into(),
        Some(_) => resource.known_health().cloned().into(),
        None if checker.has_check(&pair.id.group_kind()) => Readiness::Absent,
        None => Readiness::Unchecked,
    };
    let mut task = Task {
        id: pair.id.clone(),
        title: resource.to_string(),
        document: Some(pair.document()),
        is_live: pair.live.is_some(),
        work,
        options: run.sync_options(pair),
        refusal: comparison.rejected.as_ref().map(refusal),
        readiness,
    };
    if takes_spec_from_git(&task) && checker.is_paused(pair.document())? {
        task.readiness = Readiness::Paused;
    }
    Ok(Some(task))
}

fn takes_spec_from_git(task: &Task) -> bool {
    match task.work {
        Work::Create | Work::Recreate => true,
        Work::Update { only_metadata } => !only_metadata && !task.options.respect_ignore_differences,
        Work::Hook(_) => !task.is_spent_hook(),
        Work::Unchanged | Work::Prune { .. } | Work::Unknown(_) => false,
    }
}

/// `None` for a manifest that is never applied.
fn work<'a>(pair: &Pair, comparison: &'a Comparison) -> Option<Work<'a>> {
    Some(match comparison {
        Comparison { hook: Some(hook), .. } => Work::Hook(hook),
        Comparison { sync: None, .. } => return None,
        Comparison { message: Some(why), .. } => Work::Unknown(why),
        Comparison { prune: Some(prune), .. } => {
            Work::Prune { policy: prune.policy, is_terminating: pair.document().is_being_deleted() }
        }
        Comparison { recreate: true, .. } => Work::Recreate,
        Comparison { action: Action::Create, .. } => Work::Create,
        Comparison { action: Action::Update, changes, .. } => {
            Work::Update { only_metadata: changes.iter().all(|change| change.path.starts_with(&["metadata"])) }
        }
        _ => Work::Unchanged,
    })
}

fn refusal(rejection: &Rejection) -> Refusal {
    let is_unserved = ["apiVersion", "kind"].into_iter().any(|field| rejection.path.starts_with(&[field]));
    Refusal { message: rejection.message.clone(), is_unserved }
}

/// What `CreateNamespace=true` adds, unless Git has the Namespace, or it exists and has no metadata to keep.
fn namespace_task<'a>(run: &Run, app: &App) -> Option<Task<'a>> {
    let (application, pairs) = (app.application, &run.pairs[app.pairs.clone()]);
    let id = ResourceId::new("", "Namespace", "", &application.destination.namespace);
    let is_in_git = pairs.iter().any(|pair| pair.id == id && pair.git.is_some());
    let is_dumped = pairs.first().is_some_and(|pair| run.site_of(pair).live(&id).is_some());
    let is_settled = is_dumped && application.managed_namespace_metadata().is_none();
    if !application.sync_options.create_namespace || id.name.is_empty() || is_in_git || is_settled {
        return None;
    }
    let is_live = is_dumped || pairs.iter().any(|pair| pair.live.is_some() && pair.id.namespace == id.name);
    let work = match is_live {
        false => Work::Create,
        true if app.has_new_namespace_metadata() => Work::Update { only_metadata: true },
        true => Work::Unchanged,
    };
    let (title, options, readiness) = (id.to_string(), SyncOptions::default(), Readiness::Unchecked);
    Some(Task { id, title, document: None, is_live, work, options, refusal: None, readiness })
}

impl Report {
    pub fn failing_syncs(&self) -> impl Iterator<Item = &Forecast> {
        self.syncs.iter().flatten().filter(|sync| sync.outcome == Outcome::Fails)
    }

    /// Whether every step is known, and none would be rejected.
    pub fn has_acceptable_plan(&self) -> bool {
        self.sync != Some(SyncStatus::Unknown) && self.plan.iter().flatten().all(|step| step.rejected.is_none())
    }
}
