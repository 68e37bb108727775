//! The step that gives every resource and Application its health.

use std::collections::BTreeSet;

use jiff::Timestamp;
use rayon::prelude::*;

use super::app::App;
use super::run::{Pair, Run};
use super::{AppCondition, Report, Resource, secrets};
use crate::argocd::{Hook, Settings, is_skipped};
use crate::health::{self, CheckSource, Checker, Health, Judgement, Member, Status, roll_up};
use crate::lang::Parts;
use crate::load::Dump;
use crate::object::{ARGO_GROUP, Code, Lookup, Object, ResourceId, Result, Warning, words};
use crate::source::{Document, Reader};

const APPLICATION: &str = "Application";
const IGNORE_HEALTH: &str = "argocd.argoproj.io/ignore-healthcheck";

/// A checker whose scripts see no Secret's values, even where the report is to show them.
pub fn checker(options: &health::Options, settings: &Settings, now: Timestamp, reader: &Reader) -> Result<Checker> {
    Checker::new(options, settings, now, secrets::mask_object, reader)
}

/// The report on live objects alone. `judged` is called once for each, from any thread.
pub fn live_health(
    mut documents: Vec<Document>,
    dump: &Dump,
    checker: &Checker,
    judged: &(dyn Fn() + Sync),
) -> Result<Report> {
    documents.sort_by_cached_key(Document::id);
    let resource =
        |live: &Document| Resource { id: live.id(), source: Some(live.origin().clone()), ..Resource::default() };
    let mut report = Report { resources: documents.iter().map(resource).collect(), ..Report::default() };
    let judgements = documents.par_iter().map(|live| checker.judge(live, dump)).inspect(|_| judged()).collect();
    record(&mut report, judgements)?;
    report.health = report.resources.iter().filter_map(Resource::counted_health).max();
    list_unchecked_kinds(&mut report, checker, |_| true);
    warn_of_misnamed_scripts(&mut report, checker);
    Ok(report)
}

/// `judged` is called once for each resource, from any thread.
pub fn add_health(run: &Run, checker: &Checker, report: &mut Report, judged: &(dyn Fn() + Sync)) -> Result<()> {
    record(report, run.pairs.par_iter().map(|pair| judge(run, pair, checker)).inspect(|_| judged()).collect())?;
    list_unchecked_kinds(report, checker, |index| takes_part(&run.pairs[index]));
    warn_of_misnamed_scripts(report, checker);
    let health_of = |pairs: &mut dyn Iterator<Item = (&Pair, &Resource)>| {
        let members: Vec<_> = pairs.filter_map(|(pair, resource)| member(run, pair, resource, checker)).collect();
        roll_up(&members, run.options.argocd_release)
    };
    for (app, entry) in run.apps.iter().zip(&mut report.applications) {
        let resources = &report.resources[app.pairs.clone()];
        let rolled_up = health_of(&mut run.pairs[app.pairs.clone()].iter().zip(resources));
        entry.health = Some(if app.unknown.is_some() { Status::Unknown } else { rolled_up });
        entry.conditions.extend(comparison_error(resources));
    }
    let without_app = health_of(&mut run.pairs.iter().zip(&report.resources).filter(|(pair, _)| pair.app.is_none()));
    let of_apps = report.applications.iter().filter_map(|application| application.health);
    report.health = of_apps.chain([without_app]).chain(run.failure.map(|_| Status::Unknown)).max();
    let hidden_children = hidden_children(run, report)?;
    report.warnings.extend(hidden_children);
    Ok(())
}

fn judge(run: &Run, pair: &Pair, checker: &Checker) -> Result<Judgement> {
    if !takes_part(pair) {
        return Ok(Judgement::default());
    }
    let Some((live, dump)) = pair.live.zip(run.site_of(pair).dump) else {
        let health = match run.why_unseen(pair) {
            None => Some(Health::missing()),
            Some(_) if !checker.has_check(&pair.id.group_kind()) => None,
            Some(why) => Some(Health::new(Status::Unknown, why, CheckSource::BuiltIn)),
        };
        return Ok(health.into());
    };
    let mut judgement = checker.judge(live, dump)?;
    if let Some(health) = &mut judgement.health {
        let is_own_application = run.app_of(pair).is_some_and(|app| is_itself(app, &pair.id));
        health.ignored = is_own_application || live.annotation(IGNORE_HEALTH) == Some("true");
    }
    Ok(judgement)
}

/// Hooks and skipped resources have no health, whether Git or only the live object says what they are.
fn takes_part(pair: &Pair) -> bool {
    pair.is_managed() && pair.live.is_none_or(|live| Hook::of(live).is_none() && !is_skipped(live))
}

fn is_application(id: &ResourceId) -> bool {
    id.is(ARGO_GROUP, APPLICATION)
}

fn is_itself(app: &App, id: &ResourceId) -> bool {
    is_application(id) && id.name == app.application.name && id.namespace == app.namespace
}

fn record(report: &mut Report, judgements: Vec<Result<Judgement>>) -> Result<()> {
    for (resource, judgement) in report.resources.iter_mut().zip(judgements) {
        let Judgement { health, warning } = judgement?;
        resource.health = Some(health);
        report.warnings.extend(warning);
    }
    Ok(())
}

/// `counts` says whether the resource at an index would count, had it a health.
fn list_unchecked_kinds(report: &mut Report, checker: &Checker, counts: impl Fn(usize) -> bool) {
    let resources = report.resources.iter().enumerate();
    let without_health = resources.filter(|(index, resource)| resource.known_health().is_none() && counts(*index));
    let kinds: BTreeSet<_> = without_health.map(|(_, resource)| resource.id.group_kind()).collect();
    report.kinds_without_check = Some(kinds.into_iter().filter(|kind| !checker.has_check(kind)).collect());
}

fn warn_of_misnamed_scripts(report: &mut Report, checker: &Checker) {
    let kinds: BTreeSet<_> = report.resources.iter().map(|resource| resource.id.group_kind()).collect();
    report.warnings.extend(kinds.iter().flat_map(|kind| checker.misnamed_scripts(kind)));
}

fn member(run: &Run, pair: &Pair, resource: &Resource, checker: &Checker) -> Option<Member> {
    takes_part(pair).then(|| match resource.counted_health() {
        _ if pair.live.is_none() && run.why_unseen(pair).is_none() => {
            Member::Absent { has_named_check: checker.has_named_check(&pair.id.group_kind()) }
        }
        None => Member::Silent,
        Some(status) if is_application(&pair.id) => Member::ChildApplication(status),
        Some(status) => Member::Judged(status),
    })
}

fn comparison_error(resources: &[Resource]) -> Option<AppCondition> {
    resources.iter().find_map(|resource| {
        let health = resource.known_health().filter(|health| health.failed && !health.ignored)?;
        let message = format!("the health check of {resource} failed: {}", health.message);
        Some(AppCondition { kind: "ComparisonError", message })
    })
}

/// A warning for each parent that looks better than a Degraded child only because Applications have no check.
fn hidden_children(run: &Run, report: &Report) -> Result<Vec<Warning>> {
    const HEALTH: Parts = Parts::Only(&[("status", Parts::Only(&[("health", Parts::All)]))]);
    let apps = || run.apps.iter().zip(&report.applications);
    let degraded = apps().filter(|(_, entry)| entry.health == Some(Status::Degraded));
    let degraded: BTreeSet<_> = degraded.map(|(app, _)| (&app.namespace, &app.application.name)).collect();
    let is_unchecked =
        report.kinds_without_check.iter().flatten().any(|kind| kind.group == ARGO_GROUP && kind.kind == APPLICATION);
    let mut warnings = Vec::new();
    for (app, entry) in apps().filter(|_| is_unchecked) {
        let Some(health) = entry.health.filter(|health| *health < Status::Degraded) else { continue };
        let mut children = Vec::new();
        for pair in
            run.pairs[app.pairs.clone()].iter().filter(|pair| is_application(&pair.id) && !is_itself(app, &pair.id))
        {
            let dumped = pair.live.map(|live| live.parse_parts(HEALTH)).transpose()?.unwrap_or_default();
            let is_reported = dumped.text(&["status", "health", "status"]) == Status::Degraded.as_str();
            if is_reported || degraded.contains(&(&pair.id.namespace, &pair.id.name)) {
                children.push(&pair.id.name);
            }
        }
        if !children.is_empty() {
            warnings.push(Code::DegradedChildApplication.warn(format!(
                "Application {} is {health} over a Degraded child ({}), and its waves and hooks do not wait: \
                 Argo CD gives a child Application no health unless argocd-cm has a script under \
                 resource.customizations.health.argoproj.io_Application",
                entry.name,
                words::some_of(&children),
            )));
        }
    }
    Ok(warnings)
}
