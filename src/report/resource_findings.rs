//! The findings about one resource, and which conditions of the gate each one meets.

use std::cmp::Reverse;

use super::Severity::{Error, Notice, Warning};
use super::{Basis, Comparison, Condition, Finding, Part, Resource, Subject, brief};
use crate::health::Status;
use crate::kube::apply::Cause;
use crate::object::{ARGO_GROUP, Action, Code, Lookup, SyncStatus};

/// Worst first.
pub fn of(resource: &Resource, subject: Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(comparison) = &resource.comparison {
        findings.extend(of_verdict(comparison, subject));
        findings.extend(of_fields(comparison, subject));
        findings.extend(of_side_effects(resource, comparison, subject));
    }
    findings.extend(of_health(resource, subject));
    // With `--base`, only drift counts on a resource that the change does not touch.
    for finding in findings.iter_mut().filter(|_| resource.is_untouched()) {
        finding.meets.retain(|condition| *condition == Condition::Drift);
    }
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}

fn of_verdict(comparison: &Comparison, subject: Subject) -> impl Iterator<Item = Finding> {
    let new = |code, severity| Finding::new(code, severity, subject);
    let rejected = comparison.rejected.as_ref().map(|rejection| {
        new(Code::Rejected, Error).at(&rejection.path).saying(&rejection.message).meeting([Condition::Rejected])
    });
    let pods_rejected = comparison.pods_rejected.as_ref().map(|rejection| {
        new(Code::PodsRejected, Error).at(&rejection.path).saying(&rejection.message).meeting([Condition::Rejected])
    });
    let action = match comparison.action {
        _ if comparison.sync == Some(SyncStatus::Unknown) => Some(
            new(Code::Unknown, Error)
                .saying(comparison.message.clone().unwrap_or_default())
                .meeting(Condition::NOT_JUDGED),
        ),
        _ if comparison.checked_against == Some(Basis::Nothing) => {
            Some(new(Code::NotChecked, Notice).meeting(Condition::NOT_JUDGED))
        }
        Action::Create => Some(new(Code::Create, Notice)),
        Action::Prune if comparison.deletes() => Some(new(Code::Prune, Warning).meeting([Condition::Prune])),
        Action::Prune => Some(new(Code::PruneDisabled, Notice)),
        Action::Update if comparison.differs_in(Part::Current) => Some(new(Code::Update, Notice)),
        Action::Update => Some(new(Code::OlderDrift, Notice)),
        Action::None | Action::Hook => None,
    };
    let action = action.map(|action| action.meeting(counts_in(comparison, Part::Current).then_some(Condition::Change)));
    let drift = has_drift(comparison).then(|| new(Code::Drift, Notice).meeting([Condition::Drift]));
    [rejected, pods_rejected, action, drift].into_iter().flatten()
}

fn of_fields(comparison: &Comparison, subject: Subject) -> impl Iterator<Item = Finding> {
    let new = move |code, severity, condition| Finding::new(code, severity, subject).meeting([condition]);
    let edited =
        comparison.edited_not_compared.first().map(|_| new(Code::EditedNotCompared, Notice, Condition::Change));
    let ineffective = comparison.ineffective.iter().map(move |change| {
        new(Code::Ineffective, Warning, Condition::Ineffective).at(&change.path).saying(&change.message)
    });
    let unmanaged =
        comparison.differences.unmanaged.iter().map(move |edit| {
            new(Code::Unmanaged, Notice, Condition::Unmanaged).at(&edit.path).saying(brief(&edit.value))
        });
    edited.into_iter().chain(ineffective).chain(unmanaged)
}

fn of_side_effects(resource: &Resource, comparison: &Comparison, subject: Subject) -> impl Iterator<Item = Finding> {
    let new = |code, severity| Finding::new(code, severity, subject);
    let loss = loss(resource, comparison).map(|loss| new(Code::DataLoss, Warning).saying(loss));
    let recreate = comparison.recreate.then(|| {
        // A setting is code, and a phrase is not.
        let cause = comparison.recreated_by;
        let cause = if cause.contains(' ') { cause.to_owned() } else { format!("`{cause}`") };
        new(Code::Recreate, Warning).saying(cause + " deletes it and creates it again").meeting([Condition::Prune])
    });
    [loss, recreate, restarts(resource, comparison).then(|| new(Code::PodsRestart, Notice))].into_iter().flatten()
}

fn of_health(resource: &Resource, subject: Subject) -> Option<Finding> {
    if resource.health_unchecked {
        let finding = Finding::new(Code::HealthUnchecked, Warning, subject);
        return Some(finding.saying("its health was not checked").meeting([Condition::Unknown]));
    }
    let health = resource.known_health()?;
    let (code, severity, condition) = match health.status {
        Status::Healthy => return None,
        Status::Degraded => (Code::Degraded, Error, Some(Condition::Degraded)),
        Status::Unknown => (Code::Unhealthy, Error, Some(Condition::Unknown)),
        Status::Suspended | Status::Progressing | Status::Missing => (Code::Unhealthy, Notice, None),
    };
    Some(Finding::new(code, severity, subject).saying(&health.message).meeting(condition.filter(|_| !health.ignored)))
}

fn has_drift(comparison: &Comparison) -> bool {
    match comparison.touched {
        None => comparison.differences.changes.iter().any(|change| change.cause != Cause::Git),
        Some(_) => counts_in(comparison, Part::Older),
    }
}

fn counts_in(comparison: &Comparison, part: Part) -> bool {
    comparison.counted_status() == SyncStatus::OutOfSync && comparison.differs_in(part)
}

/// What goes with a resource that is deleted, where that is more than Git can bring back.
fn loss(resource: &Resource, comparison: &Comparison) -> Option<&'static str> {
    let goes_with_it = match (resource.id.group.as_str(), resource.id.kind.as_str()) {
        ("", "PersistentVolumeClaim" | "PersistentVolume") => "the volume's data may be lost",
        ("", "Namespace") => "everything in the Namespace is deleted with it",
        (ARGO_GROUP, "Application" | "ApplicationSet") => {
            "with the resources finalizer, everything that it deployed is deleted with it"
        }
        ("helm.toolkit.fluxcd.io", "HelmRelease") => "its release is uninstalled",
        ("kustomize.toolkit.fluxcd.io", "Kustomization") => "if it prunes, all that it applied is deleted with it",
        _ if resource.id.is_crd() => "every object of its kind is deleted with it",
        _ => return None,
    };
    (comparison.deletes() || comparison.recreate).then_some(goes_with_it)
}

fn restarts(resource: &Resource, comparison: &Comparison) -> bool {
    let rolls_out = matches!(
        resource.id.kind.as_str(),
        "Deployment" | "StatefulSet" | "DaemonSet" | "Rollout" | "DeploymentConfig"
    );
    let predicted = comparison.differences.compared.as_ref().and_then(|objects| objects.predicted.as_ref());
    let waits = predicted.is_some_and(|workload| {
        workload.text(&["spec", "updateStrategy", "type"]) == "OnDelete" || workload["spec"]["paused"] == true
    });
    let changes_template =
        comparison.differences.changes.iter().any(|change| change.path.starts_with(&["spec", "template"]));
    rolls_out && changes_template && !waits && !comparison.is_refused()
}
