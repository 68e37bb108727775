//! The top of the page: what to do, how the command ended, and the counts of each environment.

use anstyle::Style;

use super::anchors::Anchor;
use super::markup::Html;
use super::{Run, causes, parts, tree};
use crate::health::Status;
use crate::object::{SyncStatus, words};
use crate::output::advice::Advice;
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, UNCERTAIN, of_sync};
use crate::output::{summary, wording};
use crate::report::plan::Outcome;
use crate::report::{Gate, Report, Severity};

pub struct Verdict {
    advice: Advice,
    exit_code: u8,
    /// It is about a change, and not about a cluster as it is.
    is_review: bool,
    /// Something is amiss that the advice leaves out, such as a warning or older drift.
    has_more: bool,
}

impl Verdict {
    pub fn of_all(runs: &[Run]) -> Self {
        let each = || runs.iter().map(Self::of);
        Self {
            advice: each().map(|it| it.advice).max().unwrap_or(Advice::Nothing),
            exit_code: each().map(|it| it.exit_code).max().unwrap_or(0),
            is_review: each().any(|it| it.is_review),
            has_more: each().any(|it| it.has_more),
        }
    }

    fn of(run: &Run) -> Self {
        let advice = match Advice::of(run.report) {
            Advice::Nothing if run.exit_code != 0 => Advice::Unknown,
            advice => advice,
        };
        let report = run.report;
        let has_more = report.sync.is_some_and(|sync| sync != SyncStatus::Synced)
            || report.health > Some(Status::Healthy)
            || report.findings().iter().any(|finding| finding.severity > Severity::Notice)
            || report.syncs.iter().flatten().any(|sync| sync.outcome > Outcome::RollsOut)
            || report.stages.iter().flatten().any(|stage| stage.stall.is_some())
            || causes::count(run) > 0;
        Self { advice, exit_code: run.exit_code, is_review: report.has_base || report.is_comparison, has_more }
    }

    pub fn heading(&self) -> &'static str {
        match self.advice {
            Advice::Nothing if self.has_more && !self.is_review => "Read the details below",
            advice => advice.heading(self.is_review),
        }
    }

    fn style(&self) -> Style {
        match self.advice {
            Advice::Nothing if !self.has_more => GOOD,
            Advice::Nothing if self.is_review => FAINT,
            Advice::Unknown => UNCERTAIN,
            advice if advice > Advice::Unknown => BAD,
            _ => NOTABLE,
        }
    }

    pub fn badge_of(run: &Run, html: &mut Html) {
        let verdict = Self::of(run);
        parts::badge(verdict.style(), verdict.advice.verdict(), html);
    }

    pub fn draw(&self, runs: &[Run], html: &mut Html) {
        let gate = Gate::of_all(&runs.iter().map(|run| run.report).collect::<Vec<_>>());
        html.styled("section", "verdict", self.style()).fixed("id", "verdict").with(|html| {
            html.tag("h1", "").text(self.heading());
            html.tag("p", "ending").with(|html| {
                html.tag("span", "tag").text(format_args!("Exit code {}", self.exit_code));
                gate.iter().for_each(|gate| html.text(gate));
            });
            for report in runs.iter().map(|run| run.report) {
                report.errors.iter().for_each(|error| parts::listing(&report.environment.prefixed(error), html));
            }
            html.tag("div", "runs").with(|html| runs.iter().for_each(|run| draw_run(run, html)));
        });
    }
}

fn draw_run(run: &Run, html: &mut Html) {
    html.tag("div", "run").with(|html| {
        if let Some(label) = run.report.environment.label() {
            html.tag("h3", "").with(|html| {
                let anchor = (tree::count(run) > 0).then(|| Anchor::of_environment(run.report));
                parts::name(label, anchor.as_ref(), html);
                Verdict::badge_of(run, html);
            });
        }
        html.tag("dl", "facts").with(|html| facts(run.report, html));
        let settings = run.report.settings.iter().map(|it| format!("Using {} from {}", it.name, it.source));
        let remarks = wording::health::kinds_without_check(run.report).into_iter().chain(settings);
        remarks.for_each(|remark| html.tag("p", "remark").text(remark));
    });
}

fn facts(report: &Report, html: &mut Html) {
    let mut fact = |name: &str, status: Option<(Style, String)>, text: String| {
        html.tag("div", "").with(|html| {
            html.tag("dt", "").text(name);
            html.tag("dd", "").with(|html| {
                status.into_iter().for_each(|(style, word)| parts::badge(style, word, html));
                html.text(text);
            });
        });
    };
    if let Some(sync) = report.sync.filter(|_| !summary::has_judged_nothing(report)) {
        // Of a change, "OutOfSync" would only say that it is not merged yet.
        let style = if report.edits.is_empty() { of_sync(sync) } else { NOTABLE };
        let status = (!report.has_base).then(|| (style, summary::verdict(report, sync)));
        fact(if report.has_base || report.is_comparison { "Changes" } else { "Sync" }, status, summary::counts(report));
    }
    if report.health.is_some() || report.kinds_without_check.is_some() {
        let status = |it| (wording::health::overall_style(it, report), wording::health::overall(it, report).to_owned());
        fact("Health", report.health.map(status), wording::health::counts(report));
    }
    if let Some(worst) = report.open_problems().next() {
        let status = (wording::health::problem_style(worst.state), worst.state.to_string());
        fact("Problems", Some(status), words::count(report.open_problems().count(), "cause"));
    }
    if let Some(worst) = report.syncs.iter().flatten().max_by_key(|sync| sync.outcome) {
        let whose = worst.application.iter().map(|name| format!("{name}: ")).collect::<String>();
        fact("Plan", Some(super::plan::status(worst.outcome)), whose + &worst.verdict());
    }
    if let Some(stages) = &report.stages {
        let status = report.worst_stage().map(|worst| (wording::stage::style(Some(worst)), worst.to_string()));
        fact("Stages", status, wording::stage::counts(stages));
    }
    if let Some(snapshot) = report.snapshot {
        fact("Snapshot", None, format!("{}, taken {:.0}", summary::age(snapshot), snapshot.captured_at));
    }
}
