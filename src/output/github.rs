//! GitHub Actions annotations: each finding at its file and line.

use super::findings::{self, Severity};
use super::page::printable;
use super::summary;
use crate::object::{Action, Origin};
use crate::pipeline::Report;

pub fn github(report: &Report) -> String {
    let mut lines = Vec::new();
    for resource in report.resources.iter().filter(|resource| !resource.is_untouched()) {
        // A prune has no manifest, and the dump is no file of the pull request.
        let is_prune = resource.comparison.as_ref().is_some_and(|comparison| comparison.action == Action::Prune);
        for finding in findings::of_resource(resource) {
            let title = format!("{resource} {}", finding.what);
            let message: Vec<_> = [&title].into_iter().chain(&finding.details).map(String::as_str).collect();
            lines.push(annotation(finding.severity, resource.source.as_ref().filter(|_| !is_prune), &title, &message));
        }
    }
    for (name, source, message) in summary::other_failures(report) {
        lines.push(annotation(Severity::Error, source, &name, &[&format!("{name}: {message}")]));
    }
    for warning in &report.warnings {
        lines.push(annotation(
            Severity::Warning,
            warning.source.as_ref(),
            &warning.code.to_string(),
            &[&warning.message],
        ));
    }
    // GitHub shows only the first few, so the worst come first.
    lines.sort_by_key(|(severity, _)| std::cmp::Reverse(*severity));
    let verdict = report.sync.map(|sync| format!("{}: {}", summary::verdict(report, sync), summary::counts(report)));
    let closing = verdict.into_iter().chain(report.gate.as_ref().map(ToString::to_string));
    let closing = closing.map(|line| annotation(Severity::Notice, None, "driftcheck", &[&line]));
    lines.into_iter().chain(closing).map(|(_, line)| line).collect()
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
