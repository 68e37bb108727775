//! `explain`: the cause of each problem, and then for each resource that is not Synced, why, and what would fix it.

use rustc_hash::FxHashSet;

use super::change::INDENT;
use super::diff::{heading, notes};
use super::health::reasons;
use crate::health::{Health, Status};
use crate::object::SyncStatus;
use crate::output::style::{FAINT, GOOD, NOTABLE, PLAIN, STRONG, UNCERTAIN, of_health, of_sync};
use crate::output::wording::resource::{outlook, story};
use crate::output::{Cell, Page, summary, wording};
use crate::report::{ApplicationReport, Comparison, Explanation, Report, Reported, Resource};

pub fn explain(report: &Report, page: &mut Page) {
    super::problems::problems(report, page, |_| true);
    super::settings(report, page);
    let told = super::problems::told(report);
    for (resource, comparison) in report.comparisons() {
        let health = resource.known_health().filter(|_| !told.contains(&resource.id));
        let has_no_problem = comparison.sync.is_none_or(|sync| sync == SyncStatus::Synced)
            && health.is_none_or(|health| health.status == Status::Healthy);
        if !has_no_problem || report.is_narrowed || comparison.is_refused() {
            let reported = resource.application_index.and_then(|index| report.applications[index].reported.as_ref());
            page.gap();
            draw(resource, comparison, health, reported.and_then(Reported::obstacle), page);
        }
    }
    page.gap();
    let concerned: FxHashSet<_> = report.resources.iter().filter_map(|resource| resource.application_index).collect();
    for (index, application) in report.applications.iter().enumerate() {
        if !report.is_narrowed || concerned.contains(&index) {
            about_application(application, page);
        }
    }
    super::hand_made::hand_made(report, page);
    report.message.iter().for_each(|message| page.message(0, Cell::new(UNCERTAIN, "? "), message));
    page.gap();
    // A failed hook that was asked about is no reason to end on "Synced, Healthy".
    if report.has_no_problem() || !report.is_synced_and_healthy() {
        let sync = report.sync.map(|sync| Cell::new(of_sync(sync).bold(), sync).then(STRONG, ", ")).unwrap_or_default();
        let health = report.health.map(|health| wording::health::overall(health, report)).unwrap_or_default();
        page.line(0, sync.then(STRONG, health).then(PLAIN, format!(": {}", summary::counts(report))));
    }
    super::problems::verdict(report, page);
}

/// `obstacle` is why its Application's syncs do not get through.
fn draw(
    resource: &Resource,
    comparison: &Comparison,
    health: Option<&Health>,
    obstacle: Option<&str>,
    page: &mut Page,
) {
    heading(resource, comparison, page);
    match (outlook(comparison, obstacle), &resource.explanation) {
        (Some(outlook), _) => page.line(INDENT, Cell::plain(outlook)),
        (_, Some(explanation)) => stories(explanation, comparison.checked_against.is_none(), page),
        (_, None) if comparison.sync == Some(SyncStatus::Synced) => page.line(INDENT, Cell::plain("It is in sync.")),
        (_, None) => {}
    }
    notes(resource, comparison, page);
    if let Some(health) = health.filter(|health| !matches!(health.status, Status::Healthy | Status::Missing)) {
        let mut reasons = reasons(Some(health), page.verbose).into_iter();
        let status = Cell::new(of_health(health.status), format!("{}: ", health.status));
        page.line(INDENT, status.join(reasons.next().unwrap_or_default()));
        reasons.for_each(|reason| page.line(INDENT + 2, reason));
    }
    for fix in resource.explanation.iter().flat_map(|explanation| &explanation.fixes) {
        page.gap();
        page.line(INDENT, Cell::new(GOOD, "Fix (tested: it gives Synced): ").then(PLAIN, &fix.message));
        fix.text.lines().for_each(|line| page.line(INDENT + 2, Cell::plain(line)));
    }
}

fn stories(explanation: &Explanation, has_git: bool, page: &mut Page) {
    for field in &explanation.fields {
        page.line(INDENT, Cell::new(STRONG, &field.path));
        let row = |(label, value)| vec![Cell::new(FAINT, label), Cell::plain(value)];
        page.table(INDENT + 2, story(field, has_git).into_iter().map(row).collect());
    }
}

/// Why it is Unknown, and where Argo CD's own last word differs from ours.
fn about_application(application: &ApplicationReport, page: &mut Page) {
    let lead = |style| Cell::new(style, format!("{} {}: ", application.noun(), application.name));
    application.message.iter().for_each(|message| page.message(0, lead(UNCERTAIN), message));
    let Some(reported) = &application.reported else { return };
    let ours = [application.sync.map(|sync| sync.to_string()), application.health.map(|health| health.to_string())];
    for (theirs, ours) in [&reported.sync, &reported.health].into_iter().zip(ours) {
        if let Some((theirs, ours)) = theirs.as_ref().zip(ours).filter(|(theirs, ours)| *theirs != ours) {
            let why = "it may have compared another revision, or had other settings (see --argocd-cm)";
            page.message(0, lead(NOTABLE), &format!("Argo CD reported {theirs}, and these files give {ours}; {why}"));
        }
    }
}
