//! GitHub Actions annotations: each finding at its file and line.

use super::page::printable;
use super::{notes, summary};
use crate::object::{Action, Origin};
use crate::report::{Finding, MaskedReport, Report, Severity, Subject};

pub fn github(report: &MaskedReport) -> String {
    let mut lines: Vec<_> = report.findings().iter().filter_map(|finding| of_finding(finding, report)).collect();
    // GitHub shows only the first few, so the worst come first.
    lines.sort_by_key(|(severity, _)| std::cmp::Reverse(*severity));
    let verdict = report.sync.map(|sync| format!("{}: {}", summary::verdict(report, sync), summary::counts(report)));
    let closing = verdict.into_iter().chain(report.gate().map(ToString::to_string));
    let closing = closing.map(|line| annotation(Severity::Notice, None, "driftcheck", &[&line]));
    lines.into_iter().chain(closing).map(|(_, line)| line).collect()
}

fn of_finding(finding: &Finding, report: &Report) -> Option<(Severity, String)> {
    let source = finding.subject.source(report);
    let Subject::Resource(index) = finding.subject else {
        let (name, message) = (finding.subject.name(report), &finding.message);
        let message = if finding.subject.is_group() { &format!("{name}: {message}") } else { message };
        return Some(annotation(finding.severity, source, &name, &[message]));
    };
    let resource = Some(&report.resources[index]).filter(|resource| !resource.is_untouched())?;
    // A prune has no manifest, and the dump is no file of the pull request.
    let is_prune = resource.comparison.as_ref().is_some_and(|comparison| comparison.action == Action::Prune);
    let lines = notes::lines(resource, finding)?;
    let message: Vec<_> = lines.iter().map(String::as_str).collect();
    Some(annotation(finding.severity, source.filter(|_| !is_prune), &lines[0], &message))
}

fn annotation(severity: Severity, origin: Option<&Origin>, title: &str, message: &[&str]) -> (Severity, String) {
    let command = match severity {
        Severity::Notice => "notice",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let place = origin
        .map(|origin| format!("file={},line={},", property(origin.file.trim_start_matches("./")), origin.line.max(1)));
    let message: Vec<_> = message.iter().flat_map(|text| text.lines()).map(data).collect();
    (severity, format!("::{command} {}title={}::{}\n", place.unwrap_or_default(), property(title), message.join("%0A")))
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
