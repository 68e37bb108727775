//! The report as JSON.

use crate::pipeline::Report;

pub fn json(report: &Report) -> String {
    serde_json::to_string_pretty(report).expect("a report has only string keys") + "\n"
}
