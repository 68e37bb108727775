//! `plan`: each sync wave by wave, and how far it would get.

use anstyle::Style;
use rustc_hash::FxHashMap;

use crate::object::{Action, words};
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, PLAIN, STRONG, UNCERTAIN};
use crate::output::{Cell, Page};
use crate::report::plan::{Forecast, Outcome, PostSync, Step, Wait, Wave};
use crate::report::{Problem, Report};

const INDENT: usize = 2;

pub fn plan(report: &Report, page: &mut Page) {
    super::problems::problems(report, page, Problem::stops_a_sync);
    super::settings(report, page);
    let links = report.problems.iter().flatten().flat_map(|problem| &problem.chain).filter(|link| link.slot.is_some());
    let last_syncs: FxHashMap<_, _> = links.map(|link| (&link.id.name, &link.message)).collect();
    let mut steps = report.plan.as_deref().unwrap_or_default();
    for sync in report.syncs.iter().flatten() {
        page.gap();
        if let Some(application) = &sync.application {
            page.line(0, Cell::new(STRONG.underline(), format!("{} {application}", sync.noun)));
        }
        for wave in &sync.waves {
            draw(wave, steps.split_off(..wave.steps).unwrap_or_default(), page);
        }
        page.gap();
        conclude(sync, page);
        if let Some(standing) = sync.application.as_ref().and_then(|name| last_syncs.get(name)) {
            page.line(0, Cell::new(BAD, format!("In the dump: {standing}; the cause is shown above")));
        }
    }
}

fn draw(wave: &Wave, steps: &[Step], page: &mut Page) {
    let state = match wave.outcome {
        Outcome::NotReached => "not reached",
        Outcome::Passes | Outcome::RollsOut => "",
        Outcome::Waits => "the sync waits here",
        Outcome::Unknown => "unknown",
        Outcome::Fails => "the sync fails here",
    };
    page.line(0, Cell::new(STRONG, wave.slot).padded(0).then(style(wave.outcome), state));
    let (shown, quiet): (Vec<_>, Vec<_>) = steps.iter().partition(|step| page.verbose || is_noteworthy(step));
    page.table(INDENT, shown.into_iter().map(row).collect());
    if !quiet.is_empty() {
        page.line(INDENT, Cell::new(FAINT, format!("= {}", words::count(quiet.len(), "unchanged resource"))));
    }
    for step in steps {
        let lead = || Cell::new(BAD.bold(), format!("! {} is rejected: ", step.title));
        step.rejected.iter().for_each(|why| page.message(INDENT, lead(), why));
    }
}

fn is_noteworthy(step: &Step) -> bool {
    step.action != Action::None || step.waits_for.is_some() || step.rejected.is_some() || !step.notes.is_empty()
}

fn row(step: &Step) -> Vec<Cell> {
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
    vec![action, Cell::plain(&step.title), Cell::plain(wait), Cell::new(FAINT, step.notes.join("; "))]
}

fn conclude(sync: &Forecast, page: &mut Page) {
    page.line(0, Cell::new(style(sync.outcome).bold(), sync.verdict()));
    // What a sync rolls out is in its waves already.
    if sync.outcome > Outcome::RollsOut {
        sync.reasons.iter().for_each(|reason| page.message(INDENT, Cell::default(), reason));
    }
    for what in sync.not_checked.iter().filter(|_| sync.outcome <= Outcome::RollsOut) {
        page.message(INDENT, Cell::new(FAINT, "not checked: "), what);
    }
    let hooks = match sync.post_sync {
        PostSync::None => return,
        PostSync::Runs => "would run",
        PostSync::AfterRollout => "would run once the waves before them are Healthy",
        PostSync::HeldBack => "are held back",
        PostSync::Never => "would not run",
        PostSync::Unknown => "may or may not run",
    };
    page.line(0, Cell::new(PLAIN, format!("PostSync hooks {hooks}")));
}

fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::NotReached => FAINT,
        Outcome::Passes | Outcome::RollsOut => GOOD,
        Outcome::Waits => NOTABLE,
        Outcome::Unknown => UNCERTAIN,
        Outcome::Fails => BAD,
    }
}
