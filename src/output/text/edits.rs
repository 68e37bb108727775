//! What a change does in Git beyond the differences from live, and the one line for chart labels and checksums.

use super::change::changes;
use super::diff::SOURCE_COLUMN;
use crate::object::words;
use crate::output::style::{FAINT, NOTABLE, PLAIN, STRONG};
use crate::output::wording::resource::sign_of_edit;
use crate::output::{Cell, Page, stamps};
use crate::report::{Edit, Edited, Part, Report};

pub fn edits(report: &Report, page: &mut Page) {
    if report.edits.is_empty() {
        return;
    }
    page.gap();
    page.line(0, Cell::new(STRONG.underline(), "Changed in Git, from the base"));
    page.gap();
    report.edits.iter().for_each(|edit| draw(edit, page));
}

fn draw(edit: &Edit, page: &mut Page) {
    let hook = (edit.of == Edited::Hook).then_some("hook");
    let about: Vec<_> = hook.into_iter().chain(edit.application.as_deref()).collect();
    let about = if about.is_empty() { String::new() } else { format!(" ({})", about.join(" of ")) };
    let heading = sign_of_edit(edit).then(PLAIN, " ").then(STRONG, edit).then(PLAIN, about);
    let is_file = edit.of == Edited::Configuration;
    page.line(0, if is_file { heading } else { heading.padded(SOURCE_COLUMN).then(FAINT, &edit.source) });
    changes(&edit.changes.iter().map(|change| (change, String::new())).collect::<Vec<_>>(), page);
}

/// With `-v` nothing is folded.
pub fn folded_stamps(report: &Report, part: Part, page: &mut Page) {
    let with_stamps = || report.comparisons().filter(|(_, it)| stamps::folded(it, part).next().is_some());
    let names: Vec<_> = with_stamps().map(|(resource, _)| resource.to_string()).collect();
    if names.is_empty() || page.verbose {
        return;
    }
    let what = stamps::describe(with_stamps().flat_map(|(_, it)| stamps::folded(it, part)), &str::to_owned);
    let heading = Cell::new(NOTABLE, "~ ").then(STRONG, "Chart labels and checksums");
    page.line(0, heading.then(PLAIN, format!(" of {}: {what}", words::some_of(&names))));
}
