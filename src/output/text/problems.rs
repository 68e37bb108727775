//! Each problem: its cause in the first line, and under it the chain from the highest symptom down.

use rustc_hash::FxHashSet;

use super::health::lines;
use crate::health::Status;
use crate::object::{ResourceId, words};
use crate::output::style::{FAINT, PLAIN, STRONG};
use crate::output::wording::health::problem_style;
use crate::output::{Cell, Page};
use crate::report::{Problem, Report};

const INDENT: usize = 2;
/// A longer chain goes on without moving further right.
const MAX_DEPTH: usize = 12;

/// Those that `is_shown`, worst first.
pub fn problems(report: &Report, page: &mut Page, is_shown: impl Fn(&Problem) -> bool) {
    for problem in report.problems.iter().flatten().filter(|problem| is_shown(problem)) {
        page.gap();
        draw(problem, page);
        page.gap();
    }
}

fn draw(problem: &Problem, page: &mut Page) {
    let mut cause = lines(&problem.cause(), page.verbose).into_iter();
    let lead = Cell::new(problem_style(problem.state).bold(), problem.state)
        .then(PLAIN, ": ")
        .then(STRONG, problem.at_fault());
    page.line(0, lead.then(PLAIN, format!(": {}", cause.next().unwrap_or_default())));
    cause.for_each(|line| page.line(INDENT, Cell::plain(line)));
    if let [only] = problem.chain.as_slice()
        && (only.message.is_empty() || only.message == problem.state.to_string())
    {
        return others(problem, page);
    }
    let rows = problem.chain.iter().enumerate().map(|(depth, link)| {
        let branch = depth.min(MAX_DEPTH).checked_sub(1).map(|depth| "   ".repeat(depth) + "└─ ");
        let message = lines(&link.message, page.verbose).into_iter().next().unwrap_or_default();
        vec![Cell::new(FAINT, branch.unwrap_or_default()).then(PLAIN, &link.id), Cell::plain(message)]
    });
    page.table(INDENT, rows.collect());
    others(problem, page);
}

fn others(problem: &Problem, page: &mut Page) {
    let names: Vec<_> = problem.others.iter().map(ToString::to_string).collect();
    if !names.is_empty() {
        let names = if page.verbose { names.join(", ") } else { words::some_of(&names) };
        page.line(INDENT, Cell::new(FAINT, "The same cause: ").then(PLAIN, names));
    }
}

/// The objects whose health the problems account for.
pub fn told(report: &Report) -> FxHashSet<&ResourceId> {
    report.problems.iter().flatten().flat_map(Problem::objects).collect()
}

/// The last line, where the health of the resources alone would hide a problem.
pub fn verdict(report: &Report, page: &mut Page) {
    if let Some(worst) = report.open_problems().next().filter(|_| report.health == Some(Status::Healthy)) {
        let count = words::count(report.open_problems().count(), "problem");
        page.line(
            0,
            Cell::new(problem_style(worst.state).bold(), worst.state).then(PLAIN, format!(": {count}, shown above")),
        );
    }
}
