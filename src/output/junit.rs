//! JUnit XML: a test case for each resource, which fails where the resource would fail the run.

use rustc_hash::FxHashMap;

use super::notes;
use super::page::printable;
use crate::object::Code;
use crate::report::{Condition, Finding, MaskedReport, Report, Subject};

struct Case {
    class: String,
    name: String,
    fails: bool,
    /// The first line is its headline.
    lines: Vec<String>,
}

pub fn junit(reports: &[MaskedReport]) -> String {
    let mut cases: Vec<_> = reports.iter().flat_map(|report| cases(report)).collect();
    number_repeats(&mut cases);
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

fn cases(report: &Report) -> Vec<Case> {
    let case = |name: String, fails, lines| Case { class: "driftcheck".to_owned(), name, fails, lines };
    let fails = |finding: &Finding| match report.gate() {
        Some(gate) if !finding.meets.is_empty() => finding.meets.iter().any(|met| gate.fail_on.contains(met)),
        gate => !gate.is_some_and(|gate| gate.passed),
    };
    let others = report.findings().iter().filter_map(|finding| match finding.subject {
        Subject::Edit(index) => {
            let edit = &report.edits[index];
            Some(case(format!("{edit} in Git"), fails(finding), notes::lines_of_edit(edit, finding)))
        }
        subject => {
            subject.is_group().then(|| case(subject.name(report), fails(finding), vec![finding.message.clone()]))
        }
    });
    let mut groups: FxHashMap<_, Vec<_>> = FxHashMap::default();
    report.resources.iter().for_each(|it| groups.entry(&it.id.kind).or_default().push(&it.id.group));
    groups.retain(|_, groups| groups.iter().any(|group| *group != groups[0]));
    let of_resource = |index: usize| of_resource(index, report, groups.contains_key(&report.resources[index].id.kind));
    let mut cases: Vec<_> = (0..report.resources.len()).map(of_resource).chain(others).collect();
    // An error, or a gate that fails on a warning, has no resource to show for it.
    if cases.iter().all(|case| !case.fails) {
        cases.extend(
            report.gate().filter(|gate| !gate.passed).map(|gate| case("gate".to_owned(), true, vec![gate.to_string()])),
        );
        cases.extend(report.errors.iter().map(|error| case("error".to_owned(), true, vec![error.to_string()])));
    }
    cases.iter_mut().for_each(|case| case.class = report.environment.prefixed(&case.class));
    cases
}

/// GitLab keeps only the first case of each name.
fn number_repeats(cases: &mut [Case]) {
    let mut seen: FxHashMap<_, usize> = FxHashMap::default();
    for case in cases {
        let count = seen.entry((case.class.clone(), case.name.clone())).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            case.name = format!("{} ({count})", case.name);
        }
    }
}

/// `needs_group` says that another API group has a kind of the same name.
fn of_resource(index: usize, report: &Report, needs_group: bool) -> Case {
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
        name: if needs_group && !resource.id.group.is_empty() {
            format!("{}/{resource}", resource.id.group)
        } else {
            resource.to_string()
        },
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
