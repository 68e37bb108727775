//! `health-test`: each failure with what was expected, and the count.

use crate::health::suite::{Reading, Results, TestResult};
use crate::output::style::{BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::output::{Cell, Page};

const INDENT: usize = 6;

pub fn health_tests(results: &Results, page: &mut Page) {
    for outcome in &results.tests {
        if !outcome.passed {
            failure(outcome, page);
        } else if page.verbose {
            page.line(0, Cell::new(GOOD, "ok    ").then(PLAIN, &outcome.name));
        }
    }
    page.gap();
    let style = if results.failed == 0 { GOOD } else { BAD };
    page.line(0, Cell::new(style.bold(), format!("{} passed, {} failed", results.passed, results.failed)));
}

fn failure(outcome: &TestResult, page: &mut Page) {
    page.line(0, Cell::new(BAD.bold(), "FAIL  ").then(STRONG, &outcome.name));
    let mut detail = |label: &str, text: &str| page.message(INDENT, Cell::new(FAINT, format!("{label:10}")), text);
    outcome.expected.iter().for_each(|expected| detail("expected", &describe(expected)));
    outcome.actual.iter().for_each(|actual| detail("actual", &describe(actual)));
    outcome.problem.iter().for_each(|problem| detail("error", problem));
    outcome.printed.iter().for_each(|line| detail("printed", line));
}

/// The message is quoted, so that a difference in white space shows.
fn describe(reading: &Reading) -> String {
    format!("{} {:?}", reading.status.map_or("no status", |status| status.as_str()), reading.message)
}
