//! Single-quoted and double-quoted scalars.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use super::{Scanner, fold, push_line_breaks};

impl<'a> Scanner<'a> {
    /// Its later lines must start to the right of the column `parent`. Unless it is `wanted`, the text is partial.
    pub(super) fn quoted(&mut self, parent: usize, wanted: bool) -> Option<Cow<'a, str>> {
        let quote = self.peek();
        self.at += 1;
        let mut text = String::new();
        let opened_at = self.at;
        loop {
            let start = self.at;
            self.at += match quote {
                b'"' => memchr3(b'"', b'\\', b'\n', self.rest())?,
                _ => memchr2(b'\'', b'\n', self.rest())?,
            };
            let (run, stop) = (&self.text[start..self.at], self.peek());
            self.at += 1;
            let is_closed = stop == quote && (quote == b'"' || self.peek() != quote);
            if is_closed && start == opened_at {
                return Some(run.into());
            }
            if wanted {
                text.push_str(if stop == b'\n' { run.trim_ascii_end() } else { run });
            } else {
                text.clear();
            }
            match stop {
                _ if is_closed => return Some(text.into()),
                b'\n' => fold(&mut text, self.continue_quoted(parent)?),
                b'\\' if self.peek() == b'\n' => {
                    self.at += 1;
                    push_line_breaks(&mut text, self.continue_quoted(parent)?);
                }
                b'\\' => text.push(self.escape()?),
                _ => {
                    self.at += 1;
                    text.push('\'');
                }
            }
        }
    }

    /// Moves to where the scalar goes on, and counts the blank lines on the way.
    fn continue_quoted(&mut self, parent: usize) -> Option<usize> {
        let mut blank_lines = 0;
        loop {
            let indent = self.skip_spaces();
            match self.peek() {
                b'\n' => self.at += 1,
                b'\t' => return None,
                _ => return (indent >= parent).then_some(blank_lines),
            }
            blank_lines += 1;
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.peek();
        self.at += 1;
        Some(match letter {
            b'n' => '\n',
            b'"' | b'\\' | b'/' | b' ' => char::from(letter),
            b't' => '\t',
            b'r' => '\r',
            b'x' => self.code_point(2)?,
            b'u' => self.code_point(4)?,
            b'U' => self.code_point(8)?,
            _ => return None,
        })
    }

    fn code_point(&mut self, length: usize) -> Option<char> {
        let digits = self.rest().get(..length)?;
        self.at += length;
        char::from_u32(digits.iter().try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?))?)
    }
}
