//! JUnit XML: a test case for each resource, which fails where the resource would fail the run.

use super::notes;
use super::page::printable;
use crate::object::Code;
use crate::report::{Condition, Finding, MaskedReport, Report};

struct Case {
    class: String,
    name: String,
    fails: bool,
    /// The first line is its headline.
    lines: Vec<String>,
}

pub fn junit(report: &MaskedReport) -> String {
    let gate_passed = report.gate().is_some_and(|gate| gate.passed);
    let case =
        |name: String, fails, line: String| Case { class: "driftcheck".to_owned(), name, fails, lines: vec![line] };
    let others = report.findings().iter().filter(|finding| finding.subject.is_group());
    let others = others.map(|finding| case(finding.subject.name(report), !gate_passed, finding.message.clone()));
    let gate = report.gate().into_iter().map(|gate| case("gate".to_owned(), !gate.passed, gate.to_string()));
    let mut cases: Vec<_> = (0..report.resources.len()).map(|index| of_resource(index, report)).chain(others).collect();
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

fn of_resource(index: usize, report: &Report) -> Case {
    let (resource, findings) = (&report.resources[index], report.findings_of_resource(index));
    let meets = |finding: &Finding, conditions: &[Condition]| finding.meets.iter().any(|met| conditions.contains(met));
    let fails = findings.iter().any(|finding| match report.gate() {
        Some(gate) => meets(finding, &gate.fail_on),
        None => {
            meets(finding, &[Condition::Change, Condition::Unknown])
                || matches!(finding.code, Code::Degraded | Code::Unhealthy)
        }
    });
    Case {
        class: resource.application.clone().unwrap_or_else(|| "driftcheck".to_owned()),
        name: resource.to_string(),
        fails,
        lines: findings.iter().filter_map(|finding| notes::lines(resource, finding)).flatten().collect(),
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
