//! `stage`: the graph of each project's Stages, and then the reasons for each.

mod graph;
mod mermaid;

pub use mermaid::mermaid;

use crate::object::words;
use crate::output::stage_graph::Graph;
use crate::output::style::{FAINT, PLAIN, STRONG};
use crate::output::wording::stage::{counts, freight_cells, health_cell, notes};
use crate::output::{Cell, Page};
use crate::report::Report;
use crate::report::stage::StageReport;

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
    page.gap();
    page.line(0, Cell::new(STRONG, stage.title()).then(PLAIN, ": ").join(health_cell(stage)));
    for note in notes(stage) {
        page.message(INDENT, Cell::new(note.style, note.label).padded(LABEL).join(note.lead), &note.message);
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
