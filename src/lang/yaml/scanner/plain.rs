//! Unquoted scalars, which kubectl wraps over several lines.

use std::borrow::Cow;

use super::{END, Gap, Output, Plain, Scanner, fold};

#[derive(Clone, Copy)]
pub enum Context {
    Block,
    /// Between brackets or braces.
    Flow,
}

const FLOW_STOPS: [bool; 256] = byte_set(b"\n\t:#,[]{}");
const INDICATORS: [bool; 256] = byte_set(b"?:,[]{}#&*!|>'\"%@`\t\n\0");

const fn byte_set(mut members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [member, rest @ ..] = members {
        set[*member as usize] = true;
        members = rest;
    }
    set
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn plain_scalar<O: Output>(&mut self, parent: usize) -> Option<O> {
        let first = self.plain_start(Context::Block)?;
        let gap = self.finish_line()?;
        plain_value(if self.column <= parent { first.into() } else { self.wrapped(first, gap, parent)?.into() })
    }

    /// The whole of a scalar that goes on after its `first` line and `gap`.
    fn wrapped(&mut self, first: &str, mut gap: Gap, parent: usize) -> Option<String> {
        let mut text = first.to_owned();
        while self.column > parent {
            if gap.has_comment {
                return None;
            }
            fold(&mut text, gap.blank_lines);
            text.push_str(self.block_words());
            gap = self.finish_line()?;
        }
        Some(text)
    }

    /// The first line of a scalar, which cannot start with every character.
    #[inline(always)]
    pub(super) fn plain_start(&mut self, context: Context) -> Option<&'a str> {
        if INDICATORS[usize::from(self.peek())] {
            return None;
        }
        let text = match context {
            Context::Block => self.block_words(),
            Context::Flow => self.flow_words(),
        };
        (!matches!(text.as_bytes(), [b'-'] | [b'-', b' ', ..])).then_some(text)
    }

    /// Reads up to the end of the line, a comment, a colon that ends a key, or something that the caller declines.
    #[inline(always)]
    fn block_words(&mut self) -> &'a str {
        let start = self.at;
        loop {
            let rest = self.rest();
            let length = word_length(rest);
            self.at += length;
            if rest[..length].last() == Some(&b':') {
                self.at -= 1;
                break;
            }
            if self.peek() != b' ' || self.byte_at(self.at + 1) == b'#' {
                break;
            }
            self.at += 1;
        }
        self.text[start..self.at].trim_ascii_end()
    }

    /// As [`Self::block_words`], and brackets and commas end it too.
    fn flow_words(&mut self) -> &'a str {
        let start = self.at;
        loop {
            let rest = self.rest();
            self.at += rest.iter().position(|&byte| FLOW_STOPS[usize::from(byte)]).unwrap_or(rest.len());
            let is_text = match (self.peek(), self.byte_at(self.at + 1)) {
                (b':', b' ' | b'\n' | END) => false,
                (b':', next) => next == b':' || !FLOW_STOPS[usize::from(next)],
                (b'#', _) => !self.is_blank_at(self.at.wrapping_sub(1)),
                _ => false,
            };
            if !is_text {
                return self.text[start..self.at].trim_ascii_end();
            }
            self.at += 1;
        }
    }
}

/// How many bytes come before the first white space. This is the scanner's inner loop, so it takes eight at a time.
#[inline]
fn word_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        // The subtraction borrows at the first byte that is a space or less, and sets its top bit.
        let blanks = word.wrapping_sub(ONES * u64::from(b' ' + 1)) & !word & (ONES << 7);
        if blanks != 0 {
            return index * 8 + blanks.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|&&byte| byte > b' ').count()
}

#[inline]
pub(super) fn plain_value<O: Output>(text: Cow<'_, str>) -> Option<O> {
    // Only `.inf` and `.nan` can be wrong, so the rest needs no look unless it is built.
    if !O::IS_BUILT && !matches!(text.as_bytes(), [b'.', _, _, _] | [_, b'.', _, _, _]) {
        return Some(O::of(Default::default));
    }
    Plain::of(&text).to_value(text).map(|value| O::of(|| value))
}
