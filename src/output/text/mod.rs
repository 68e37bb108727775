//! The views of a report for a terminal, one for each command.

mod change;
mod diff;
mod edits;
mod explain;
mod hand_made;
mod health;
mod health_tests;
mod plan;
mod problems;
mod stage;
mod status;

pub use diff::diff;
pub use explain::explain;
pub use health::health;
pub use health_tests::health_tests;
pub use plan::plan;
pub use stage::{mermaid, stages};
pub use status::status;

use super::style::{BAD, FAINT, GOOD, STRONG};
use super::{Cell, Page};
use crate::report::{Gate, Report};

/// Draws the part of a report that a command is about.
pub type View = fn(&Report, &mut Page);

/// The runs of a check, each under the name of its environment.
pub fn each(runs: &[(&Report, View)], page: &mut Page) {
    for (report, view) in runs {
        if let Some(label) = report.environment.label() {
            page.gap();
            page.line(0, Cell::new(STRONG.invert(), format!("== {label} ==")));
            page.gap();
        }
        view(report, page);
    }
    if runs.len() > 1 {
        page.gap();
    }
}

/// The last line, where `--fail-on` or `--base` decides the exit code.
pub fn gate(gate: &Gate, page: &mut Page) {
    page.line(0, Cell::new(if gate.passed { GOOD } else { BAD.bold() }, gate));
}

/// Says so where the settings were found in the dump.
pub fn settings(report: &Report, page: &mut Page) {
    if let Some(settings) = report.settings.as_ref().filter(|settings| settings.from_live) {
        page.line(0, Cell::new(FAINT, format!("Using {} from {}", settings.name, settings.source)));
        page.gap();
    }
}
