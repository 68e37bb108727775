//! Lines and tables for a terminal. All text passes through here, so none of the user's can act on the terminal.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, PLAIN};

const GAP: usize = 2;

/// `text` with control characters, and those that reorder or hide text, written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    // GitHub's runner finds its older commands anywhere in a line.
    if !text.contains(is_unsafe) && !text.contains("##[") {
        return text.into();
    }
    let escaped = text.chars().map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() });
    escaped.collect::<String>().replace("##[", "##\\[").into()
}

/// A whole line of output. One that opens with `::` would be a command to GitHub Actions.
pub fn defused(line: &str) -> Cow<'_, str> {
    if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1).into() } else { line.into() }
}

/// A run of styled text within one line.
#[derive(Clone, Debug, Default)]
pub struct Cell(Vec<(Style, String)>);

impl Cell {
    pub fn new(style: Style, text: impl ToString) -> Self {
        Self::default().then(style, text)
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(PLAIN, text)
    }

    pub fn then(mut self, style: Style, text: impl ToString) -> Self {
        self.0.push((style, printable(&text.to_string()).into_owned()));
        self
    }

    pub fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn runs(&self) -> impl Iterator<Item = (Style, &str)> {
        self.0.iter().filter(|(_, text)| !text.is_empty()).map(|(style, text)| (*style, text.as_str()))
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// Followed by spaces up to `width`, and then the gap between two columns.
    pub fn padded(self, width: usize) -> Self {
        let spaces = width.saturating_sub(self.width()) + GAP;
        self.then(PLAIN, " ".repeat(spaces))
    }
}

pub struct Page {
    text: String,
    color: bool,
    /// Show what is in order, too.
    pub verbose: bool,
}

impl Page {
    pub fn new(color: bool, verbose: bool) -> Self {
        Self { text: String::new(), color, verbose }
    }

    pub fn line(&mut self, indent: usize, cell: Cell) {
        self.text.extend(std::iter::repeat_n(' ', indent));
        let mut is_first = true;
        for (style, text) in cell.0 {
            self.styled(style, &if is_first { defused(&text) } else { text.as_str().into() });
            is_first &= text.trim().is_empty();
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// A line of a format that keeps tabs and trailing spaces, such as a unified diff.
    pub fn exact_line(&mut self, style: Style, text: &str) {
        self.styled(style, &defused(text).split('\t').map(printable).collect::<Vec<_>>().join("\t"));
        self.text.push('\n');
    }

    /// `lead` and then `message`. Its further lines stand behind a bar, where CI cannot take them for commands.
    pub fn message(&mut self, indent: usize, lead: Cell, message: &str) {
        let mut lines = message.trim_end().lines();
        self.line(indent, lead.then(PLAIN, lines.next().unwrap_or_default()));
        lines.for_each(|line| self.line(indent + 2, Cell::new(FAINT, "│ ").then(PLAIN, line.replace('\t', "  "))));
    }

    /// Rows whose cells line up in columns.
    pub fn table(&mut self, indent: usize, rows: Vec<Vec<Cell>>) {
        let widths = column_widths(&rows);
        for row in rows {
            let padded =
                row.into_iter().zip(&widths).filter(|(_, width)| **width > 0).map(|(cell, width)| cell.padded(*width));
            self.line(indent, padded.fold(Cell::default(), Cell::join));
        }
    }

    /// One empty line between blocks, and none at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn styled(&mut self, style: Style, text: &str) {
        if self.color && !text.is_empty() {
            write!(self.text, "{style}{text}{style:#}").expect("a String takes any text");
        } else {
            self.text.push_str(text);
        }
    }
}

fn column_widths(rows: &[Vec<Cell>]) -> Vec<usize> {
    // One very long cell must not push a whole column off the screen.
    const WIDEST: usize = 80;
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(Cell::width).max().unwrap_or(0).min(WIDEST);
    (0..columns).map(widest).collect()
}
