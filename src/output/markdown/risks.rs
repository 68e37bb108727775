//! What a reviewer must not miss, worst first.

use super::escape::{code, fenced, prose};
use super::fit::Item;
use super::names::{Named, Namer, names, places};
use crate::object::{Code, SyncStatus};
use crate::output::grouping::{distinct, grouped};
use crate::output::summary;
use crate::report::{Comparison, Finding, Report, Resource, Subject};

/// What is said of a resource, from its findings of one kind. There is at least one.
type Wording = fn(&Comparison, &[&Finding]) -> String;

/// Warnings that are risks, with their labels. The section of warnings leaves them out.
pub const WARNINGS: [(Code, &str); 8] = [
    (Code::ApplicationRemoved, "🗑️ **Application removed**"),
    (Code::ReleaseReinstalled, "🗑️ **Reinstalled**"),
    (Code::RemovalNotInDump, "🗑️ **Perhaps deleted**"),
    (Code::BaseNotRendered, "❓ **Base unknown**"),
    (Code::NoMergeBase, "❓ **Base unsure**"),
    (Code::ChangedFileNotRead, "❓ **Not read**"),
    (Code::ChartVersionUnchanged, "⚠️ **Will not take effect**"),
    (Code::OutOfSyncForGood, "♾️ **Always OutOfSync**"),
];

pub fn errors(runs: &[Namer]) -> Vec<Item> {
    let all = runs.iter().flat_map(|run| run.report.errors.iter().map(|error| run.report.environment.prefixed(error)));
    all.map(|error| Item::block(fenced("text", &error.lines().take(40).collect::<Vec<_>>()), Some(prose(&error))))
        .collect()
}

pub fn items(runs: &[Namer]) -> Vec<Item> {
    let message: Wording = |_, found| prose(&found[0].message);
    let mut items = of_resources(runs, "❌ **Rejected**", &[Code::Rejected], message);
    items.extend(of_resources(runs, "❌ **Pods rejected**", &[Code::PodsRejected], message));
    // These messages are our own, and already Markdown.
    let deleted = [Code::DataLoss, Code::Recreate, Code::Prune];
    items.extend(of_resources(runs, "🗑️ **Deleted**", &deleted, |_, found| {
        found.iter().map(|one| one.message.clone()).find(|message| !message.is_empty()).unwrap_or_default()
    }));
    let has_others = runs.iter().any(|run| run.report.unit_noun() != "Application");
    let fitted = |label: &str| label.replace("Application", if has_others { "Unit" } else { "Application" });
    items.extend(WARNINGS.iter().flat_map(|(code, label)| warnings(runs, &|it| it == *code, &|_| fitted(label))));
    items.extend(unknown_groups(runs));
    items.extend(of_resources(runs, "❓ **Unknown**", &[Code::Unknown], message));
    items.extend(of_resources(runs, "💔 **Degraded**", &[Code::Degraded], message));
    items.extend(runs.iter().flat_map(|run| problems(run.report)));
    items.extend(configuration(runs));
    items.extend(of_resources(runs, "🔄 **Pods will restart**", &[Code::PodsRestart], message));
    items.extend(of_resources(runs, "⚠️ **Will not take effect**", &[Code::Ineffective], |_, found| {
        let each =
            found.iter().filter_map(|one| Some(format!("{}: {}", code(one.path.as_ref()?), prose(&one.message))));
        each.take(5).collect::<Vec<_>>().join("; ")
    }));
    let edited: Wording =
        |comparison, _| summary::edited_not_compared(comparison, |path| code(path)).unwrap_or_default();
    items.extend(of_resources(runs, "🔒 **Edited, not compared with live**", &[Code::EditedNotCompared], edited));
    items
}

/// One line for each different warning whose code `is_wanted`, with the environments that have it.
pub fn warnings(runs: &[Namer], is_wanted: &dyn Fn(Code) -> bool, label: &dyn Fn(Code) -> String) -> Vec<Item> {
    let all = runs.iter().flat_map(|run| run.report.warnings.iter().map(|it| (it, run.report.environment.label())));
    let line = |(warning, environments): (&crate::object::Warning, Vec<Option<String>>)| {
        let places = places(&distinct(environments.iter().flatten().map(String::as_str)));
        Item::line(format!("{}{places}: {}", label(warning.code), prose(warning)))
    };
    grouped(all.filter(|(warning, _)| is_wanted(warning.code))).into_iter().map(line).collect()
}

/// All in one line, since they say nothing about this change.
pub fn untouched(runs: &[Namer]) -> Option<String> {
    let all: Vec<_> =
        runs.iter().flat_map(|run| summary::untouched_and_unrendered(run.report).map(|it| run.plain(it))).collect();
    all.first().map(|_| format!("Untouched, and not checked because they cannot be rendered: {}", names(&all)))
}

fn problems(report: &Report) -> impl Iterator<Item = Item> {
    let found = report.findings().iter().filter(|finding| finding.code == Code::ApplicationProblem);
    found.map(|finding| Item::line(format!("💔 {}", prose(report.environment.prefixed(&finding.message)))))
}

fn configuration(runs: &[Namer]) -> Option<Item> {
    runs.iter().flat_map(|run| run.report.findings()).find(|finding| finding.code == Code::ConfigurationChanged)?;
    let hides = runs.iter().any(|run| run.report.environment.under_base_config);
    let more = if hides { "; what its new flags would hide is listed “as configured before”" } else { "" };
    Some(Item::line(format!("⚙️ **The check itself changes**: this change edits `driftcheck.toml`{more}")))
}

/// One line for each different thing that is said of the resources that have a finding with one of `codes`.
fn of_resources(runs: &[Namer], label: &str, codes: &[Code], wording: Wording) -> Vec<Item> {
    let mut said = Vec::new();
    for run in runs {
        let findings: Vec<_> = run.report.findings().iter().filter(|finding| codes.contains(&finding.code)).collect();
        said.extend(findings.chunk_by(|a, b| a.subject == b.subject).filter_map(|found| {
            let Subject::Resource(index) = found[0].subject else { return None };
            let resource = Some(&run.report.resources[index]).filter(|it| speaks_for_itself(it, run.report))?;
            Some((wording(resource.comparison.as_ref()?, found), run.resource(resource)))
        }));
    }
    // Those with something to say lead, as the deleted volume does before the other deletions.
    said.sort_by_key(|(said, _)| said.is_empty());
    lines(label, said)
}

fn speaks_for_itself(resource: &Resource, report: &Report) -> bool {
    let application = resource.application_index.map(|index| &report.applications[index]);
    let has_its_reason = application.is_some_and(|it| it.sync == Some(SyncStatus::Unknown) && it.message.is_some());
    !resource.is_untouched() && !has_its_reason && resource.renamed_to.is_none()
}

fn unknown_groups(runs: &[Namer]) -> Vec<Item> {
    let findings = runs.iter().flat_map(|run| run.report.findings().iter().map(move |finding| (run, finding)));
    let said = findings.filter_map(|(run, finding)| {
        let is_an_error = run.report.errors.iter().any(|error| error.to_string() == finding.message);
        let name = match finding.code {
            Code::ApplicationUnknown => finding.subject.name(run.report),
            Code::RenderFailed => "manifests".to_owned(),
            _ => return None,
        };
        (!is_an_error).then(|| (prose(&finding.message), run.plain(name)))
    });
    lines("❓ **Unknown**", said.collect())
}

fn lines(label: &str, said: Vec<(String, Named)>) -> Vec<Item> {
    let line = |(said, all): (String, Vec<Named>)| {
        let colon = if said.is_empty() { "" } else { ": " };
        Item::line(format!("{label}: {}{colon}{said}", names(&all)))
    };
    grouped(said.into_iter()).into_iter().map(line).collect()
}
