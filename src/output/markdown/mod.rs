//! A report as one comment for GitHub or GitLab: the verdict, then the risks, then the folded changes.

mod changes;
mod escape;
mod fit;
mod risks;

use self::escape::{code, fenced, prose};
use self::fit::{Item, Section};
use super::summary;
use crate::health::Status;
use crate::object::{Code, SyncStatus};
use crate::report::stage::StageHealth;
use crate::report::{Condition, Finding, MaskedReport, Part, ProblemState, Report};

/// Under GitHub's limit of 65,536 characters, with room for a workflow's own lines.
pub const DEFAULT_MAX_BYTES: usize = 60_000;
/// More changes than fit on a screen are folded as a whole.
const MOST_UNFOLDED: usize = 25;

/// `text` is the command's own view, for commands that say more than what a sync would change.
pub fn markdown(report: &MaskedReport, text: Option<&str>, max_bytes: usize) -> String {
    let warnings =
        report.warnings.iter().map(|warning| Item::line(format!("{}: {}", code(warning.code), prose(warning))));
    let current = changes::items(report, Part::Current);
    let section_of_changes = if current.len() > MOST_UNFOLDED { Section::folded } else { Section::open };
    let sections = [
        Section::open("Risks", "risk", risks::items(report)),
        Section::open("Details", "part", text.map(details).unwrap_or_default()),
        section_of_changes("Changes", "change", current),
        Section::folded("Warnings", "warning", warnings.collect()),
        Section::folded("Older drift, not from this change", "older difference", changes::items(report, Part::Older)),
        Section::folded("Hand edits that a sync leaves alone", "hand edit", changes::hand_edits(report)),
        Section::folded("Differences that a rule hid", "ignored difference", changes::ignored(report)),
    ];
    let gate = report.gate().map(|gate| format!("\n**{}**\n", prose(gate))).unwrap_or_default();
    fit::fit(&headline(report), &gate, &sections, max_bytes)
}

fn headline(report: &Report) -> String {
    let sync = report.sync.map(|sync| format!("{}: {}", summary::verdict(report, sync), summary::counts(report)));
    let stages = report.worst_stage();
    let healths =
        [report.health.map(|health| format!("Health: {health}")), stages.map(|health| format!("Stages: {health}"))];
    let problem = report.open_problems().find(|problem| problem.is_finding);
    let worst = problem.map(|problem| format!("Worst problem: {}", problem.state));
    let parts: Vec<_> = sync.into_iter().chain(healths.into_iter().flatten()).chain(worst).collect();
    let fails = |finding: &Finding| finding.meets.contains(&Condition::Rejected) || finding.code == Code::SyncFails;
    let mark = match (report.gate(), report.sync, report.health) {
        (Some(gate), ..) if gate.passed => "✅",
        (Some(_), ..) | (_, _, Some(Status::Degraded)) => "❌",
        _ if report.findings().iter().any(fails) || stages == Some(StageHealth::Unhealthy) => "❌",
        _ if problem.is_some_and(|problem| problem.state >= ProblemState::Stuck) => "❌",
        _ if stages == Some(StageHealth::Unknown) => "❓",
        (_, Some(SyncStatus::Unknown), _) | (_, _, Some(Status::Unknown)) => "❓",
        _ if stages == Some(StageHealth::Progressing) || problem.is_some() => "🔶",
        (_, None, None) if stages.is_some() => "✅",
        (_, Some(SyncStatus::Synced), None | Some(Status::Healthy)) | (_, None, Some(Status::Healthy)) => "✅",
        _ => "🔶",
    };
    format!("### {mark} {}\n", if parts.is_empty() { "driftcheck".to_owned() } else { parts.join(". ") })
}

/// In blocks, so that a long view can be cut.
fn details(text: &str) -> Vec<Item> {
    const LINES: usize = 100;
    text.lines().collect::<Vec<_>>().chunks(LINES).map(|lines| Item::block(fenced("text", lines), None)).collect()
}
