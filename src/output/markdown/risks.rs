//! What a reviewer must not miss, worst first.

use super::changes::{grouped, names};
use super::escape::{code, prose};
use super::fit::Item;
use crate::health::Status;
use crate::object::{ARGO_GROUP, Lookup, SyncStatus};
use crate::output::summary;
use crate::pipeline::{Comparison, Report, Resource};

/// What it says of a resource, if anything.
type Risk = fn(&Resource, &Comparison) -> Option<String>;

pub fn items(report: &Report) -> Vec<Item> {
    let mut items =
        of_resources(report, "❌ **Rejected**", |_, comparison| Some(prose(&comparison.rejected.as_ref()?.message)));
    items.extend(of_resources(report, "🗑️ **Deleted**", loss));
    items.extend(unknown_applications(report));
    items.extend(of_resources(report, "❓ **Unknown**", |_, comparison| comparison.message.as_ref().map(prose)));
    items.extend(of_resources(report, "💔 **Degraded**", |resource, _| {
        let health = resource.health.as_ref()?.as_ref().filter(|health| health.status == Status::Degraded)?;
        Some(prose(&health.message))
    }));
    items.extend(of_resources(report, "🔄 **Pods will restart**", |resource, comparison| {
        restarts(resource, comparison).then(String::new)
    }));
    items.extend(of_resources(report, "⚠️ **Will not take effect**", |_, comparison| {
        let each =
            comparison.ineffective.iter().map(|change| format!("{}: {}", code(&change.path), prose(&change.message)));
        each.take(5).reduce(|all, next| format!("{all}; {next}"))
    }));
    items.extend(of_resources(report, "🔒 **Edited, not compared with live**", |_, comparison| {
        summary::edited_not_compared(comparison, |path| code(path))
    }));
    items
}

/// One line for each different thing that `risk` says.
fn of_resources(report: &Report, label: &str, risk: Risk) -> Vec<Item> {
    let has_own_reason = |resource: &Resource| {
        resource.application_index.is_none_or(|index| {
            let application = &report.applications[index];
            application.sync != Some(SyncStatus::Unknown) || application.message.is_none()
        })
    };
    let concerned = report.comparisons().filter(|(resource, _)| !resource.is_untouched() && has_own_reason(resource));
    let line = |(said, resources): (String, Vec<&Resource>)| {
        let colon = if said.is_empty() { "" } else { ": " };
        Item::line(format!("{label}: {}{colon}{said}", names(&resources)))
    };
    grouped(concerned.filter_map(|(resource, comparison)| Some((risk(resource, comparison)?, resource))))
        .into_iter()
        .map(line)
        .collect()
}

fn unknown_applications(report: &Report) -> Vec<Item> {
    let unknown =
        report.applications.iter().filter(|app| app.sync == Some(SyncStatus::Unknown) && app.touched != Some(false));
    let reasons =
        unknown.filter_map(|app| Some(format!("Application {}: {}", code(&app.name), prose(app.message.as_ref()?))));
    reasons
        .chain(report.message.as_ref().map(prose))
        .map(|reason| Item::line(format!("❓ **Unknown**: {reason}")))
        .collect()
}

/// What goes with a resource that is deleted, where that is more than Git can bring back.
fn loss(resource: &Resource, comparison: &Comparison) -> Option<String> {
    let goes_with_it = match (resource.id.group.as_str(), resource.id.kind.as_str()) {
        ("", "PersistentVolumeClaim" | "PersistentVolume") => "the volume's data may be lost",
        ("", "Namespace") => "everything in the Namespace goes with it",
        (ARGO_GROUP, "Application" | "ApplicationSet") => {
            "with the resources finalizer, all that it deployed goes with it"
        }
        _ if resource.id.is_crd() => "every object of its kind goes with it",
        _ if comparison.recreate => "`Force=true` deletes it and creates it again",
        _ => return None,
    };
    (comparison.deletes() || comparison.recreate).then(|| goes_with_it.to_owned())
}

fn restarts(resource: &Resource, comparison: &Comparison) -> bool {
    let rolls_out = matches!(
        resource.id.kind.as_str(),
        "Deployment" | "StatefulSet" | "DaemonSet" | "Rollout" | "DeploymentConfig"
    );
    let predicted = comparison.compared.as_ref().and_then(|objects| objects.predicted.as_ref());
    let waits = predicted.is_some_and(|workload| {
        workload.text(&["spec", "updateStrategy", "type"]) == "OnDelete" || workload["spec"]["paused"] == true
    });
    let changes_template = comparison.changes.iter().any(|change| change.path.starts_with(&["spec", "template"]));
    rolls_out && changes_template && !waits && comparison.rejected.is_none()
}
