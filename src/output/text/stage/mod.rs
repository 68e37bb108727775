//! `stage`: the graph of each project's Stages, and then the reasons for each.

mod graph;
mod mermaid;

use std::collections::BTreeMap;

use anstyle::Style;
use graph::Graph;
pub use mermaid::mermaid;

use crate::object::words;
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, PLAIN, STRONG, UNCERTAIN};
use crate::output::{Cell, Page};
use crate::report::Report;
use crate::report::stage::{Availability, Basis, Observed, StageFinding, StageHealth, StageReport, Verification};

const INDENT: usize = 2;
/// The width of `verification`, the longest label.
const LABEL: usize = 12;

pub fn stages(report: &Report, page: &mut Page) {
    super::settings(report, page);
    let all = report.stages.as_deref().unwrap_or_default();
    for (project, graph) in Graph::of_each_project(all) {
        page.gap();
        page.line(0, Cell::new(STRONG.underline(), format!("Project {project}")));
        let lines = graph.lines();
        graph.draw(&lines, page);
        lines.iter().filter_map(|line| graph.stage_of(line)).for_each(|stage| details(stage, page));
    }
    super::problems::problems(report, page, |problem| !problem.is_of_stage());
    page.gap();
    page.line(0, Cell::new(STRONG, words::count(all.len(), "Stage")).then(PLAIN, format!(": {}", counts(all))));
}

/// One row for each Stage, for the view of another command. Nothing where there are none.
pub fn stage_table(report: &Report, page: &mut Page) {
    let Some(stages) = &report.stages else { return };
    let row = |stage: &StageReport| {
        let worst = stage.findings.iter().find(|finding| finding.health == stage.health);
        let reason = stage.stall.as_ref().map(|_| "waiting for Kargo's next check");
        let reason = reason.or(worst.and_then(|finding| finding.message.lines().next())).unwrap_or_default();
        let sync = worst.and_then(|finding| finding.application.as_ref()?.sync.as_ref());
        let sync = Cell::plain(sync.map_or("", |sync| &sync.status));
        vec![Cell::plain(format!("{}/{}", stage.namespace, stage.name)), sync, health_cell(stage), Cell::plain(reason)]
    };
    page.gap();
    page.table(
        0,
        [heading(&["STAGE", "SYNC", "HEALTH", "REASON"])].into_iter().chain(stages.iter().map(row)).collect(),
    );
    page.gap();
}

fn heading(titles: &[&str]) -> Vec<Cell> {
    titles.iter().map(|title| Cell::new(FAINT, title)).collect()
}

fn details(stage: &StageReport, page: &mut Page) {
    let label = |style, text: &str| Cell::new(style, text).padded(LABEL);
    page.gap();
    page.line(0, Cell::new(STRONG, stage.title()).then(PLAIN, ": ").join(health_cell(stage)));
    for finding in &stage.findings {
        let health = finding.health.map_or_else(|| "no health".to_owned(), |health| health.to_string());
        page.message(INDENT, label(style(finding.health), &health), &finding.message);
        page.line(INDENT, label(PLAIN, "").then(FAINT, grounds(finding)));
    }
    if let Some(stall) = &stage.stall {
        page.line(INDENT, label(NOTABLE, "stalled").then(PLAIN, stall.message));
        page.line(INDENT, label(PLAIN, "").then(PLAIN, stall.retry));
        page.line(INDENT, label(PLAIN, "").then(PLAIN, "to end the wait: ").then(STRONG, &stall.command));
    }
    if stage.verification != Verification::None {
        let state = label(FAINT, "verification").join(verification_cell(stage)).then(PLAIN, ": ");
        page.message(INDENT, state, &stage.verification_message);
    }
    // A finding tells of any other Promotion, with its step.
    if let Some(promotion) = stage.promotion.as_ref().filter(|it| !it.message.is_empty() && it.phase == "Pending") {
        page.message(
            INDENT,
            label(NOTABLE, "promotion"),
            &format!("{} is Pending: {}", promotion.name, promotion.message),
        );
    } else if let Some(step) =
        stage.promotion.as_ref().and_then(|it| it.step.as_ref()).filter(|it| !it.message.is_empty())
    {
        page.message(INDENT, label(NOTABLE, "promotion").then(PLAIN, format!("{step}: ")), &step.message);
    }
    for next in &stage.next_promotions {
        page.message(INDENT, label(GOOD, "next").then(STRONG, &next.freight).then(PLAIN, ", "), &next.reason);
    }
    if let Some(why) = &stage.not_promoted {
        page.message(INDENT, label(FAINT, "not promoted"), why);
    }
    freight_table(stage, page);
}

fn freight_table(stage: &StageReport, page: &mut Page) {
    let shown: Vec<_> = stage.freight.iter().filter(|freight| page.verbose || freight.is_notable).collect();
    let mut rows = Vec::new();
    for freight in &shown {
        let title = Cell::new(FAINT, format!("{:LABEL$}", if rows.is_empty() { "freight" } else { "" }));
        rows.push([title].into_iter().chain(freight_cells(freight, stage)).collect());
        let artifact = |line| vec![Cell::default(), Cell::default(), Cell::default(), Cell::new(FAINT, line)];
        rows.extend(freight.artifacts.described().map(artifact));
    }
    page.table(INDENT, rows);
    if stage.freight_count > shown.len() {
        let rest = format!("and {} more; -v shows all", stage.freight_count - shown.len());
        page.line(INDENT, Cell::default().padded(LABEL).then(FAINT, rest));
    }
}

/// `rule wrong-revision; the Application is Healthy (computed) and Synced (computed)`
fn grounds(finding: &StageFinding) -> String {
    let described = |observed: &Observed| {
        format!("{} ({})", observed.status, if observed.source == Basis::Computed { "computed" } else { "dumped" })
    };
    let observed = finding.application.iter().flat_map(|application| [&application.health, &application.sync]);
    let observed: Vec<_> = observed.flatten().map(described).collect();
    let application =
        if observed.is_empty() { String::new() } else { format!("; the Application is {}", observed.join(" and ")) };
    format!("rule {}{application}", finding.rule)
}

fn freight_cells(freight: &Availability, stage: &StageReport) -> [Cell; 3] {
    let alias = if freight.alias.is_empty() { String::new() } else { format!(" ({})", freight.alias) };
    let state = if freight.available { Cell::new(GOOD, "available") } else { Cell::new(NOTABLE, "not available") };
    let is_next = stage.next_promotions.iter().any(|next| next.freight == freight.name);
    let roles = [(freight.current, ", current"), (is_next, ", next"), (freight.is_newest, ", newest")];
    let state = state.then(STRONG, roles.iter().filter(|(has, _)| *has).map(|(_, role)| *role).collect::<String>());
    [Cell::plain(&freight.name).then(FAINT, alias), state, Cell::plain(&freight.reason)]
}

fn health_cell(stage: &StageReport) -> Cell {
    let own = stage.health.map_or_else(|| "no health".to_owned(), |health| health.to_string());
    let differing = stage.reported.as_ref().filter(|reported| **reported != own);
    let reported = differing.map(|reported| format!(" (Kargo reported {reported})")).unwrap_or_default();
    Cell::new(style(stage.health), own).then(FAINT, reported)
}

fn verification_cell(stage: &StageReport) -> Cell {
    match stage.verification {
        Verification::None => Cell::default(),
        Verification::WaitingForHealth => Cell::new(NOTABLE, "waiting for health"),
        Verification::Running => Cell::new(NOTABLE, "running"),
        Verification::Verified => Cell::new(GOOD, "verified"),
        Verification::Failed => Cell::new(BAD, "failed"),
    }
}

fn style(health: Option<StageHealth>) -> Style {
    match health {
        None => FAINT,
        Some(StageHealth::Healthy) => GOOD,
        Some(StageHealth::Progressing) => NOTABLE,
        Some(StageHealth::Unknown) => UNCERTAIN,
        Some(StageHealth::Unhealthy) => BAD,
    }
}

/// `1 Unhealthy, 2 Healthy, 1 without health`
fn counts(stages: &[StageReport]) -> String {
    let mut counts = BTreeMap::new();
    stages.iter().for_each(|stage| *counts.entry(stage.health).or_insert(0) += 1);
    let counts = counts.into_iter().rev().map(|(health, count): (_, usize)| match health {
        Some(health) => format!("{count} {health}"),
        None => format!("{count} without health"),
    });
    counts.collect::<Vec<_>>().join(", ")
}
