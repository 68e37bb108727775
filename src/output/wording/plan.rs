//! What is said about the waves and steps of a sync.

use anstyle::Style;
use rustc_hash::FxHashMap;

use crate::object::Action;
use crate::output::Cell;
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, UNCERTAIN};
use crate::report::Report;
use crate::report::plan::{Forecast, Outcome, PostSync, Step, Wait, Wave};

/// Empty for a wave that the sync gets through.
pub fn state(wave: &Wave) -> &'static str {
    match wave.outcome {
        Outcome::NotReached => "not reached",
        Outcome::Passes | Outcome::RollsOut => "",
        Outcome::Waits => "the sync waits here",
        Outcome::Unknown => "unknown",
        Outcome::Fails => "the sync fails here",
    }
}

pub fn is_noteworthy(step: &Step) -> bool {
    step.action != Action::None || step.waits_for.is_some() || step.rejected.is_some() || !step.notes.is_empty()
}

/// Its action, its resource, what it waits for, and its notes.
pub fn cells(step: &Step) -> [Cell; 4] {
    let action = match step.action {
        Action::None => Cell::new(FAINT, "= unchanged"),
        Action::Create => Cell::new(GOOD, "+ create"),
        Action::Update => Cell::new(NOTABLE, "~ update"),
        Action::Prune => Cell::new(BAD, "- prune"),
        Action::Hook => Cell::plain("> hook"),
    };
    let wait = step.waits_for.map_or("", |wait| match wait {
        Wait::Confirmation => "waits for approval",
        Wait::Deletion => "waits until deleted",
        Wait::Completion => "waits until complete",
        Wait::Health => "waits until Healthy",
    });
    [action, Cell::plain(&step.title), Cell::plain(wait), Cell::new(FAINT, step.notes.join("; "))]
}

pub fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::NotReached => FAINT,
        Outcome::Passes | Outcome::RollsOut => GOOD,
        Outcome::Waits => NOTABLE,
        Outcome::Unknown => UNCERTAIN,
        Outcome::Fails => BAD,
    }
}

pub fn post_sync(sync: &Forecast) -> Option<String> {
    let hooks = match sync.post_sync {
        PostSync::None => return None,
        PostSync::Runs => "would run",
        PostSync::AfterRollout => "would run once the waves before them are Healthy",
        PostSync::HeldBack => "are held back",
        PostSync::Never => "would not run",
        PostSync::Unknown => "may or may not run",
    };
    Some(format!("PostSync hooks {hooks}"))
}

/// Where the dump shows a sync to wait or to have failed, by the name of its Application.
pub fn last_syncs(report: &Report) -> FxHashMap<&String, &String> {
    let links = report.problems.iter().flatten().flat_map(|problem| &problem.chain).filter(|link| link.slot.is_some());
    links.map(|link| (&link.id.name, &link.message)).collect()
}
