//! What is said about one resource: what a sync does to it, and why.

use super::Note;
use crate::health::Status;
use crate::object::{Action, SyncStatus, words};
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, PLAIN, UNCERTAIN, of_health, of_sync};
use crate::output::{Cell, summary};
use crate::report::{Change, Comparison, Edit, EditAction, FieldExplanation, Part, Report, Resource, brief, briefs};

pub fn sign(comparison: &Comparison) -> Cell {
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

pub fn sign_of_edit(edit: &Edit) -> Cell {
    match edit.action {
        EditAction::Add => Cell::new(GOOD, "+"),
        EditAction::Change => Cell::new(NOTABLE, "~"),
        EditAction::Remove => Cell::new(BAD, "-"),
    }
}

pub fn sync_cell(comparison: &Comparison) -> Cell {
    match (comparison.sync, comparison.action) {
        (Some(sync), Action::Prune) => Cell::new(of_sync(sync), sync).then(FAINT, " (prune)"),
        (Some(sync), _) => Cell::new(of_sync(sync), sync),
        (None, Action::Hook) => Cell::new(FAINT, "hook"),
        (None, _) if comparison.checked_against.is_some() => Cell::new(FAINT, "not checked"),
        (None, _) => Cell::new(FAINT, "skipped"),
    }
}

/// Who or what made a difference. Empty where the files do not tell.
pub fn cause(report: &Report, change: &Change) -> String {
    let author = || summary::author(change.manager.as_deref(), change.time.as_deref());
    match (report.is_comparison, report.is_dump_alone) {
        (true, _) => author().trim_start().to_owned(),
        (_, true) => format!("drift{}", author()),
        _ => summary::cause(change),
    }
}

pub fn notes(resource: &Resource, comparison: &Comparison, verbose: bool) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut note = |style, label: &str, message: &str| notes.push(Note::new(style, label, message));
    if let Some(rejection) = &comparison.rejected {
        note(BAD.bold(), "rejected", &rejection.message);
    }
    comparison.pods_rejected.iter().for_each(|why| note(BAD.bold(), "Pods rejected", &why.message));
    if let Some((before, now)) = resource.health_before.zip(resource.known_health()) {
        let why = if now.status == Status::Healthy { String::new() } else { format!(": {}", now.message) };
        note(of_health(now.status), "health", &format!("{before} → {}{why}", now.status));
    }
    comparison.made_by.iter().for_each(|manager| note(FAINT, "made by", manager));
    comparison.message.iter().for_each(|why| note(UNCERTAIN, "unknown", why));
    summary::remark(comparison).iter().for_each(|remark| note(PLAIN, "note", remark));
    resource.rename.iter().for_each(|rename| note(PLAIN, "note", &format!("replaces {}", rename.from)));
    if let Some(fields) = summary::edited_not_compared(comparison, ToString::to_string) {
        note(NOTABLE, "edited, not compared with live", &fields);
    } else if comparison.touched == Some(true)
        && comparison.action != Action::Hook
        && !comparison.differs_in(Part::Current)
        && comparison.message.is_none()
    {
        note(FAINT, "note", "touched by this change, with no new difference from live");
    }
    for ineffective in &comparison.ineffective {
        note(NOTABLE, "no effect", &format!("{}: {}", ineffective.path, ineffective.message));
    }
    for edit in &comparison.differences.unmanaged {
        let has_git = comparison.checked_against.is_none();
        let by = summary::author(edit.manager.as_deref(), edit.time.as_deref().filter(|_| verbose || !has_git));
        let label = if has_git { "hand edit, left alone" } else { "added by hand" };
        note(NOTABLE, label, &format!("{} = {}{by}", edit.path, brief(&edit.value)));
    }
    if !comparison.differences.ignored.is_empty() && !verbose {
        let fields: Vec<_> =
            comparison.differences.ignored.iter().map(|ignored| ignored.change.path.to_string()).collect();
        note(FAINT, "ignored", &words::some_of(&fields));
    }
    notes
}

/// For a resource that has no fields to compare. `obstacle` is what keeps its Application from being synced.
pub fn outlook(comparison: &Comparison, obstacle: Option<&str>) -> Option<String> {
    match comparison.action {
        Action::Create => {
            Some(format!("It is in Git and not in the dump; {}.", obstacle.unwrap_or("a sync creates it")))
        }
        Action::Prune => Some("Git no longer has it. Put its manifest back, or sync with pruning.".to_owned()),
        Action::Hook => Some("It is a hook, which has no sync status.".to_owned()),
        Action::Update | Action::None => None,
    }
}

/// The versions of a field, its owners and the likely cause, each with its label.
pub fn story(field: &FieldExplanation, has_git: bool) -> Vec<(&'static str, String)> {
    let values = briefs([&field.git, &field.last_applied, &field.live].map(Option::as_ref));
    let values = ["Git", "last applied", "live"].into_iter().zip(values).skip(usize::from(!has_git));
    let owners = (!field.owners.is_empty()).then(|| ("owner", field.owners.join(", ")));
    values.chain(owners).chain([("likely cause", field.message.clone())]).collect()
}
