//! The counts and short phrases that every format opens or closes with.

use crate::kube::apply::Cause;
use crate::object::{Action, Code, FieldPath, SyncStatus, words};
use crate::report::{Basis, Change, Comparison, Edited, Part, PrunePolicy, Report, SnapshotAge, Subject};

/// `1 to update, 1 to create, 48 in sync`
pub fn counts(report: &Report) -> String {
    let is_new = |comparison: &Comparison| comparison.differs_in(Part::Current);
    let count = |holds: &dyn Fn(&Comparison) -> bool| report.comparisons().filter(|(_, c)| holds(c)).count();
    let sum = |of: fn(&Comparison) -> usize| report.comparisons().map(|(_, comparison)| of(comparison)).sum::<usize>();
    let to = |action| count(&|comparison| comparison.action == action && is_new(comparison));
    let unknown_apps = report.applications.iter().filter(|app| app.sync == Some(SyncStatus::Unknown)).count();
    let labelled = |number: usize, label: &str| (number > 0).then(|| format!("{number} {label}"));
    let noun = |number: usize, noun: &str, rest: &str| (number > 0).then(|| words::count(number, noun) + rest);
    let edits = |of: &[Edited]| report.edits.iter().filter(|edit| of.contains(&edit.of)).count();
    let phrases = match report.is_comparison {
        true => vec![
            labelled(to(Action::Update), "changed"),
            labelled(to(Action::Create), "added"),
            labelled(to(Action::Prune), "removed"),
            labelled(count(&|comparison| comparison.rejected.is_some()), "rejected"),
            labelled(count(&|comparison| comparison.sync == Some(SyncStatus::Synced)), "the same"),
            labelled(
                report.resources.iter().filter(|resource| resource.health_before.is_some()).count(),
                "with changed health",
            ),
            labelled(report.generated, "made by controllers and left out"),
        ],
        false if report.is_dump_alone => vec![
            labelled(to(Action::Update), "drifted"),
            labelled(count(&|comparison| comparison.sync == Some(SyncStatus::Unknown)), "unknown"),
            labelled(count(&|comparison| is_as_deployed(comparison, Basis::LastApplied)), "as last applied"),
            labelled(
                count(&|comparison| is_as_deployed(comparison, Basis::ManagedFields)),
                "with no field overwritten",
            ),
            labelled(count(&|comparison| comparison.checked_against == Some(Basis::Nothing)), "not checked"),
            noun(sum(|comparison| comparison.differences.unmanaged.len()), "field", " added by hand"),
        ],
        false => vec![
            labelled(to(Action::Update), "to update"),
            labelled(to(Action::Create), "to create"),
            labelled(count(&|comparison| comparison.deletes() && is_new(comparison)), "to prune"),
            labelled(count(&|comparison| comparison.prune.is_some() && !comparison.deletes()), "kept outside Git"),
            noun(sum(|comparison| comparison.edited_not_compared.len()), "edited value", " not compared"),
            labelled(count(&|comparison| comparison.differs_in(Part::Older)), "with older drift"),
            labelled(count(&|comparison| comparison.rejected.is_some()), "rejected"),
            labelled(count(&|comparison| comparison.pods_rejected.is_some()), "with Pods rejected"),
            labelled(count(&|comparison| comparison.sync == Some(SyncStatus::Unknown)), "unknown"),
            labelled(count(&|comparison| comparison.sync == Some(SyncStatus::Synced)), "in sync"),
            noun(
                count(&|comparison| comparison.action == Action::Hook && comparison.touched != Some(true)),
                "hook",
                "",
            ),
            noun(sum(|comparison| comparison.differences.unmanaged.len()), "hand edit", " left alone"),
        ],
    };
    let notes = [
        noun(edits(&[Edited::Hook]), "hook", " changed"),
        labelled(edits(&[Edited::Manifest, Edited::Definition, Edited::Configuration]), "edited in Git"),
        labelled(report.hand_made.len(), "made by hand"),
        noun(sum(|comparison| comparison.differences.ignored.len()), "difference", " ignored"),
        noun(unknown_apps, report.unit_noun(), " unknown"),
        noun(report.skipped_applications, report.unit_noun(), " skipped"),
        labelled(report.not_selected, "not selected"),
    ];
    let phrases: Vec<_> = phrases.into_iter().chain(notes).flatten().collect();
    if phrases.is_empty() { "no resources".to_owned() } else { phrases.join(", ") }
}

/// Whether the run ended before it had anything to count.
pub fn has_judged_nothing(report: &Report) -> bool {
    report.resources.is_empty() && report.applications.is_empty() && report.message.is_some()
}

fn is_as_deployed(comparison: &Comparison, basis: Basis) -> bool {
    comparison.sync == Some(SyncStatus::Synced) && comparison.checked_against == Some(basis)
}

/// ` (kubectl-edit, 2026-03-01T09:30:00Z)`, or as much of that as is given.
pub fn author(manager: Option<&str>, time: Option<&str>) -> String {
    let known: Vec<_> = manager.into_iter().chain(time).collect();
    if known.is_empty() { String::new() } else { format!(" ({})", known.join(", ")) }
}

/// The word for the report as a whole.
pub fn verdict(report: &Report, sync: SyncStatus) -> String {
    match sync {
        SyncStatus::Synced if !report.edits.is_empty() => "Changed".to_owned(),
        SyncStatus::Synced if report.is_comparison => "Same".to_owned(),
        SyncStatus::OutOfSync if report.is_comparison => "Different".to_owned(),
        _ => sync.to_string(),
    }
}

/// `git`, or `drift (kubectl-edit)`. Empty where the files do not tell.
pub fn cause(change: &Change) -> String {
    match (change.cause, &change.manager) {
        _ if change.random => "random".to_owned(),
        (Cause::Git, _) => "git".to_owned(),
        (Cause::Drift, None) => "drift".to_owned(),
        (Cause::Drift, Some(manager)) => format!("drift ({manager})"),
        (Cause::Admission, _) => "admission".to_owned(),
        (Cause::Unknown, None) => String::new(),
        (Cause::Unknown, Some(manager)) => format!("({manager})"),
    }
}

/// What sets a create, update or prune apart from the usual one.
pub fn remark(comparison: &Comparison) -> Option<String> {
    let remark = match comparison.prune {
        Some(prune) if prune.kept_by.is_some() => prune.kept_by?,
        Some(prune) if prune.policy == PrunePolicy::Keep => "not in Git; Prune=false keeps it",
        Some(prune) if prune.policy == PrunePolicy::Confirm => "pruned only after approval",
        Some(prune) if prune.ignore_extraneous => "not in Git; IgnoreExtraneous keeps the Application Synced",
        _ => {
            return comparison.recreate.then(|| format!("{} deletes it and creates it again", comparison.recreated_by));
        }
    };
    Some(remark.to_owned())
}

/// The fields that the change edits and that could not be compared with live, each as `show` writes it.
pub fn edited_not_compared(comparison: &Comparison, show: fn(&FieldPath) -> String) -> Option<String> {
    let fields: Vec<_> = comparison.edited_not_compared.iter().map(show).collect();
    (!fields.is_empty()).then(|| words::some_of(&fields))
}

/// The names of the Applications that cannot be rendered, and that the change is not known to touch.
pub fn untouched_and_unrendered(report: &Report) -> impl Iterator<Item = &str> {
    report.findings().iter().filter_map(|finding| match (finding.code, finding.subject) {
        (Code::NotRendered, Subject::Application(index)) => Some(report.applications[index].name.as_str()),
        _ => None,
    })
}

/// `9 hours old`
pub fn age(SnapshotAge { age, .. }: SnapshotAge) -> String {
    match usize::try_from(age.as_hours()).unwrap_or(0) {
        0 => "under an hour old".to_owned(),
        hours @ ..48 => format!("{} old", words::count(hours, "hour")),
        hours => format!("{} old", words::count(hours / 24, "day")),
    }
}
