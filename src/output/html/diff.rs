//! Changed fields side by side, with the changed words marked.

use similar::ChangeTag;

use super::markup::Html;
use super::parts;
use crate::kube::apply::Cause;
use crate::output::style::{NOTABLE, PLAIN};
use crate::output::text_diff::{Line, MOST_EDITED_LINES, edited};
use crate::output::values::Shown;
use crate::report::Change;

/// So many fields of a resource stand open, and so many lines of a field.
const MOST_OPEN: usize = 60;

pub struct Field<'a> {
    pub change: &'a Change,
    pub cause: String,
    /// It is older than the change under review, or a rule hides it.
    pub is_aside: bool,
}

/// One line of both sides.
enum Pair {
    Same(String),
    Replaced(Option<String>, Option<String>),
    Edited(Vec<(ChangeTag, String)>),
    /// What stands across both sides.
    Remark(&'static str),
}

/// `sides` name the left and the right one.
pub fn draw(sides: [&str; 2], fields: &[Field], html: &mut Html) {
    if fields.is_empty() {
        return;
    }
    html.tag("div", "diff").with(|html| {
        html.tag("div", "line sides").with(|html| sides.iter().for_each(|side| html.tag("span", "").text(side)));
        parts::folded_after(MOST_OPEN, fields, html, field);
    });
}

/// The text of an object that only the right side has.
pub fn added(text: &str, html: &mut Html) {
    html.tag("ins", "whole").with(|html| parts::listing(text, html));
}

fn field(Field { change, cause, is_aside }: &Field, html: &mut Html) {
    html.tag("div", if *is_aside { "change aside" } else { "change" }).with(|html| {
        // A whole object or file has no field to name.
        if !change.path.steps().is_empty() {
            html.tag("p", "field").with(|html| {
                html.tag("code", "").text(&change.path);
                let style = if change.cause == Cause::Drift && !is_aside { NOTABLE } else { PLAIN };
                for tag in [if change.older { "older drift" } else { "" }, cause].iter().filter(|it| !it.is_empty()) {
                    html.styled("span", "tag", style).text(tag);
                }
            });
        }
        parts::folded_after(MOST_OPEN, &pairs(change), html, line);
    });
}

fn pairs(change: &Change) -> Vec<Pair> {
    match Shown::of(change) {
        Shown::Hidden(what) => vec![Pair::Remark(what)],
        Shown::Inline(from, to) if change.lost => vec![Pair::Replaced(Some(from), Some(to))],
        Shown::Inline(from, to) => vec![pair(change.from.as_ref().map(|_| from), change.to.as_ref().map(|_| to))],
        Shown::Block(lines) => side_by_side(lines),
    }
}

fn pair(old: Option<String>, new: Option<String>) -> Pair {
    match old.as_ref().zip(new.as_ref()).and_then(|(old, new)| edited(old, new)) {
        Some(Line::Edited(runs)) => Pair::Edited(runs),
        _ => Pair::Replaced(old, new),
    }
}

/// Lines that are added stand beside those that were removed just before them.
fn side_by_side(lines: Vec<Line>) -> Vec<Pair> {
    let (mut pairs, mut removed, mut added) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines.into_iter().map(Some).chain([None]) {
        let next = match line {
            Some(Line::Removed(text)) => {
                removed.push(text);
                continue;
            }
            Some(Line::Added(text)) => {
                added.push(text);
                continue;
            }
            Some(Line::Same(text)) => Some(Pair::Same(text)),
            Some(Line::Edited(runs)) => Some(Pair::Edited(runs)),
            Some(Line::Gap) => Some(Pair::Remark("⋯")),
            None => None,
        };
        let count = removed.len().max(added.len());
        let pair = if count <= MOST_EDITED_LINES { pair } else { Pair::Replaced };
        let (mut old, mut new) = (removed.drain(..), added.drain(..));
        pairs.extend((0..count).map(|_| pair(old.next(), new.next())).chain(next));
    }
    pairs
}

fn line(pair: &Pair, html: &mut Html) {
    html.tag("div", "line").with(|html| match pair {
        Pair::Same(text) => (0..2).for_each(|_| html.tag("span", "same").text(text)),
        Pair::Remark(text) => html.tag("span", "across").text(text),
        Pair::Replaced(old, new) => {
            old.iter().for_each(|text| html.tag("del", "").text(text));
            new.iter().for_each(|text| html.tag("ins", "").text(text));
        }
        Pair::Edited(runs) => {
            html.tag("del", "").with(|html| side(runs, ChangeTag::Delete, html));
            html.ours(" ");
            html.tag("ins", "").with(|html| side(runs, ChangeTag::Insert, html));
        }
    });
}

/// One version of an edited line, with its `own` runs marked.
fn side(runs: &[(ChangeTag, String)], own: ChangeTag, html: &mut Html) {
    for (tag, text) in runs {
        // Where the line end is the difference, it has to be seen.
        let text = text.replace('\n', "\\n");
        if *tag == own {
            html.tag("mark", "").with(|html| html.text(text));
        } else if *tag == ChangeTag::Equal {
            html.text(text);
        }
    }
}
