//! The report as JSON.

use serde::Serialize;

pub fn json(report: &impl Serialize) -> String {
    serde_json::to_string_pretty(report).expect("a report has only string keys") + "\n"
}
