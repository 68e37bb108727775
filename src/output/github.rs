//! GitHub Actions annotations: each finding at its file and line.

use super::page::printable;
use super::{notes, summary};
use crate::object::{Action, Origin};
use crate::report::{Finding, Gate, MaskedReport, Report, Severity, Subject};

/// `locate` gives the path from the top of the repository for a file's name in messages.
pub fn github(reports: &[MaskedReport], locate: &dyn Fn(&str) -> String) -> String {
    let reports: Vec<&Report> = reports.iter().map(|report| &**report).collect();
    // GitHub keeps the first ten of each level, so the verdict leads its level.
    let level = |gate: &Gate| if gate.passed { Severity::Notice } else { Severity::Error };
    let gate = Gate::of_all(&reports).map(|gate| annotation(level(&gate), None, "driftcheck", &[gate.to_string()]));
    let counts = |report: &&Report| {
        Some(report.environment.prefixed(format!(
            "{}: {}",
            summary::verdict(report, report.sync?),
            summary::counts(report)
        )))
    };
    let counts: Vec<_> = reports.iter().filter_map(counts).collect();
    let counts = counts.first().map(|_| annotation(Severity::Notice, None, "driftcheck", &counts));
    let findings =
        reports.iter().flat_map(|it| it.findings().iter().filter_map(|finding| of_finding(finding, it, locate)));
    let mut lines: Vec<_> = gate.into_iter().chain(counts).chain(findings).collect();
    lines.sort_by_key(|(severity, _)| std::cmp::Reverse(*severity));
    lines.into_iter().map(|(_, line)| line).collect()
}

fn of_finding(finding: &Finding, report: &Report, locate: &dyn Fn(&str) -> String) -> Option<(Severity, String)> {
    let (mut source, name) = (finding.subject.source(report), finding.subject.name(report));
    let (title, lines) = match finding.subject {
        Subject::Resource(index) => {
            let resource = Some(&report.resources[index]).filter(|resource| !resource.is_untouched())?;
            // A prune has no manifest, and the dump is no file of the pull request.
            source.take_if(|_| resource.comparison.as_ref().is_some_and(|it| it.action == Action::Prune));
            let lines = notes::lines(resource, finding)?;
            (lines[0].clone(), lines)
        }
        Subject::Edit(index) => (finding.message.clone(), notes::lines_of_edit(&report.edits[index], finding)),
        subject if subject.is_group() => (name.clone(), vec![format!("{name}: {}", finding.message)]),
        _ => (name, vec![finding.message.clone()]),
    };
    let place = source.map(|origin| Origin::new(locate(&origin.file), origin.line));
    Some(annotation(finding.severity, place.as_ref(), &report.environment.prefixed(title), &lines))
}

fn annotation(severity: Severity, origin: Option<&Origin>, title: &str, message: &[String]) -> (Severity, String) {
    let command = match severity {
        Severity::Notice => "notice",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let place = origin.map(|origin| format!("file={},line={},", property(&origin.file), origin.line.max(1)));
    let message: Vec<_> = message.iter().flat_map(|text| text.lines()).map(data).collect();
    (severity, format!("::{command} {}title={}::{}\n", place.unwrap_or_default(), property(title), message.join("%0A")))
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
