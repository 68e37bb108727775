//! What a row of the tree unfolds to: its file and line, its notes, its differences, and their explanation.

use super::diff::{self, Field};
use super::markup::Html;
use super::{Run, parts};
use crate::health::{Health, Status};
use crate::object::{Action, Code};
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, UNCERTAIN, of_health};
use crate::output::values::new_object;
use crate::output::wording::{self, Note};
use crate::output::{Cell, stamps};
use crate::report::{Comparison, Edit, Edited, Explanation, Finding, HandMade, Report, Reported, Resource, Subject};

pub fn details(run: &Run, subject: Subject, html: &mut Html) {
    let report = run.report;
    let origin = match subject {
        Subject::HandMade(index) => Some(&report.hand_made[index].source),
        _ => subject.source(report),
    };
    parts::byline(origin, run.anchors.get(subject), html, |_| {});
    match subject {
        Subject::Resource(index) => of_resource(report, index, html),
        Subject::Edit(index) => of_edit(&report.edits[index], html),
        Subject::HandMade(index) => of_hand_made(&report.hand_made[index], html),
        _ => {}
    }
}

fn of_resource(report: &Report, index: usize, html: &mut Html) {
    let resource = &report.resources[index];
    let mut notes = Vec::new();
    if let Some(comparison) = &resource.comparison {
        notes.extend(wording::resource::notes(resource, comparison, true));
        notes.extend(further_notes(report, resource, comparison));
    }
    notes.extend(report.findings_of_resource(index).iter().filter_map(of_finding));
    notes.extend(resource.known_health().into_iter().flat_map(of_health_check));
    if resource.health_unchecked || resource.health.is_some() && resource.comparison.is_none() {
        let why = wording::health::why_none(resource, report);
        notes.extend(why.map(|lead| Note { lead, ..Note::new(UNCERTAIN, "health", "") }));
    }
    parts::notes(&notes, html);
    if let Some(comparison) = &resource.comparison {
        differences(report, resource, comparison, html);
        resource.explanation.iter().for_each(|it| explanation(it, comparison.checked_against.is_none(), html));
    }
}

/// What the terminal leaves to `explain`, to warnings or to JSON.
fn further_notes(report: &Report, resource: &Resource, comparison: &Comparison) -> impl Iterator<Item = Note> {
    let reported = resource.application_index.and_then(|index| report.applications[index].reported.as_ref());
    let obstacle = reported.and_then(Reported::obstacle).filter(|_| comparison.action == Action::Create);
    let listed = |names: Vec<String>| (!names.is_empty()).then(|| names.join(", "));
    let phases =
        comparison.hook.as_ref().and_then(|hook| listed(hook.phases.iter().map(|it| format!("{it:?}")).collect()));
    let not_compared = listed(comparison.not_compared.iter().map(ToString::to_string).collect());
    let deployer = comparison.deployer_sync.map(|sync| match &comparison.deployer_sync_reason {
        Some(reason) => format!("{sync}: {reason}"),
        None => sync.to_string(),
    });
    let notes = [
        (NOTABLE, "note", obstacle.and_then(|_| wording::resource::outlook(comparison, obstacle))),
        (FAINT, "hook", phases),
        (UNCERTAIN, "not compared", not_compared),
        (FAINT, "its deployer shows", deployer),
    ];
    notes.into_iter().filter_map(|(style, label, message)| Some(Note::new(style, label, message?)))
}

fn of_finding(finding: &Finding) -> Option<Note> {
    match finding.code {
        Code::DataLoss => Some(Note::new(BAD, "data loss", &finding.message)),
        Code::Prune => Some(Note::new(BAD, "removed", "the new manifests no longer have it")),
        Code::PodsRestart => Some(Note::new(NOTABLE, "rollout", "its Pods will restart")),
        Code::NotChecked => {
            Some(Note::new(UNCERTAIN, "not checked", "it has no last-applied manifest and no deployer's fields"))
        }
        _ => None,
    }
}

fn of_health_check(health: &Health) -> impl Iterator<Item = Note> {
    let style = if health.status == Status::Healthy { FAINT } else { of_health(health.status) };
    let message = (!health.message.is_empty()).then(|| Note::new(style, health.status.as_str(), &health.message));
    message.into_iter().chain(health.causes.iter().map(|it| Note::new(BAD, "cause", wording::health::describe(it))))
}

fn differences(report: &Report, resource: &Resource, comparison: &Comparison, html: &mut Html) {
    let of_rename = resource.rename.iter().flat_map(|rename| &rename.changes);
    let changes = comparison.differences.changes.iter().chain(of_rename);
    let mut fields: Vec<_> = changes
        .map(|change| Field { change, cause: wording::resource::cause(report, change), is_aside: change.older })
        .collect();
    fields.sort_by_key(|field| (field.is_aside, stamps::is_folded(field.change, comparison)));
    let ignored = comparison.differences.ignored.iter();
    fields.extend(ignored.map(|it| Field {
        change: &it.change,
        cause: format!("ignored by {}", it.rule),
        is_aside: true,
    }));
    let sides = match (report.is_comparison, report.is_dump_alone) {
        (true, _) => ["Old", "New"],
        (_, true) => ["Live", "Last applied"],
        _ if comparison.refusal().is_some() => ["Live", "Asked for"],
        _ => ["Live", "After a sync"],
    };
    diff::draw(sides, &fields, html);
    let is_new = comparison.action == Action::Create && resource.rename.is_none();
    if is_new && comparison.differences.compared.is_some() {
        diff::added(&new_object(comparison), html);
    }
}

fn explanation(explanation: &Explanation, has_git: bool, html: &mut Html) {
    for field in &explanation.fields {
        html.tag("div", "story").with(|html| {
            html.tag("code", "").text(&field.path);
            let story = wording::resource::story(field, has_git).into_iter();
            parts::notes(&story.map(|(label, value)| Note::new(FAINT, label, value)).collect::<Vec<_>>(), html);
        });
    }
    for fix in &explanation.fixes {
        html.tag("div", "story").with(|html| {
            html.tag("p", "").cell(&Cell::new(GOOD, "Fix (tried: it gives Synced): ").join(Cell::plain(&fix.message)));
            parts::listing(&fix.text, html);
        });
    }
}

fn of_edit(edit: &Edit, html: &mut Html) {
    let remark = (edit.of == Edited::Manifest).then_some("the comparison with live does not show this");
    let cluster = edit.cluster.iter().map(|name| Note::new(FAINT, "cluster", name));
    parts::notes(&remark.map(|it| Note::new(FAINT, "note", it)).into_iter().chain(cluster).collect::<Vec<_>>(), html);
    let fields = edit.changes.iter().map(|change| Field { change, cause: String::new(), is_aside: false });
    diff::draw(["Base", "This change"], &fields.collect::<Vec<_>>(), html);
}

fn of_hand_made(made: &HandMade, html: &mut Html) {
    let notes = [
        Some(made.author()).filter(|author| !author.is_empty()).map(|author| Note::new(FAINT, "made by", author)),
        made.cluster.as_ref().map(|name| Note::new(FAINT, "cluster", name)),
        made.health_unchecked.then(|| Note::new(UNCERTAIN, "health", wording::health::UNCHECKED)),
    ];
    let health = made.health.iter().flat_map(of_health_check);
    parts::notes(&notes.into_iter().flatten().chain(health).collect::<Vec<_>>(), html);
}
