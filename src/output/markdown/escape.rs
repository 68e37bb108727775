//! Users' text in Markdown. It stands in code, where no markup, HTML, link or mention acts.

use std::fmt::Display;

use crate::output::page::{defused, printable};
use crate::output::values::abridged;

const LONGEST_SPAN: usize = 300;
const LONGEST_PROSE: usize = 1_000;
const LONGEST_LINE: usize = 400;

/// A code span.
pub fn code(text: impl Display) -> String {
    let text = printable(&abridged(&text.to_string(), LONGEST_SPAN)).into_owned();
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let space = if text.is_empty() || text.starts_with('`') || text.ends_with('`') { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

/// A sentence on one line, with every word that is more than letters and digits in a code span.
pub fn prose(text: impl Display) -> String {
    let word = |word: &str| {
        let core = word.trim_start_matches('(').trim_end_matches(['.', ',', ';', ':', '?', ')']);
        if core.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '\'')) {
            word.to_owned()
        } else {
            // A word that its message has marked as code already needs no second pair of marks.
            let bare = Some(core.trim_matches('`')).filter(|bare| !bare.is_empty());
            word.replacen(core, &code(bare.unwrap_or(core)), 1)
        }
    };
    abridged(&text.to_string(), LONGEST_PROSE).split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

/// Code inside an HTML element, where Markdown is not read.
pub fn html_code(text: impl Display) -> String {
    let entity = |c: char| if "&<>\"'`|@*_[]\\".contains(c) { format!("&#{};", u32::from(c)) } else { c.to_string() };
    format!(
        "<code>{}</code>",
        printable(&abridged(&text.to_string(), LONGEST_SPAN)).chars().map(entity).collect::<String>()
    )
}

/// A code block that none of its lines can close.
pub fn fenced<S: AsRef<str>>(language: &str, lines: &[S]) -> String {
    let line = |line: &S| {
        defused(&printable(&abridged(line.as_ref(), LONGEST_LINE).replace('\t', "    "))).into_owned() + "\n"
    };
    let body: String = lines.iter().map(line).collect();
    let fence = "`".repeat(longest_run_of_ticks(&body).max(2) + 1);
    format!("{fence}{language}\n{body}{fence}\n")
}

fn longest_run_of_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
