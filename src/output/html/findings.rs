//! The findings by their code, worst first. Those that say the same share a line.

use std::cmp::Reverse;

use anstyle::Style;

use super::markup::Html;
use super::{Run, parts};
use crate::object::Code;
use crate::output::grouping::{distinct, grouped};
use crate::output::style::{BAD, FAINT, NOTABLE, UNCERTAIN};
use crate::output::summary;
use crate::report::{Condition, Finding, Report, Resource, Severity, Subject};

/// So many lines of a code stand open, and so many subjects are named in a line.
const MOST_OPEN: usize = 8;
/// Beyond so many lines about resources, the tree has the rest.
const MOST_LINES: usize = 100;
const LONGEST_NAME: usize = 120;

type Found<'a> = (&'a Run<'a>, &'a Finding);

/// What the findings under one heading share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Heading {
    code: Code,
    /// They are about resources that the change under review leaves alone.
    is_older: bool,
}

pub fn count(run: &Run) -> usize {
    listed(run.report).count()
}

/// All but those which another part of the page is about: plain changes, causes and errors.
fn listed(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings().iter().filter(|finding| {
        let is_renamed = resource(report, finding).is_some_and(|it| it.renamed_to.is_some());
        let is_change =
            matches!(finding.code, Code::Create | Code::Update) || finding.code == Code::Prune && is_renamed;
        let is_error = finding.subject.is_group() && report.errors.iter().any(|it| it.to_string() == finding.message);
        fails_gate(report, finding) || !(is_change || is_error || finding.code == Code::ApplicationProblem)
    })
}

fn resource<'a>(report: &'a Report, finding: &Finding) -> Option<&'a Resource> {
    let Subject::Resource(index) = finding.subject else { return None };
    report.resources.get(index)
}

fn fails_gate(report: &Report, finding: &Finding) -> bool {
    report.gate().is_some_and(|gate| finding.meets.iter().any(|met| gate.fail_on.contains(met)))
}

pub fn draw(runs: &[Run], html: &mut Html) {
    let all = runs.iter().flat_map(|run| listed(run.report).map(move |finding| (run, finding)));
    let heading = |(run, finding): Found| Heading {
        code: finding.code,
        is_older: resource(run.report, finding).is_some_and(Resource::is_untouched),
    };
    let mut groups = grouped(all.map(|found| (heading(found), found)));
    let fails = |all: &[Found]| all.iter().any(|(run, finding)| fails_gate(run.report, finding));
    groups.sort_by_cached_key(|(heading, all)| (!fails(all), heading.is_older, Reverse(worst(all).severity)));
    html.tag("div", "card").with(|html| groups.iter().for_each(|(it, all)| group(*it, all, fails(all), html)));
}

fn worst<'a>(all: &[Found<'a>]) -> &'a Finding {
    all.iter().map(|(_, finding)| *finding).max_by_key(|finding| finding.severity).expect("a group is never empty")
}

fn status(finding: &Finding) -> (Style, &'static str) {
    match finding.severity {
        Severity::Error if finding.meets.contains(&Condition::Unknown) => (UNCERTAIN, "Unknown"),
        Severity::Error => (BAD, "Error"),
        Severity::Warning => (NOTABLE, "Warning"),
        Severity::Notice => (FAINT, "Notice"),
    }
}

fn group(heading: Heading, all: &[Found], fails_gate: bool, html: &mut Html) {
    let (style, severity) = status(worst(all));
    let is_open = fails_gate || worst(all).severity > Severity::Notice && !heading.is_older;
    let lines = grouped(all.iter().map(|&(run, finding)| (message(run.report, finding), (run, finding))));
    let is_in_tree =
        all.iter().all(|(_, it)| matches!(it.subject, Subject::Resource(_) | Subject::Edit(_) | Subject::HandMade(_)));
    let shown = if is_in_tree { &lines[..lines.len().min(MOST_LINES)] } else { &lines };
    let most_named = if is_in_tree { MOST_OPEN } else { usize::MAX };
    html.tag("details", "finding").flag("open", is_open).with(|html| {
        html.tag("summary", "").with(|html| {
            parts::badge(style, severity, html);
            html.tag("code", "code").text(heading.code);
            html.tag("span", "count").text(all.len());
            html.tag("span", "gist").text(gist(all));
            if heading.is_older {
                html.tag("span", "tag").text("not from this change");
            }
            if fails_gate {
                html.styled("span", "tag", BAD).text("fails the gate");
            }
        });
        html.tag("div", "body").with(|html| {
            parts::folded_after(MOST_OPEN, shown, html, |(message, all), html| line(message, all, most_named, html));
            if is_in_tree && all.len() > MOST_OPEN {
                let link = html.tag("a", "").link(&"resources".into()).data("show", &heading.code.to_string());
                link.text("See all among the resources");
            }
            html.tag("p", "remark").with(|html| parts::prose(heading.code.explanation(), html));
        });
    });
}

/// What a folded group is about.
fn gist(all: &[Found]) -> String {
    let about = |(run, finding): &Found| match finding.subject {
        Subject::Warning(_) | Subject::Rendering => finding.message.clone(),
        subject => subject.name(run.report),
    };
    let names = distinct(all.iter().take(MOST_OPEN).map(|found| parts::shortened(&about(found), LONGEST_NAME)));
    names.join(", ") + if all.len() > MOST_OPEN { ", …" } else { "" }
}

fn line(message: &str, all: &[Found], most_named: usize, html: &mut Html) {
    html.tag("div", "said").with(|html| {
        html.tag("p", "subjects").with(|html| {
            for (run, finding) in all.iter().take(most_named) {
                html.tag("span", "").with(|html| subject(run, finding, all.len() == 1, html));
            }
            if all.len() > most_named {
                html.tag("span", "remark").text(format_args!("and {} more", all.len() - most_named));
            }
        });
        if !message.is_empty() {
            html.tag("p", "message").text(message.trim_end());
        }
    });
}

fn subject(run: &Run, finding: &Finding, is_alone: bool, html: &mut Html) {
    let is_warning = matches!(finding.subject, Subject::Warning(_));
    if !is_warning {
        parts::name(finding.subject.name(run.report), run.anchors.find(finding.subject), html);
    }
    if let Some(application) = resource(run.report, finding).and_then(|it| it.application.as_ref()) {
        html.tag("span", "remark").text(format_args!("({application})"));
    }
    parts::environment(run.report, html);
    parts::source(finding.subject.source(run.report).filter(|_| is_alone || is_warning), html);
}

/// With what the finding leaves to its resource to say.
fn message(report: &Report, finding: &Finding) -> String {
    let resource = resource(report, finding);
    let comparison = resource.and_then(|it| it.comparison.as_ref());
    let said = match (finding.code, &finding.path) {
        (Code::Ineffective, Some(path)) => Some(format!("{path}: {}", finding.message)),
        (Code::Unmanaged, Some(path)) => Some(format!("{path} = {}", finding.message)),
        (Code::Prune | Code::PruneDisabled, _) => comparison.and_then(summary::remark),
        (Code::EditedNotCompared, _) => comparison.and_then(|it| summary::edited_not_compared(it, ToString::to_string)),
        (Code::Unhealthy, _) => {
            resource.and_then(Resource::known_health).map(|health| match finding.message.as_str() {
                "" => health.status.to_string(),
                why => format!("{}: {why}", health.status),
            })
        }
        _ => None,
    };
    said.unwrap_or_else(|| finding.message.clone())
}
