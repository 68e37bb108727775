//! What is said about a Kargo Stage and its Freight.

use std::collections::BTreeMap;

use anstyle::Style;

use super::Note;
use crate::output::Cell;
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, PLAIN, STRONG, UNCERTAIN};
use crate::report::stage::{Availability, Basis, Observed, StageFinding, StageHealth, StageReport, Verification};

/// The reasons for its health, its verification and its Promotions. A note with no label continues the one before it.
pub fn notes(stage: &StageReport) -> Vec<Note> {
    let more = |lead| Note::new(PLAIN, "", "").after(lead);
    let mut notes = Vec::new();
    for finding in &stage.findings {
        let health = finding.health.map_or_else(|| "no health".to_owned(), |health| health.to_string());
        notes.push(Note::new(style(finding.health), health, &finding.message));
        notes.push(more(Cell::new(FAINT, grounds(finding))));
    }
    if let Some(stall) = &stage.stall {
        notes.push(Note::new(NOTABLE, "stalled", stall.message));
        notes.push(more(Cell::plain(stall.retry)));
        notes.push(more(Cell::plain("to end the wait: ").then(STRONG, &stall.command)));
    }
    if stage.verification != Verification::None {
        let state = verification_cell(stage).then(PLAIN, ": ");
        notes.push(Note::new(FAINT, "verification", &stage.verification_message).after(state));
    }
    // A finding tells of any other Promotion, with its step.
    if let Some(promotion) = stage.promotion.as_ref().filter(|it| !it.message.is_empty() && it.phase == "Pending") {
        notes.push(Note::new(NOTABLE, "promotion", format!("{} is Pending: {}", promotion.name, promotion.message)));
    } else if let Some(step) =
        stage.promotion.as_ref().and_then(|it| it.step.as_ref()).filter(|it| !it.message.is_empty())
    {
        notes.push(Note::new(NOTABLE, "promotion", &step.message).after(Cell::plain(format!("{step}: "))));
    }
    for next in &stage.next_promotions {
        notes.push(Note::new(GOOD, "next", &next.reason).after(Cell::new(STRONG, &next.freight).then(PLAIN, ", ")));
    }
    notes.extend(stage.not_promoted.iter().map(|why| Note::new(FAINT, "not promoted", why)));
    notes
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

pub fn freight_cells(freight: &Availability, stage: &StageReport) -> [Cell; 3] {
    let alias = if freight.alias.is_empty() { String::new() } else { format!(" ({})", freight.alias) };
    let state = if freight.available { Cell::new(GOOD, "available") } else { Cell::new(NOTABLE, "not available") };
    let is_next = stage.next_promotions.iter().any(|next| next.freight == freight.name);
    let roles = [(freight.current, ", current"), (is_next, ", next"), (freight.is_newest, ", newest")];
    let state = state.then(STRONG, roles.iter().filter(|(has, _)| *has).map(|(_, role)| *role).collect::<String>());
    [Cell::plain(&freight.name).then(FAINT, alias), state, Cell::plain(&freight.reason)]
}

pub fn health_cell(stage: &StageReport) -> Cell {
    let own = stage.health.map_or_else(|| "no health".to_owned(), |health| health.to_string());
    let differing = stage.reported.as_ref().filter(|reported| **reported != own);
    let reported = differing.map(|reported| format!(" (Kargo reported {reported})")).unwrap_or_default();
    Cell::new(style(stage.health), own).then(FAINT, reported)
}

pub fn verification_cell(stage: &StageReport) -> Cell {
    match stage.verification {
        Verification::None => Cell::default(),
        Verification::WaitingForHealth => Cell::new(NOTABLE, "waiting for health"),
        Verification::Running => Cell::new(NOTABLE, "running"),
        Verification::Verified => Cell::new(GOOD, "verified"),
        Verification::Failed => Cell::new(BAD, "failed"),
    }
}

pub fn style(health: Option<StageHealth>) -> Style {
    match health {
        None => FAINT,
        Some(StageHealth::Healthy) => GOOD,
        Some(StageHealth::Progressing) => NOTABLE,
        Some(StageHealth::Unknown) => UNCERTAIN,
        Some(StageHealth::Unhealthy) => BAD,
    }
}

/// `1 Unhealthy, 2 Healthy, 1 without health`
pub fn counts(stages: &[StageReport]) -> String {
    let mut counts = BTreeMap::new();
    stages.iter().for_each(|stage| *counts.entry(stage.health).or_insert(0) += 1);
    let counts = counts.into_iter().rev().map(|(health, count): (_, usize)| match health {
        Some(health) => format!("{count} {health}"),
        None => format!("{count} without health"),
    });
    counts.collect::<Vec<_>>().join(", ")
}
