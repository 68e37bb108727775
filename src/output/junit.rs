//! JUnit XML: a test case for each resource, which fails where the resource would fail the run.

use super::findings::{self, Finding};
use super::page::printable;
use super::summary;
use crate::health::Status;
use crate::object::SyncStatus;
use crate::pipeline::{Report, Resource};

struct Case {
    class: String,
    name: String,
    fails: bool,
    /// The first line is its headline.
    lines: Vec<String>,
}

pub fn junit(report: &Report) -> String {
    let gate_passed = report.gate.as_ref().is_some_and(|gate| gate.passed);
    let case =
        |name: String, fails, line: String| Case { class: "driftcheck".to_owned(), name, fails, lines: vec![line] };
    let others = summary::other_failures(report).map(|(name, _, message)| case(name, !gate_passed, message));
    let gate = report.gate.iter().map(|gate| case("gate".to_owned(), !gate.passed, gate.to_string()));
    let mut cases: Vec<_> =
        report.resources.iter().map(|resource| of_resource(resource, report)).chain(others).collect();
    // A gate that fails on a warning has no resource to show for it.
    if cases.iter().all(|case| !case.fails) {
        cases.extend(gate.filter(|gate| gate.fails));
    }
    let counts = format!(
        r#"name="driftcheck" tests="{}" failures="{}" errors="0""#,
        cases.len(),
        cases.iter().filter(|case| case.fails).count()
    );
    let body: String = cases.iter().map(element).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n{body}  </testsuite>\n</testsuites>\n"
    )
}

fn of_resource(resource: &Resource, report: &Report) -> Case {
    let fails = match &report.gate {
        Some(gate) => gate.fail_on.iter().any(|condition| condition.is_met_by(resource)),
        None => {
            resource.comparison.as_ref().is_some_and(|comparison| comparison.counted_status() != SyncStatus::Synced)
                || resource.health.iter().flatten().any(|health| health.status != Status::Healthy)
        }
    };
    let lines = |finding: Finding| [format!("{resource} {}", finding.what)].into_iter().chain(finding.details);
    Case {
        class: resource.application.clone().unwrap_or_else(|| "driftcheck".to_owned()),
        name: resource.to_string(),
        fails,
        lines: findings::of_resource(resource).into_iter().flat_map(lines).collect(),
    }
}

fn element(case: &Case) -> String {
    let opening = format!(r#"    <testcase classname="{}" name="{}""#, escaped(&case.class), escaped(&case.name));
    let text = case.lines.iter().flat_map(|line| line.lines()).map(escaped).collect::<Vec<_>>().join("&#10;");
    let headline = escaped(case.lines.first().map_or("", String::as_str));
    match (case.fails, text.is_empty()) {
        (true, _) => format!("{opening}>\n      <failure message=\"{headline}\">{text}</failure>\n    </testcase>\n"),
        (false, false) => format!("{opening}>\n      <system-out>{text}</system-out>\n    </testcase>\n"),
        (false, true) => format!("{opening}/>\n"),
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
