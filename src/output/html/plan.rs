//! Each sync as a timeline of its waves, which ends where the sync would stop.

use anstyle::Style;
use rustc_hash::FxHashSet;

use super::markup::Html;
use super::{Run, parts};
use crate::object::words;
use crate::output::style::{BAD, FAINT};
use crate::output::wording::{Note, plan as wording};
use crate::report::Subject;
use crate::report::plan::{Forecast, Outcome, Step, Wave};

/// So many syncs stand open, and so many steps of a wave.
const MOST_OPEN: usize = 10;

struct Timeline<'a> {
    run: &'a Run<'a>,
    index: usize,
    sync: &'a Forecast,
    steps: &'a [Step],
    /// How the dump shows its last sync to stand.
    standing: Option<&'a String>,
}

pub fn count(run: &Run) -> usize {
    run.report.syncs.iter().flatten().count()
}

pub fn status(outcome: Outcome) -> (Style, String) {
    let word = match outcome {
        Outcome::NotReached => "Nothing to run",
        Outcome::Passes => "Completes",
        Outcome::RollsOut => "Rolls out",
        Outcome::Waits => "Waits",
        Outcome::Unknown => "Unknown",
        Outcome::Fails => "Fails",
    };
    (wording::style(outcome), word.to_owned())
}

pub fn draw(runs: &[Run], html: &mut Html) {
    let mut all = Vec::new();
    for run in runs {
        let (mut rest, last_syncs) = (run.report.plan.as_deref().unwrap_or_default(), wording::last_syncs(run.report));
        for (index, sync) in run.report.syncs.iter().flatten().enumerate() {
            let steps = rest.split_off(..sync.waves.iter().map(|wave| wave.steps).sum::<usize>()).unwrap_or_default();
            let standing = sync.application.as_ref().and_then(|name| last_syncs.get(name).copied());
            all.push(Timeline { run, index, sync, steps, standing });
        }
    }
    let mut room = MOST_OPEN;
    parts::in_batches(&all, html, |timeline, html| {
        let is_open = room > 0 && (all.len() <= 3 || timeline.sync.outcome > Outcome::RollsOut);
        room -= usize::from(is_open);
        timeline.draw(is_open, html);
    });
}

impl Timeline<'_> {
    fn draw(&self, is_open: bool, html: &mut Html) {
        let sync = self.sync;
        html.tag("details", "card sync").flag("open", is_open).with(|html| {
            html.tag("summary", "").with(|html| {
                let (style, word) = status(sync.outcome);
                parts::badge(style, word, html);
                sync.application.iter().for_each(|name| html.tag("b", "").text(format_args!("{} {name}", sync.noun)));
                parts::environment(self.run.report, html);
                html.tag("span", "").text(sync.verdict());
            });
            html.tag("div", "body").id(self.run.anchors.get(Subject::Sync(self.index))).with(|html| {
                let mut steps = self.steps;
                html.tag("ol", "timeline").with(|html| {
                    for wave in &sync.waves {
                        self.wave(wave, steps.split_off(..wave.steps).unwrap_or_default(), html);
                    }
                });
                parts::notes(&self.notes(), html);
            });
        });
    }

    fn wave(&self, wave: &Wave, steps: &[Step], html: &mut Html) {
        let class = match wave.outcome {
            _ if self.sync.stops_at == Some(wave.slot) => "wave stop",
            Outcome::NotReached => "wave unreached",
            _ => "wave",
        };
        let (mut shown, quiet): (Vec<_>, Vec<_>) = steps.iter().partition(|step| wording::is_noteworthy(step));
        if shown.len() > MOST_OPEN {
            shown.sort_by_key(|step| step.rejected.is_none());
        }
        html.styled("li", class, wording::style(wave.outcome)).with(|html| {
            html.tag("h4", "").with(|html| {
                html.tag("span", "").text(wave.slot);
                if !wording::state(wave).is_empty() {
                    parts::badge(wording::style(wave.outcome), wording::state(wave), html);
                }
            });
            html.tag("div", "steps").with(|html| {
                parts::folded_after(MOST_OPEN, &shown, html, |step, html| self.step(step, html));
                if !quiet.is_empty() {
                    html.tag("details", "more").with(|html| {
                        html.tag("summary", "").text(words::count(quiet.len(), "unchanged resource"));
                        parts::in_batches(&quiet, html, |step, html| self.step(step, html));
                    });
                }
                for reason in wave.reasons.iter().filter(|_| wave.outcome > Outcome::RollsOut) {
                    html.tag("p", "message reason").text(reason);
                }
            });
        });
    }

    fn step(&self, step: &Step, html: &mut Html) {
        let [action, _, wait, notes] = wording::cells(step);
        html.tag("div", "step").with(|html| {
            html.tag("span", "action").cell(&action);
            parts::name(&step.title, self.run.anchors.of_step(step), html);
            [wait, notes].iter().filter(|it| it.width() > 0).for_each(|it| html.tag("span", "remark").cell(it));
            step.rejected.iter().for_each(|why| html.styled("p", "message", BAD).text(format_args!("Rejected: {why}")));
        });
    }

    /// What no wave has said.
    fn notes(&self) -> Vec<Note> {
        let sync = self.sync;
        let stopped = sync.waves.iter().filter(|wave| wave.outcome > Outcome::RollsOut);
        let said: FxHashSet<_> = stopped.flat_map(|wave| &wave.reasons).collect();
        let reasons = sync.reasons.iter().filter(|it| sync.outcome > Outcome::RollsOut && !said.contains(it));
        let reasons = reasons.map(|reason| Note::new(wording::style(sync.outcome), "reason", reason));
        reasons
            .chain(sync.not_checked.iter().map(|what| Note::new(FAINT, "not checked", what)))
            .chain(wording::post_sync(sync).map(|sentence| Note::new(FAINT, "hooks", sentence)))
            .chain(self.standing.map(|standing| Note::new(BAD, "in the dump", standing)))
            .collect()
    }
}
