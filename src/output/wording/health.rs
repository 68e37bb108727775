//! What is said about the health of a resource, and of the whole.

use std::collections::BTreeSet;

use anstyle::Style;

use crate::health::{Cause, Health, Status};
use crate::object::words;
use crate::output::Cell;
use crate::output::style::{BAD, FAINT, NOTABLE, UNCERTAIN, of_health};
use crate::report::{ProblemState, Report, Resource};

pub const UNCHECKED: &str = "not checked: only Argo CD has a health check for this kind";

/// The word for the health of the whole.
pub fn overall(status: Status, report: &Report) -> &'static str {
    if status == Status::Healthy && report.lacks_health_check() { "Healthy as far as checked" } else { status.as_str() }
}

pub fn status_cell(health: Option<&Health>) -> Cell {
    match health {
        Some(health) if health.ignored => Cell::new(FAINT, format!("{} (ignored)", health.status)),
        Some(health) => Cell::new(of_health(health.status), health.status),
        None => Cell::new(FAINT, "-"),
    }
}

pub fn describe(cause: &Cause) -> String {
    let others = if cause.others == 0 || cause.through.is_some() {
        String::new()
    } else {
        format!(" and {} more", cause.others)
    };
    format!("{} {}{others}: {}: {}", cause.object.kind, cause.object.name, cause.reason, cause.message)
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

pub fn overall_style(status: Status, report: &Report) -> Style {
    if status == Status::Healthy && report.lacks_health_check() { UNCERTAIN } else { of_health(status) }
}

/// Why a live object has no health, unless its kind simply has none.
pub fn why_none(resource: &Resource, report: &Report) -> Option<Cell> {
    let without_check = report.kinds_without_check.as_deref().unwrap_or_default();
    match resource.known_health() {
        None if resource.health_unchecked => Some(Cell::new(UNCERTAIN, UNCHECKED)),
        None if without_check.binary_search(&resource.id.group_kind()).is_err() => {
            Some(Cell::plain("its script returned no status"))
        }
        _ => None,
    }
}

pub fn kinds_without_check(report: &Report) -> Option<String> {
    // Those that Argo CD does check have a warning instead.
    let unchecked = report.resources.iter().filter(|resource| resource.health_unchecked);
    let unchecked: BTreeSet<_> = unchecked.map(|resource| resource.id.group_kind()).collect();
    let kinds = report.kinds_without_check.iter().flatten().filter(|kind| !unchecked.contains(kind));
    let kinds: Vec<_> = kinds.map(ToString::to_string).collect();
    (!kinds.is_empty()).then(|| format!("No health check, so they do not affect the result: {}", kinds.join(", ")))
}

pub fn problem_style(state: ProblemState) -> Style {
    match state {
        ProblemState::Failed | ProblemState::Degraded | ProblemState::Stuck => BAD,
        ProblemState::Unknown => UNCERTAIN,
        ProblemState::Missing | ProblemState::Progressing | ProblemState::OutOfSync => NOTABLE,
    }
}
