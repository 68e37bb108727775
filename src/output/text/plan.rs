//! `plan`: each sync wave by wave, and how far it would get.

use crate::object::words;
use crate::output::style::{BAD, FAINT, STRONG};
use crate::output::wording::plan::{cells, is_noteworthy, last_syncs, post_sync, state, style};
use crate::output::{Cell, Page};
use crate::report::plan::{Forecast, Outcome, Step, Wave};
use crate::report::{Problem, Report};

const INDENT: usize = 2;

pub fn plan(report: &Report, page: &mut Page) {
    super::problems::problems(report, page, Problem::stops_a_sync);
    super::settings(report, page);
    let last_syncs = last_syncs(report);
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
    page.line(0, Cell::new(STRONG, wave.slot).padded(0).then(style(wave.outcome), state(wave)));
    let (shown, quiet): (Vec<_>, Vec<_>) = steps.iter().partition(|step| page.verbose || is_noteworthy(step));
    page.table(INDENT, shown.into_iter().map(|step| cells(step).into()).collect());
    if !quiet.is_empty() {
        page.line(INDENT, Cell::new(FAINT, format!("= {}", words::count(quiet.len(), "unchanged resource"))));
    }
    for step in steps {
        let lead = || Cell::new(BAD.bold(), format!("! {} is rejected: ", step.title));
        step.rejected.iter().for_each(|why| page.message(INDENT, lead(), why));
    }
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
    post_sync(sync).into_iter().for_each(|sentence| page.line(0, Cell::plain(sentence)));
}
