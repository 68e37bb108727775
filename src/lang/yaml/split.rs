//! Cuts a stream into documents at `---` and `...`, which end a document wherever they start a line.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

/// A stretch of a file.
#[derive(Clone, Debug)]
pub struct Piece {
    pub range: Range<usize>,
    /// The line on which it starts, from 1.
    pub line: usize,
}

/// The documents that hold more than comments, each from its first line of content.
pub fn documents(text: &str) -> impl Iterator<Item = Piece> {
    let mut markers = Markers::new(text);
    let mut lines = Lines { text, counted: 0, line: 1 };
    let mut next = 0;
    std::iter::from_fn(move || {
        while next < text.len() {
            let end = markers.first_from(next).unwrap_or(text.len());
            let start = end - without_preamble(&text[next..end]).len();
            next = end + MARKER_LENGTH;
            if start < end {
                return Some(lines.piece(start..end));
            }
        }
        None
    })
}

/// Gives pieces their line numbers. They must come in the order of their starts, so that no line is counted twice.
pub struct Lines<'a> {
    text: &'a str,
    counted: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn from_start_of(piece: &Piece, text: &'a str) -> Self {
        Self { text, counted: piece.range.start, line: piece.line }
    }

    pub fn piece(&mut self, range: Range<usize>) -> Piece {
        self.line += count_lines(&self.text[self.counted..range.start]);
        self.counted = range.start;
        Piece { range, line: self.line }
    }
}

pub fn count_lines(text: &str) -> usize {
    memchr_iter(b'\n', text.as_bytes()).count()
}

/// Skips blank lines, comments and directives.
pub fn without_preamble(mut text: &str) -> &str {
    while !text.is_empty() {
        let (line, rest) = text.split_at(memchr(b'\n', text.as_bytes()).map_or(text.len(), |end| end + 1));
        let content = line.trim_ascii_start();
        if !(content.is_empty() || content.starts_with('#') || line.starts_with("%YAML ")) {
            break;
        }
        text = rest;
    }
    text
}

const MARKER_LENGTH: usize = 3;

/// Finds markers in order. It remembers the next of each sort, so that the text is searched only once.
struct Markers<'a> {
    text: &'a [u8],
    searches: [std::iter::Peekable<memmem::FindIter<'a, 'static>>; 2],
}

impl<'a> Markers<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.as_bytes();
        Self { text, searches: ["\n---", "\n..."].map(|marker| memmem::find_iter(text, marker).peekable()) }
    }

    fn first_from(&mut self, from: usize) -> Option<usize> {
        let text = self.text;
        let stands_alone = |at: usize| text.get(at + MARKER_LENGTH).is_none_or(|next| b" \t\n".contains(next));
        if from == 0 && (text.starts_with(b"---") || text.starts_with(b"...")) && stands_alone(0) {
            return Some(0);
        }
        let found = self.searches.iter_mut().filter_map(|search| {
            while search.next_if(|line_end| line_end + 1 < from || !stands_alone(line_end + 1)).is_some() {}
            search.peek().map(|line_end| line_end + 1)
        });
        found.min()
    }
}
