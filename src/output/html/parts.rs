//! The small pieces that several sections are made of.

use std::fmt::Display;

use anstyle::Style;

use super::anchors::Anchor;
use super::markup::Html;
use crate::object::{Origin, credentials};
use crate::output::Cell;
use crate::output::values::abridged;
use crate::output::wording::Note;
use crate::report::Report;

/// A status as a word. The style sheet adds a sign for its style, so that no status shows by colour alone.
pub fn badge(style: Style, word: impl Display, html: &mut Html) {
    html.styled("span", "badge", style).text(word);
}

/// The first run of `cell` as a badge, and the others after it.
pub fn status(cell: &Cell, html: &mut Html) {
    let mut runs = cell.runs();
    runs.next().into_iter().for_each(|(style, word)| badge(style, word, html));
    runs.for_each(|(_, remark)| html.tag("span", "remark").text(remark.trim_start_matches([',', ' '])));
}

/// Nothing for a check that has no environments.
pub fn environment(report: &Report, html: &mut Html) {
    report.environment.label().into_iter().for_each(|label| html.tag("span", "tag").text(label));
}

/// The name of an object, as a link where the page shows it.
pub fn name(name: impl Display, anchor: Option<&Anchor>, html: &mut Html) {
    match anchor {
        Some(anchor) => html.tag("a", "object").link(anchor).text(name),
        None => html.tag("span", "object").text(name),
    }
}

/// The first line of `text`. It is masked first, since a URL that is cut no longer shows what its password is.
pub fn shortened(text: &str, longest: usize) -> String {
    abridged(credentials::masked(text).lines().next().unwrap_or_default(), longest).into_owned()
}

/// Our own sentences, with code between backticks.
pub fn prose(text: &'static str, html: &mut Html) {
    for (number, part) in text.split('`').enumerate() {
        if number % 2 == 0 { html.text(part) } else { html.tag("code", "").with(|html| html.text(part)) }
    }
}

pub fn source(origin: Option<&Origin>, html: &mut Html) {
    origin.into_iter().for_each(|origin| html.tag("code", "source").text(origin));
}

/// The first line of what is unfolded: its file and line, whatever `more` adds, and a link to it.
pub fn byline(origin: Option<&Origin>, anchor: &Anchor, html: &mut Html, more: impl FnOnce(&mut Html)) {
    html.tag("p", "byline").with(|html| {
        source(origin, html);
        more(html);
        html.tag("a", "permalink").link(anchor).text("Link");
    });
}

pub fn notes(notes: &[Note], html: &mut Html) {
    if notes.is_empty() {
        return;
    }
    html.tag("dl", "notes").with(|html| {
        for note in notes {
            if !note.label.is_empty() {
                html.styled("dt", "", note.style).text(&note.label);
            }
            html.tag("dd", "").with(|html| {
                html.cell(&note.lead);
                html.text(note.message.trim_end());
            });
        }
    });
}

/// A long list in batches, each of which the browser can skip while it is off the screen.
pub fn in_batches<T>(items: &[T], html: &mut Html, mut draw: impl FnMut(&T, &mut Html)) {
    const BATCH: usize = 25;
    for batch in items.chunks(BATCH) {
        html.tag("div", "batch").with(|html| batch.iter().for_each(|item| draw(item, html)));
    }
}

/// The first `most` of `items`, and then the others folded.
pub fn folded_after<T>(most: usize, items: &[T], html: &mut Html, mut draw: impl FnMut(&T, &mut Html)) {
    let (first, rest) = items.split_at(most.min(items.len()));
    first.iter().for_each(|item| draw(item, html));
    if !rest.is_empty() {
        html.tag("details", "more").with(|html| {
            html.tag("summary", "").text(format_args!("{} more", rest.len()));
            in_batches(rest, html, draw);
        });
    }
}

/// A block of code that scrolls by itself, also by keyboard.
pub fn listing(text: &str, html: &mut Html) {
    html.tag("pre", "").fixed("tabindex", "0").text(text.trim_end());
}
