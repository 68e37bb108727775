//! A unified diff of the YAML, as `delta` and `diffstat` read it.

use serde_json::Value;

use super::style::{BAD, FAINT, GOOD, PLAIN, STRONG};
use super::text_diff::line_diff;
use super::{Page, notes};
use crate::lang::yaml;
use crate::report::{Objects, Report, Resource, Subject};

pub fn unified(report: &Report, page: &mut Page) {
    for (resource, comparison) in report.comparisons() {
        if let Some(rejection) = &comparison.rejected {
            page.exact_line(BAD, &format!("# {resource} would be rejected: {}", rejection.message));
        }
        if let Some(rejection) = &comparison.pods_rejected {
            page.exact_line(BAD, &format!("# The Pods of {resource} would be rejected: {}", rejection.message));
        }
        if let Some(why) = &comparison.message {
            page.exact_line(BAD, &format!("# {resource} is Unknown: {why}"));
        }
        if let Some(objects) = &comparison.differences.compared {
            file_diff(&file_name(resource), objects, page);
        }
    }
    for finding in report.findings() {
        if let Subject::Edit(index) = finding.subject {
            let lines = notes::lines_of_edit(&report.edits[index], finding);
            lines.iter().for_each(|line| page.exact_line(FAINT, &format!("# {line}")));
        }
    }
    for finding in report.findings().iter().filter(|finding| finding.subject.is_group()) {
        page.exact_line(BAD, &format!("# {}: {}", finding.subject.name(report), finding.message));
    }
}

/// The lines of the unified diff of two objects, without the names of the files.
fn hunks(objects: &Objects) -> Vec<String> {
    let text = |object: &Option<Value>| object.as_ref().map(yaml::to_string).unwrap_or_default();
    let (old, new) = (text(&objects.live), text(&objects.predicted));
    line_diff(&old, &new).unified_diff().to_string().lines().map(str::to_owned).collect()
}

fn file_diff(name: &str, objects: &Objects, page: &mut Page) {
    let lines = hunks(objects);
    if lines.is_empty() {
        return;
    }
    let path =
        |side, object: &Option<Value>| object.as_ref().map_or("/dev/null".to_owned(), |_| format!("{side}/{name}"));
    page.exact_line(STRONG, &format!("--- {}", path("a", &objects.live)));
    page.exact_line(STRONG, &format!("+++ {}", path("b", &objects.predicted)));
    for line in lines {
        let style = match line.as_bytes().first() {
            Some(b'-') => BAD,
            Some(b'+') => GOOD,
            Some(b'@') => FAINT,
            _ => PLAIN,
        };
        page.exact_line(style, &line);
    }
}

fn file_name(resource: &Resource) -> String {
    let id = &resource.id;
    let name = if id.name.is_empty() { &resource.generate_name } else { &id.name };
    let parts = [resource.application.as_deref().unwrap_or_default(), &id.group, &id.kind, &id.namespace, name];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/") + ".yaml"
}
