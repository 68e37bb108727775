//! `diff` and `compare`: each resource that differs, with its fields.

use super::change::{INDENT, changes};
use super::edits::{edits, folded_stamps};
use crate::health::Status;
use crate::object::{Action, SyncStatus, words};
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, PLAIN, STRONG, UNCERTAIN, of_health, of_sync};
use crate::output::{Cell, Page, stamps, summary};
use crate::report::{ApplicationReport, Basis, Change, Comparison, Part, Report, Resource, brief};

/// Where a resource's file stands.
pub(super) const SOURCE_COLUMN: usize = 54;

pub fn diff(report: &Report, page: &mut Page) {
    super::settings(report, page);
    if report.is_dump_alone && report.sync == Some(SyncStatus::OutOfSync) {
        page.line(0, Cell::new(FAINT, "No Git was given, so each change reads: live → last applied"));
    }
    part(report, Part::Current, page);
    edits(report, page);
    let is_older = |app: &ApplicationReport| app.touched == Some(false) && app.message.is_some();
    let older_apps = report.applications.iter().any(|app| is_older(app) && (app.is_rendered || page.verbose));
    let has_older_stamps = report.comparisons().any(|(_, comparison)| stamps::are_all(comparison, Part::Older));
    if older_apps
        || has_older_stamps
        || report.comparisons().any(|(_, comparison)| is_shown(comparison, Part::Older, page.verbose))
    {
        page.gap();
        page.line(0, Cell::new(STRONG.underline(), "Older drift, not from this change"));
        page.gap();
        part(report, Part::Older, page);
    }
    let unrendered: Vec<_> = summary::untouched_and_unrendered(report).collect();
    if !unrendered.is_empty() && !page.verbose {
        page.gap();
        page.line(
            0,
            Cell::new(FAINT, format!("Untouched and not rendered (-v says why): {}", words::some_of(&unrendered))),
        );
    }
    if let Some(message) = &report.message {
        page.message(0, Cell::new(UNCERTAIN, "? "), message);
    }
    super::hand_made::hand_made(report, page);
    not_checked(report, page);
    page.gap();
    if let Some(sync) = report.sync {
        let verdict = Cell::new(of_sync(sync).bold(), summary::verdict(report, sync));
        page.line(0, verdict.then(PLAIN, ": ").then(PLAIN, summary::counts(report)));
    }
}

fn not_checked(report: &Report, page: &mut Page) {
    let unchecked = report.comparisons().filter(|(_, comparison)| comparison.checked_against == Some(Basis::Nothing));
    let names: Vec<_> = unchecked.map(|(resource, _)| resource.to_string()).collect();
    if !names.is_empty() {
        let names = if page.verbose { names.join(", ") } else { words::some_of(&names) };
        page.gap();
        page.line(
            0,
            Cell::new(
                FAINT,
                format!("Not checked, for lack of a last-applied manifest or a deployer's fields: {names}"),
            ),
        );
    }
}

fn part(report: &Report, part: Part, page: &mut Page) {
    let mut shown = vec![Vec::new(); report.applications.len() + 1];
    let has_news = |resource: &Resource| resource.health_before.is_some();
    for entry in report.comparisons().filter(|(resource, it)| has_news(resource) || is_shown(it, part, page.verbose)) {
        shown[entry.0.application_index.map_or(0, |index| index + 1)].push(entry);
    }
    for (application, resources) in [None].into_iter().chain(report.applications.iter().map(Some)).zip(shown) {
        let speaks = application.is_some_and(|app| is_noteworthy(app, part, report, page.verbose));
        if let Some(application) = application.filter(|_| speaks || !resources.is_empty()) {
            application_heading(application, page);
            // Its message is the reason of each of its resources too.
            if application.sync == Some(SyncStatus::Unknown) && application.message.is_some() {
                continue;
            }
        }
        resources.into_iter().for_each(|(resource, comparison)| draw(report, resource, comparison, part, page));
    }
    folded_stamps(report, part, page);
}

fn is_noteworthy(application: &ApplicationReport, part: Part, report: &Report, verbose: bool) -> bool {
    let reported = application.reported.as_ref().and_then(|reported| reported.sync.as_deref());
    let disagrees = reported.zip(application.sync).is_some_and(|(theirs, ours)| theirs != ours.to_string());
    match (part, application.touched) {
        (Part::Current, None) => {
            application.message.is_some() || disagrees || verbose || report.applications.len() == 1
        }
        (Part::Current, Some(true)) => application.message.is_some(),
        (Part::Older, Some(false)) => application.message.is_some() && (application.is_rendered || verbose),
        _ => false,
    }
}

fn application_heading(application: &ApplicationReport, page: &mut Page) {
    let mut heading = Cell::new(STRONG, format!("{} {}", application.noun(), application.name));
    if let Some(sync) = application.sync {
        heading = heading.then(PLAIN, ": ").then(of_sync(sync), sync);
    }
    if let Some(reported) = application.reported.as_ref().and_then(|reported| reported.sync.as_ref()) {
        heading = heading.then(FAINT, format!(" (Argo CD reported {reported})"));
    }
    page.gap();
    page.line(0, heading);
    application.message.iter().for_each(|message| page.message(0, Cell::new(UNCERTAIN, "? "), message));
}

fn is_shown(comparison: &Comparison, part: Part, verbose: bool) -> bool {
    let has_notes =
        comparison.is_refused() || !comparison.ineffective.is_empty() || !comparison.differences.unmanaged.is_empty();
    let differs = matches!(comparison.sync, Some(SyncStatus::OutOfSync | SyncStatus::Unknown));
    match (part, comparison.touched) {
        _ if !verbose && !has_notes && stamps::are_all(comparison, part) => false,
        (Part::Current, None) => differs || has_notes || !comparison.differences.ignored.is_empty() || verbose,
        // Where live shows nothing of what the change does to it, an edit does.
        (Part::Current, Some(touched)) => {
            let says_more = has_notes || comparison.message.is_some() || !comparison.edited_not_compared.is_empty();
            touched
                && (comparison.differs_in(part) || says_more || !comparison.differences.ignored.is_empty() || verbose)
        }
        (Part::Older, Some(false)) => differs || has_notes,
        (Part::Older, _) => comparison.differs_in(part),
    }
}

fn draw(report: &Report, resource: &Resource, comparison: &Comparison, part: Part, page: &mut Page) {
    heading(resource, comparison, page);
    let note = |change: &Change| match (report.is_comparison, report.is_dump_alone) {
        (true, _) => summary::author(change.manager.as_deref(), change.time.as_deref()).trim_start().to_owned(),
        (_, true) => format!("drift{}", summary::author(change.manager.as_deref(), change.time.as_deref())),
        _ => summary::cause(change),
    };
    let of_rename = resource.rename.iter().flat_map(|rename| &rename.changes);
    let mut rows: Vec<_> = comparison.changes_in(part).chain(of_rename).map(|change| (change, note(change))).collect();
    rows.retain(|(change, _)| page.verbose || !stamps::is_folded(change, comparison));
    let is_home = part == comparison.part();
    let ignored = comparison.differences.ignored.iter().filter(|_| page.verbose && is_home);
    rows.extend(ignored.map(|ignored| (&ignored.change, format!("ignored by {}", ignored.rule))));
    changes(&rows, page);
    if is_home {
        notes(resource, comparison, page);
    }
}

pub(super) fn heading(resource: &Resource, comparison: &Comparison, page: &mut Page) {
    let heading = sign(comparison).then(PLAIN, " ").then(STRONG, resource).padded(SOURCE_COLUMN);
    page.line(0, heading.then(FAINT, resource.source.as_ref().map(ToString::to_string).unwrap_or_default()));
}

fn sign(comparison: &Comparison) -> Cell {
    match (comparison.action, comparison.sync) {
        _ if comparison.is_refused() && comparison.sync != Some(SyncStatus::Synced) => Cell::new(BAD.bold(), "!"),
        (_, Some(SyncStatus::Unknown)) => Cell::new(UNCERTAIN, "?"),
        (Action::Create, _) => Cell::new(GOOD, "+"),
        (Action::Update, _) => Cell::new(NOTABLE, "~"),
        (Action::Prune, _) => Cell::new(BAD, "-"),
        (Action::Hook, _) => Cell::new(FAINT, ">"),
        (Action::None, _) => Cell::new(FAINT, "="),
    }
}

pub(super) fn notes(resource: &Resource, comparison: &Comparison, page: &mut Page) {
    let verbose = page.verbose;
    let mut note = |style, label: &str, message: &str| page.message(INDENT, Cell::new(style, label), message);
    if let Some(rejection) = &comparison.rejected {
        note(BAD.bold(), "rejected: ", &rejection.message);
    }
    comparison.pods_rejected.iter().for_each(|why| note(BAD.bold(), "Pods rejected: ", &why.message));
    if let Some((before, now)) = resource.health_before.zip(resource.known_health()) {
        let why = if now.status == Status::Healthy { String::new() } else { format!(": {}", now.message) };
        note(of_health(now.status), "health: ", &format!("{before} → {}{why}", now.status));
    }
    comparison.made_by.iter().for_each(|manager| note(FAINT, "made by: ", manager));
    comparison.message.iter().for_each(|why| note(UNCERTAIN, "unknown: ", why));
    summary::remark(comparison).iter().for_each(|remark| note(PLAIN, "note: ", remark));
    resource.rename.iter().for_each(|rename| note(PLAIN, "note: ", &format!("replaces {}", rename.from)));
    if let Some(fields) = summary::edited_not_compared(comparison, ToString::to_string) {
        note(NOTABLE, "edited, not compared with live: ", &fields);
    } else if comparison.touched == Some(true)
        && comparison.action != Action::Hook
        && !comparison.differs_in(Part::Current)
        && comparison.message.is_none()
    {
        note(FAINT, "note: ", "touched by this change, with no new difference from live");
    }
    for ineffective in &comparison.ineffective {
        note(NOTABLE, "no effect: ", &format!("{}: {}", ineffective.path, ineffective.message));
    }
    for edit in &comparison.differences.unmanaged {
        let has_git = comparison.checked_against.is_none();
        let by = summary::author(edit.manager.as_deref(), edit.time.as_deref().filter(|_| verbose || !has_git));
        let label = if has_git { "hand edit, left alone: " } else { "added by hand: " };
        note(NOTABLE, label, &format!("{} = {}{by}", edit.path, brief(&edit.value)));
    }
    if !comparison.differences.ignored.is_empty() && !verbose {
        let fields: Vec<_> =
            comparison.differences.ignored.iter().map(|ignored| ignored.change.path.to_string()).collect();
        note(FAINT, "ignored: ", &words::some_of(&fields));
    }
}
