//! Unquoted scalars, which kubectl wraps over several lines.

use std::borrow::Cow;

use serde_json::Value;

use super::{END, Plain, Scanner, fold};

#[derive(Clone, Copy)]
pub enum Context {
    Block,
    /// Between brackets or braces.
    Flow,
}

const BLOCK_STOPS: [bool; 256] = byte_set(b"\n\t:#");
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
    pub(super) fn plain_scalar(&mut self, parent: usize, wanted: bool) -> Option<Value> {
        let mut text = Cow::Borrowed(self.plain_start(Context::Block)?);
        loop {
            let gap = self.finish_line()?;
            if self.column <= parent {
                return plain_value(text, wanted);
            }
            if gap.has_comment {
                return None;
            }
            fold(text.to_mut(), gap.blank_lines);
            text.to_mut().push_str(self.plain_line(Context::Block));
        }
    }

    /// The first line of a scalar, which cannot start with every character.
    pub(super) fn plain_start(&mut self, context: Context) -> Option<&'a str> {
        if INDICATORS[usize::from(self.peek())] {
            return None;
        }
        Some(self.plain_line(context)).filter(|text| *text != "-" && !text.starts_with("- "))
    }

    /// Reads up to the end of the line, a comment, a colon that ends a key, or something that the caller declines.
    fn plain_line(&mut self, context: Context) -> &'a str {
        let stops = match context {
            Context::Block => &BLOCK_STOPS,
            Context::Flow => &FLOW_STOPS,
        };
        let start = self.at;
        loop {
            let rest = self.rest();
            self.at += rest.iter().position(|&byte| stops[usize::from(byte)]).unwrap_or(rest.len());
            let is_text = match (self.peek(), self.byte_at(self.at + 1)) {
                (b':', b' ' | b'\n' | END) => false,
                (b':', next) => next == b':' || !stops[usize::from(next)],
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

pub fn plain_value(text: Cow<'_, str>, wanted: bool) -> Option<Value> {
    // Only `.inf` and `.nan` can be wrong, so the rest needs no look unless it is wanted.
    if wanted || text.len() <= "-.inf".len() && text.contains('.') {
        Plain::of(&text).to_value(text)
    } else {
        Some(Value::Null)
    }
}
