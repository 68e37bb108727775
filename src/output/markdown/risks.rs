//! What a reviewer must not miss, worst first.

use super::changes::{grouped, names};
use super::escape::{code, prose};
use super::fit::Item;
use crate::object::{Code, SyncStatus};
use crate::output::summary;
use crate::report::{Comparison, Finding, Report, Resource, Subject};

/// What is said of a resource, from its findings of one kind. There is at least one.
type Wording = fn(&Comparison, &[&Finding]) -> String;

pub fn items(report: &Report) -> Vec<Item> {
    let message: Wording = |_, found| prose(&found[0].message);
    let mut items = of_resources(report, "❌ **Rejected**", &[Code::Rejected], message);
    items.extend(of_resources(report, "❌ **Pods rejected**", &[Code::PodsRejected], message));
    // These messages are our own, and already Markdown.
    let deleted = [Code::DataLoss, Code::Recreate];
    items.extend(of_resources(report, "🗑️ **Deleted**", &deleted, |_, found| found[0].message.clone()));
    items.extend(report.findings().iter().filter_map(|finding| unknown_group(finding, report)));
    items.extend(of_resources(report, "❓ **Unknown**", &[Code::Unknown], message));
    items.extend(of_resources(report, "💔 **Degraded**", &[Code::Degraded], message));
    items.extend(of_resources(report, "🔄 **Pods will restart**", &[Code::PodsRestart], message));
    items.extend(of_resources(report, "⚠️ **Will not take effect**", &[Code::Ineffective], |_, found| {
        let each =
            found.iter().filter_map(|one| Some(format!("{}: {}", code(one.path.as_ref()?), prose(&one.message))));
        each.take(5).collect::<Vec<_>>().join("; ")
    }));
    let lasting = report.warnings.iter().filter(|warning| warning.code == Code::OutOfSyncForGood);
    items.extend(lasting.map(|warning| Item::line(format!("♾️ **OutOfSync for good**: {}", prose(&warning.message)))));
    let edited: Wording =
        |comparison, _| summary::edited_not_compared(comparison, |path| code(path)).unwrap_or_default();
    items.extend(of_resources(report, "🔒 **Edited, not compared with live**", &[Code::EditedNotCompared], edited));
    items
}

/// One line for each different thing that is said of the resources that have a finding with one of `codes`.
fn of_resources(report: &Report, label: &str, codes: &[Code], wording: Wording) -> Vec<Item> {
    let has_own_reason = |resource: &Resource| {
        resource.application_index.is_none_or(|index| {
            let application = &report.applications[index];
            application.sync != Some(SyncStatus::Unknown) || application.message.is_none()
        })
    };
    let findings: Vec<_> = report.findings().iter().filter(|finding| codes.contains(&finding.code)).collect();
    let said = findings.chunk_by(|a, b| a.subject == b.subject).filter_map(|found| {
        let Subject::Resource(index) = found[0].subject else { return None };
        let resource = Some(&report.resources[index]).filter(|it| !it.is_untouched() && has_own_reason(it))?;
        Some((wording(resource.comparison.as_ref()?, found), resource))
    });
    let line = |(said, resources): (String, Vec<&Resource>)| {
        let colon = if said.is_empty() { "" } else { ": " };
        Item::line(format!("{label}: {}{colon}{said}", names(&resources)))
    };
    grouped(said).into_iter().map(line).collect()
}

fn unknown_group(finding: &Finding, report: &Report) -> Option<Item> {
    let lead = match (finding.code, finding.subject) {
        (Code::ApplicationUnknown, Subject::Application(index)) => {
            format!("Application {}: ", code(&report.applications[index].name))
        }
        (Code::ApplicationProblem, _) => return Some(Item::line(format!("💔 {}", prose(&finding.message)))),
        (Code::RenderFailed, _) => String::new(),
        _ => return None,
    };
    Some(Item::line(format!("❓ **Unknown**: {lead}{}", prose(&finding.message))))
}
