//! `diff` and `compare`: each resource that differs, with its fields.

use super::change::{INDENT, changes};
use super::edits::{edits, folded_stamps};
use crate::object::{SyncStatus, words};
use crate::output::style::{FAINT, PLAIN, STRONG, UNCERTAIN, of_sync};
use crate::output::wording::resource as wording;
use crate::output::{Cell, Page, stamps, summary};
use crate::report::{ApplicationReport, Basis, Comparison, Part, Report, Resource};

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
            Cell::new(FAINT, format!("Not checked, because they have no record of what was applied: {names}")),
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
    let note = |change| wording::cause(report, change);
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
    let heading = wording::sign(comparison).then(PLAIN, " ").then(STRONG, resource).padded(SOURCE_COLUMN);
    page.line(0, heading.then(FAINT, resource.source.as_ref().map(ToString::to_string).unwrap_or_default()));
}

pub(super) fn notes(resource: &Resource, comparison: &Comparison, page: &mut Page) {
    for note in wording::notes(resource, comparison, page.verbose) {
        page.message(INDENT, Cell::new(note.style, format!("{}: ", note.label)).join(note.lead), &note.message);
    }
}
