//! `health`: each live object that has a health, with the reason. `status` shares its rows and its last lines.

use crate::health::{Health, Status};
use crate::output::style::{BAD, FAINT, PLAIN, STRONG};
use crate::output::wording::health::{
    counts, describe, kinds_without_check, overall, overall_style, status_cell, why_none,
};
use crate::output::{Cell, Page};
use crate::report::Report;

pub type Row = Vec<Cell>;

pub fn health(report: &Report, page: &mut Page) {
    let mut rows = Vec::new();
    for (index, resource) in report.resources.iter().enumerate() {
        let health = resource.known_health();
        let notes = why_none(resource, report).map_or_else(|| reasons(health, page.verbose), |why| vec![why]);
        if health.is_some() || !notes.is_empty() || page.verbose {
            rows.extend(with_notes(vec![name(report, index), status_cell(health)], Cell::default(), notes));
        }
    }
    table(&["RESOURCE", "HEALTH", "REASON"], rows, page);
    unchecked_kinds(report, page);
    match report.health {
        Some(status) => last_line(status, report, page),
        None => page.line(0, Cell::plain(format!("No health: {}", counts(report)))),
    }
}

/// `Degraded: 1 Degraded, 40 Healthy`
pub fn last_line(status: Status, report: &Report, page: &mut Page) {
    let style = overall_style(status, report);
    page.line(0, Cell::new(style.bold(), overall(status, report)).then(PLAIN, format!(": {}", counts(report))));
}

/// With its file where the name alone would not tell it from its neighbour, as among a script's sample inputs.
fn name(report: &Report, index: usize) -> Cell {
    let resource = &report.resources[index];
    let is_namesake = |other: Option<usize>| report.resources.get(other?).filter(|other| other.id == resource.id);
    let is_ambiguous = is_namesake(index.checked_sub(1)).or(is_namesake(Some(index + 1))).is_some();
    match resource.source.as_ref().filter(|_| is_ambiguous || resource.id.name.is_empty()) {
        Some(source) => Cell::plain(resource).then(FAINT, format!(" ({source})")),
        None => Cell::plain(resource),
    }
}

pub fn table(headings: &[&str], mut rows: Vec<Row>, page: &mut Page) {
    if !rows.is_empty() {
        rows.insert(0, headings.iter().map(|heading| Cell::new(STRONG, heading)).collect());
        page.table(0, rows);
        page.gap();
    }
}

/// `cells` with the first note in a last column, and a row that starts with `margin` for each further note.
pub fn with_notes(mut cells: Row, margin: Cell, notes: Vec<Cell>) -> Vec<Row> {
    let mut blank = vec![Cell::default(); cells.len()];
    blank[0] = margin;
    let mut notes = notes.into_iter();
    cells.extend(notes.next());
    [cells].into_iter().chain(notes.map(|note| [blank.clone(), vec![note]].concat())).collect()
}

pub fn reasons(health: Option<&Health>, verbose: bool) -> Vec<Cell> {
    let Some(health) = health else { return Vec::new() };
    let causes =
        health.causes.iter().flat_map(|cause| lines(&describe(cause), verbose)).map(|line| Cell::new(BAD, line));
    let style = if health.status == Status::Healthy { FAINT } else { PLAIN };
    lines(&health.message, verbose).into_iter().map(|line| Cell::new(style, line)).chain(causes).collect()
}

/// Operators put whole stack traces into messages, so only `-v` shows all. Further lines stand behind a bar.
pub fn lines(message: &str, verbose: bool) -> Vec<String> {
    const LINES: usize = 4;
    const CHARACTERS: usize = 300;
    let cut = message.char_indices().nth(CHARACTERS).map(|(offset, _)| offset).into_iter();
    let cut = cut.chain(message.trim_end().match_indices('\n').nth(LINES - 1).map(|(offset, _)| offset)).min();
    let shown = cut.filter(|_| !verbose).map_or_else(|| message.to_owned(), |end| format!("{}…", &message[..end]));
    let barred =
        |(index, line): (usize, &str)| format!("{}{}", if index == 0 { "" } else { "│ " }, line.replace('\t', " "));
    shown.trim_end().lines().enumerate().map(barred).collect()
}

pub fn unchecked_kinds(report: &Report, page: &mut Page) {
    kinds_without_check(report).into_iter().for_each(|sentence| page.line(0, Cell::new(FAINT, sentence)));
}
