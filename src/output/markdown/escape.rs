//! Users' text in Markdown. It stands in code, where no markup, HTML, link or mention acts.

use std::fmt::Display;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::output::page::{defused, printable};
use crate::output::values::abridged;

const LONGEST_SPAN: usize = 300;
const LONGEST_PROSE: usize = 1_000;
pub const LONGEST_LINE: usize = 400;

/// A code span.
pub fn code(text: impl Display) -> String {
    let text = printable(&abridged(&text.to_string(), LONGEST_SPAN)).into_owned();
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let space = if text.is_empty() || text.starts_with('`') || text.ends_with('`') { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

/// A sentence on one line. What it quotes, and every word that is more than letters and digits, is a code span.
pub fn prose(text: impl Display) -> String {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(\(*)(?:`([^`]+)`|("[^"`]*"))([.,;:?)]*)(?: |$)|(\(*)([^ ]*?)([.,;:?)]*)(?: |$)"#)
            .expect("the pattern is valid")
    });
    let part = |found: Captures| {
        let get = |groups: &[usize]| groups.iter().find_map(|group| found.get(*group)).map_or("", |it| it.as_str());
        let (core, is_quoted) = (get(&[2, 3, 6]), found.get(6).is_none());
        let is_plain = !is_quoted && core.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '\''));
        // A backtick inside a span would read as a span within it.
        let core = if is_plain { core.to_owned() } else { code(core.replace('`', "'")) };
        format!("{}{core}{}", get(&[1, 5]), get(&[4, 7]))
    };
    let line = abridged(&text.to_string(), LONGEST_PROSE).split_whitespace().collect::<Vec<_>>().join(" ");
    PART.captures_iter(&line).map(part).collect::<Vec<_>>().join(" ").trim_end().to_owned()
}

/// Prose in a cell of a table, where a bar would end the cell.
pub fn cell(text: impl Display) -> String {
    prose(text).replace('|', "\\|")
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
