//! What is said about an Application beyond its sync and health.

use crate::output::Cell;
use crate::output::style::UNCERTAIN;
use crate::report::ApplicationReport;

pub fn notes(application: &ApplicationReport) -> Vec<String> {
    let conditions =
        application.conditions.iter().map(|condition| format!("{}: {}", condition.kind, condition.message));
    let reported = application.reported.iter().flat_map(|reported| &reported.conditions);
    let warnings = reported.filter(|it| it.kind.ends_with("Warning")).map(|it| format!("{}: {}", it.kind, it.message));
    let failed = application.reported.as_ref().and_then(|it| it.operation.as_ref()).filter(|sync| sync.has_failed());
    let notes = application.message.iter().cloned().chain(conditions).chain(disagreement(application));
    let notes = notes.chain(failed.map(|_| "its last sync failed".to_owned())).chain(warnings);
    notes.collect()
}

/// What Argo CD last wrote in the Application's status, where the files say otherwise.
fn disagreement(application: &ApplicationReport) -> Option<String> {
    let reported = application.reported.as_ref()?;
    let ours = [application.sync.map(|sync| sync.to_string()), application.health.map(|health| health.to_string())];
    let theirs = [&reported.sync, &reported.health].into_iter().zip(ours).filter(|(theirs, ours)| *theirs != ours);
    let theirs: Vec<_> = theirs.filter_map(|(theirs, _)| theirs.as_deref()).collect();
    (!theirs.is_empty()).then(|| format!("Argo CD reported {}", theirs.join(" and ")))
}

/// For one with a resource that only Argo CD has a check for. Its own word then stands beside ours even if the two agree.
pub fn unchecked_note(application: &ApplicationReport) -> Cell {
    let note = match application.reported.as_ref().and_then(|reported| reported.health.as_deref()) {
        Some(theirs) => format!("not every resource was checked; with all its checks, Argo CD reported {theirs}"),
        None => "not every resource was checked, and the dump lacks the health that Argo CD reported".to_owned(),
    };
    Cell::new(UNCERTAIN, note)
}
