//! `health`: each live object that has a health, with the reason. `status` shares its rows and its last lines.

use std::collections::BTreeSet;

use crate::health::{Cause, Health, Status};
use crate::object::words;
use crate::output::style::{BAD, FAINT, PLAIN, STRONG, UNCERTAIN, of_health};
use crate::output::{Cell, Page};
use crate::report::Report;

pub type Row = Vec<Cell>;

pub const UNCHECKED: &str = "not checked: only Argo CD has a health check for this kind";

pub fn health(report: &Report, page: &mut Page) {
    let unchecked = report.kinds_without_check.as_deref().unwrap_or_default();
    let mut rows = Vec::new();
    for (index, resource) in report.resources.iter().enumerate() {
        let health = resource.known_health();
        let notes = match health {
            None if resource.health_unchecked => vec![Cell::new(UNCERTAIN, UNCHECKED)],
            None if unchecked.binary_search(&resource.id.group_kind()).is_err() => {
                vec![Cell::plain("its script returned no status")]
            }
            _ => reasons(health, page.verbose),
        };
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
    let is_doubtful = status == Status::Healthy && report.lacks_health_check();
    let style = if is_doubtful { UNCERTAIN } else { of_health(status) };
    page.line(0, Cell::new(style.bold(), overall(status, report)).then(PLAIN, format!(": {}", counts(report))));
}

/// The word for the health of the whole.
pub fn overall(status: Status, report: &Report) -> &'static str {
    if status == Status::Healthy && report.lacks_health_check() { "Healthy as far as checked" } else { status.as_str() }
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

pub fn status_cell(health: Option<&Health>) -> Cell {
    match health {
        Some(health) if health.ignored => Cell::new(FAINT, format!("{} (ignored)", health.status)),
        Some(health) => Cell::new(of_health(health.status), health.status),
        None => Cell::new(FAINT, "-"),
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

fn describe(cause: &Cause) -> String {
    let others = if cause.others == 0 || cause.through.is_some() {
        String::new()
    } else {
        format!(" and {} more", cause.others)
    };
    format!("{} {}{others}: {}: {}", cause.object.kind, cause.object.name, cause.reason, cause.message)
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
    // Those that Argo CD does check have a warning instead.
    let unchecked = report.resources.iter().filter(|resource| resource.health_unchecked);
    let unchecked: BTreeSet<_> = unchecked.map(|resource| resource.id.group_kind()).collect();
    let kinds = report.kinds_without_check.iter().flatten().filter(|kind| !unchecked.contains(kind));
    let kinds: Vec<_> = kinds.map(ToString::to_string).collect();
    if !kinds.is_empty() {
        page.line(0, Cell::new(FAINT, format!("No health check, so they count for nothing: {}", kinds.join(", "))));
    }
}

/// `1 Degraded, 2 Progressing, 40 Healthy, 7 not counted`
pub fn counts(report: &Report) -> String {
    let phrase = |status: Option<Status>| {
        let number = report.resources.iter().filter(|it| it.counted_health() == status && !it.health_unchecked).count();
        // The roll-up leaves out what is Missing, and a child Application that is Unknown.
        let remark = if status > report.health { " (not counted)" } else { "" };
        (number > 0).then(|| format!("{number} {}{remark}", status.map_or("not counted", Status::as_str)))
    };
    let mut phrases: Vec<_> = Status::ALL.into_iter().rev().map(Some).chain([None]).filter_map(phrase).collect();
    let unchecked = report.resources.iter().filter(|resource| resource.health_unchecked).count();
    phrases.extend((unchecked > 0).then(|| format!("{unchecked} not checked")));
    if phrases.is_empty() { words::count(0, "resource") } else { phrases.join(", ") }
}
