//! The short section on objects that were made by hand.

use super::change::INDENT;
use super::health::reasons;
use crate::health::Status;
use crate::output::style::{FAINT, STRONG};
use crate::output::wording::health::status_cell;
use crate::output::{Cell, Page};
use crate::report::{HandMade, Report};

/// Without `-v`, so many are listed.
const MOST: usize = 10;

pub fn hand_made(report: &Report, page: &mut Page) {
    if report.hand_made.is_empty() {
        return;
    }
    let is_unhealthy = |made: &HandMade| made.health.as_ref().is_some_and(|health| health.status != Status::Healthy);
    let mut all: Vec<_> = report.hand_made.iter().collect();
    all.sort_by_key(|made| !is_unhealthy(made));
    let shown = if page.verbose { all.len() } else { MOST.min(all.len()) };
    let has_several_clusters = all.iter().any(|made| made.cluster != all[0].cluster);
    let row = |made: &&HandMade| {
        let health = made.health.as_ref();
        let reason = reasons(health, false).into_iter().next().unwrap_or_default();
        let cluster = made.cluster.as_ref().filter(|_| has_several_clusters);
        let name = Cell::plain(&made.id).then(FAINT, cluster.map(|name| format!(" in {name}")).unwrap_or_default());
        let status = health.map(|health| status_cell(Some(health))).unwrap_or_default();
        vec![name, Cell::new(FAINT, made.author()), status, reason]
    };
    let rows = all[..shown].iter().map(row).collect();
    page.gap();
    page.line(
        0,
        Cell::new(STRONG, "Made by hand")
            .then(FAINT, if report.is_dump_alone { "" } else { ": Git lacks them, and nothing tracks them" }),
    );
    page.table(INDENT, rows);
    if all.len() > shown {
        page.line(INDENT, Cell::new(FAINT, format!("… {} more; -v shows them", all.len() - shown)));
    }
    page.gap();
}
