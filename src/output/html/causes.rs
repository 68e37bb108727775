//! Each problem: its cause, and under it the chain from the highest symptom down to the object at fault.

use std::cmp::Reverse;

use super::markup::Html;
use super::{Run, parts};
use crate::output::style::NOTABLE;
use crate::output::wording::health::problem_style;
use crate::report::{Problem, Subject};

const MOST_OPEN: usize = 5;

pub fn count(run: &Run) -> usize {
    run.report.problems.iter().flatten().count()
}

pub fn draw(runs: &[Run], html: &mut Html) {
    let all = runs.iter().flat_map(|run| run.report.problems.iter().flatten().enumerate().map(move |it| (run, it)));
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|(_, (_, problem))| Reverse(problem.state));
    // What is merely under way must not push the findings off the screen.
    let open = all.iter().filter(|(_, (_, problem))| problem_style(problem.state) != NOTABLE).count();
    parts::folded_after(open.clamp(1, MOST_OPEN), &all, html, |(run, (index, problem)), html| {
        cause(run, *index, problem, html)
    });
}

fn cause(run: &Run, index: usize, problem: &Problem, html: &mut Html) {
    let style = problem_style(problem.state);
    let has_chain = problem.chain.iter().any(|link| link.id != *problem.at_fault());
    html.styled("article", "card cause", style).id(run.anchors.get(Subject::Problem(index))).with(|html| {
        html.tag("h3", "").with(|html| {
            parts::badge(style, problem.state, html);
            parts::name(problem.at_fault(), run.anchors.of_object(problem.at_fault()), html);
            let state = problem.state.to_string();
            for link in problem.chain.iter().filter(|link| !has_chain && !["", &state].contains(&link.message.as_str()))
            {
                html.tag("span", "remark").text(link.message.trim_end());
            }
            parts::environment(run.report, html);
            parts::source(problem.source.as_ref(), html);
        });
        html.tag("p", "message").text(problem.cause().trim_end());
        if has_chain {
            html.tag("ol", "chain").label("From the symptom to the cause").with(|html| {
                for link in &problem.chain {
                    html.tag("li", "").with(|html| {
                        parts::name(&link.id, run.anchors.of_object(&link.id), html);
                        html.tag("span", "message").text(link.message.trim_end());
                    });
                }
            });
        }
        if !problem.others.is_empty() {
            html.tag("p", "subjects").with(|html| {
                html.tag("span", "remark").text("The same cause:");
                problem.others.iter().for_each(|id| parts::name(id, run.anchors.of_object(id), html));
            });
        }
    });
}
