//! The runs of a check as one comment for GitHub or GitLab: what to do, then the risks, then the folded changes.

mod changes;
mod diff;
mod escape;
mod fit;
mod names;
mod risks;

use self::escape::{cell, code, fenced, prose};
use self::fit::{Item, Section};
use self::names::Namer;
use super::advice::Advice;
use super::summary;
use crate::object::words;
use crate::report::{Gate, MaskedReport, Part, Report};

/// Under GitHub's limit of 65,536 characters, with room for a workflow's own lines.
pub const DEFAULT_MAX_BYTES: usize = 60_000;
/// More changes than fit on a screen are folded as a whole.
const MOST_UNFOLDED: usize = 25;

/// `text` is the command's own view, for commands that say more than what a sync would change.
pub fn markdown(reports: &[MaskedReport], text: &str, max_bytes: usize) -> String {
    let reports: Vec<&Report> = reports.iter().map(|report| &**report).collect();
    let runs: Vec<_> = reports.iter().map(|report| Namer::new(report)).collect();
    let is_no_risk = |found| risks::WARNINGS.iter().all(|(risk, _)| *risk != found);
    let current = changes::items(&runs, Part::Current);
    let section_of_changes = if current.len() > MOST_UNFOLDED { Section::folded } else { Section::open };
    let sections = [
        Section::open("Errors", "error", risks::errors(&runs)),
        Section::open("Risks", "risk", risks::items(&runs)),
        Section::open("Details", "part", details(text)),
        section_of_changes("Changes", "change", current),
        Section::paragraph("note", risks::untouched(&runs)),
        Section::folded("Warnings", "warning", risks::warnings(&runs, &is_no_risk, &|found| code(found))),
        Section::folded("Older drift, not from this change", "older difference", changes::items(&runs, Part::Older)),
        Section::folded("Hand edits that a sync leaves alone", "hand edit", changes::hand_edits(&runs)),
        Section::folded("Made by hand", "object", changes::hand_made(&runs)),
        Section::folded("Differences that a rule hid", "ignored difference", changes::ignored(&runs)),
    ];
    let advice = reports.iter().map(|report| Advice::of(report)).max().unwrap_or(Advice::Nothing);
    let is_review = reports.iter().any(|report| report.has_base || report.is_comparison);
    let headline = format!("### {} {}\n", advice.mark(), advice.heading(is_review));
    fit::fit(&headline, &(overview(&reports) + &gate(&reports, advice)), &sections, max_bytes)
}

/// A row for each environment, or one line where there are none.
fn overview(reports: &[&Report]) -> String {
    if reports.iter().all(|report| report.environment.name.is_none()) {
        let line = |report: &&Report| Some(format!("\n{}\n", prose(report.environment.prefixed(counts(report)?))));
        return reports.iter().filter_map(line).collect();
    }
    let row = |report: &&Report| {
        let (advice, counts) = (Advice::of(report), counts(report).unwrap_or_default());
        let age = report.snapshot.map_or("none".to_owned(), summary::age);
        format!(
            "| {} | {} {} | {} | {age} |\n",
            cell(&report.environment),
            advice.mark(),
            advice.verdict(),
            cell(counts)
        )
    };
    format!(
        "\n| Environment | Verdict | Resources | Snapshot |\n|---|---|---|---|\n{}",
        reports.iter().map(row).collect::<String>()
    )
}

/// `None` for a run that judged nothing.
fn counts(report: &Report) -> Option<String> {
    // Of a change, "OutOfSync" would only say that it is not merged yet.
    let word = |sync| if report.has_base { String::new() } else { format!("{}: ", summary::verdict(report, sync)) };
    let parts = [
        report.sync.filter(|_| !summary::has_judged_nothing(report)).map(|sync| word(sync) + &summary::counts(report)),
        report.health.map(|health| format!("Health: {health}")),
        report.worst_stage().map(|health| format!("Stages: {health}")),
        report.open_problems().find(|it| it.is_finding).map(|problem| format!("Worst problem: {}", problem.state)),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(". ")).filter(|counts| !counts.is_empty())
}

fn gate(reports: &[&Report], advice: Advice) -> String {
    match Gate::of_all(reports) {
        Some(gate) if !gate.passed => {
            let subjects = |subjects: &[String]| words::some_of(&subjects.iter().map(code).collect::<Vec<_>>());
            let reasons: Vec<_> =
                gate.failures.iter().map(|it| format!("{} ({})", it.condition, subjects(&it.subjects))).collect();
            format!("\n**Gate failed**: {}\n", reasons.join("; "))
        }
        Some(gate) if advice != Advice::Failed => format!("\n{}\n", prose(gate)),
        _ => String::new(),
    }
}

/// In blocks, so that a long view can be cut.
fn details(text: &str) -> Vec<Item> {
    const LINES: usize = 100;
    text.lines().collect::<Vec<_>>().chunks(LINES).map(|lines| Item::block(fenced("text", lines), None)).collect()
}
