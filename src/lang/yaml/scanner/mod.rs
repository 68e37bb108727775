//! The fast reader, for the regular YAML that kubectl prints and most people write.
//!
//! It either gives what the general reader would give, or declines with `None`: on anchors, tags, repeated keys, odd
//! white space and every error. What is not selected is checked all the same, but nothing is allocated for it.

mod block_scalar;
mod flow;
mod plain;
mod quoted;

use std::borrow::Cow;
use std::hash::Hasher;

use memchr::memchr;
use rustc_hash::FxHasher;
use serde_json::{Map, Value};

use super::characters::is_regular;
use super::scalar::Plain;
use crate::lang::Parts;
use crate::object::Limits;

/// YAML parsers look no further than 1,024 characters for the `:` after a key.
pub const LONGEST_SIMPLE_KEY: usize = 1000;

/// The selected parts of the one document in `text`, which holds no `---` line.
pub fn scan(text: &str, parts: Parts, limits: &Limits) -> Option<Value> {
    if !is_regular(text) {
        return None;
    }
    let mut scanner = Scanner { text, at: 0, column: 0, levels_left: limits.depth, skipped_keys: Vec::new() };
    scanner.find_content()?;
    let value: Value = scanner.node(0, &parts)?;
    (scanner.column == 0 && (value.is_object() || value.is_array())).then_some(value)
}

/// Each method that reads a block node leaves the scanner at the first content after it.
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// The column of the node at hand, from 1. At the end of the text it is 0, which closes every collection.
    column: usize,
    levels_left: usize,
    /// For each open map, the hashes of the keys that are not selected, to find a repeated one.
    skipped_keys: Vec<u64>,
}

/// What reading a node gives: its value, or nothing where it is only checked. Each gets code of its own.
trait Output: Sized {
    const IS_BUILT: bool;

    fn of(build: impl FnOnce() -> Value) -> Self;
    fn into_value(self) -> Option<Value>;
}

impl Output for Value {
    const IS_BUILT: bool = true;

    fn of(build: impl FnOnce() -> Value) -> Self {
        build()
    }

    fn into_value(self) -> Option<Value> {
        Some(self)
    }
}

impl Output for () {
    const IS_BUILT: bool = false;

    fn of(_: impl FnOnce() -> Value) {}

    fn into_value(self) -> Option<Value> {
        None
    }
}

/// A map that is being read.
struct OpenMap {
    entries: Map<String, Value>,
    first_skipped_key: usize,
}

impl OpenMap {
    fn insert(&mut self, key: Cow<'_, str>, value: Value) -> Option<()> {
        self.entries.insert(key.into_owned(), value).is_none().then_some(())
    }
}

/// What lay between the end of a line and the next content.
struct Gap {
    blank_lines: usize,
    has_comment: bool,
}

impl<'a> Scanner<'a> {
    /// `parent` is the column of the collection around the node.
    fn node<O: Output>(&mut self, parent: usize, parts: &Parts) -> Option<O> {
        if self.is_at_dash() {
            return self.sequence(parts);
        }
        let start = self.at;
        match self.key() {
            Some(key) => self.mapping(key, parts),
            None => {
                self.at = start;
                self.leaf(parent, parts)
            }
        }
    }

    /// A scalar or a flow collection.
    #[inline]
    fn leaf<O: Output>(&mut self, parent: usize, parts: &Parts) -> Option<O> {
        let value = match self.peek() {
            b'|' | b'>' => return self.block_scalar(parent),
            // Half the lines of `managedFields` end so.
            b'{' if self.rest().starts_with(b"{}\n") && self.levels_left > 0 => {
                self.at += "{}".len();
                O::of(|| Map::new().into())
            }
            b'"' | b'\'' | b'[' | b'{' => self.flow_node(parent, parts)?,
            _ => return self.plain_scalar(parent),
        };
        self.finish_line()?;
        Some(value)
    }

    fn sequence<O: Output>(&mut self, parts: &Parts) -> Option<O> {
        self.descend()?;
        let column = self.column;
        let mut items = Vec::new();
        while self.column == column && self.is_at_dash() {
            let dash = self.at;
            self.at += 1;
            if self.is_at_line_end() {
                self.finish_line()?;
            } else {
                self.column += self.at - dash;
            }
            let item = if self.column > column { self.node(column, parts)? } else { O::of(|| Value::Null) };
            if let Some(item) = item.into_value() {
                items.push(item);
            }
        }
        self.levels_left += 1;
        (self.column <= column).then(|| O::of(|| Value::Array(items)))
    }

    fn mapping<O: Output>(&mut self, mut key: Cow<'a, str>, parts: &Parts) -> Option<O> {
        let column = self.column;
        let mut map = self.open_map()?;
        loop {
            match selected::<O>(parts, &key) {
                Some(selected) => map.insert(key, self.value_of_key(column, &selected)?)?,
                None => self.value_of_key(column, parts).map(|()| self.skip_key(&key))?,
            }
            if self.column != column {
                return self.close_map(map).filter(|_| self.column < column);
            }
            key = self.key()?;
        }
    }

    #[inline]
    fn value_of_key<O: Output>(&mut self, column: usize, parts: &Parts) -> Option<O> {
        if !self.is_at_line_end() {
            return self.leaf(column, parts);
        }
        self.finish_line()?;
        // A list may stand as far left as its key.
        if self.column > column || self.column == column && self.is_at_dash() {
            self.node(column, parts)
        } else {
            Some(O::of(|| Value::Null))
        }
    }

    /// Reads a key and its colon.
    #[inline(always)]
    fn key(&mut self) -> Option<Cow<'a, str>> {
        let key = self.key_text(plain::Context::Block)?;
        self.at += 1;
        self.is_blank_at(self.at).then_some(key)
    }

    /// Reads a key up to its colon.
    #[inline(always)]
    fn key_text(&mut self, context: plain::Context) -> Option<Cow<'a, str>> {
        let start = self.at;
        let key = match self.peek() {
            b'"' | b'\'' => self.quoted(usize::MAX, true)?,
            _ => match self.plain_start(context)? {
                "<<" => return None,
                text => match Plain::of(text) {
                    Plain::Text => text.into(),
                    other => other.to_key(text.into())?,
                },
            },
        };
        (self.peek() == b':' && self.at - start <= LONGEST_SIMPLE_KEY).then_some(key)
    }

    fn descend(&mut self) -> Option<()> {
        self.levels_left = self.levels_left.checked_sub(1)?;
        Some(())
    }

    fn open_map(&mut self) -> Option<OpenMap> {
        self.descend()?;
        Some(OpenMap { entries: Map::new(), first_skipped_key: self.skipped_keys.len() })
    }

    /// Two keys with one hash count as repeated, which only leaves the document to the general reader.
    #[inline]
    fn skip_key(&mut self, key: &str) {
        let mut hasher = FxHasher::default();
        hasher.write(key.as_bytes());
        self.skipped_keys.push(hasher.finish());
    }

    #[inline]
    fn close_map<O: Output>(&mut self, map: OpenMap) -> Option<O> {
        are_distinct(&mut self.skipped_keys[map.first_skipped_key..]).then_some(())?;
        self.skipped_keys.truncate(map.first_skipped_key);
        self.levels_left += 1;
        Some(O::of(|| Value::Object(map.entries)))
    }

    /// Passes what is left of a line, which may be a comment, and moves to the next content.
    #[inline(always)]
    fn finish_line(&mut self) -> Option<Gap> {
        if self.peek() == b'\n' {
            self.at += 1;
            return self.find_content();
        }
        self.finish_longer_line()
    }

    fn finish_longer_line(&mut self) -> Option<Gap> {
        self.is_at_line_end().then_some(())?;
        let has_comment = self.peek() == b'#';
        self.skip_line();
        let gap = self.find_content()?;
        Some(Gap { has_comment: has_comment || gap.has_comment, ..gap })
    }

    /// From the start of a line, passes blank lines and comments.
    #[inline(always)]
    fn find_content(&mut self) -> Option<Gap> {
        let mut gap = Gap { blank_lines: 0, has_comment: false };
        loop {
            self.column = self.skip_spaces() + 1;
            match self.peek() {
                b'\n' => gap.blank_lines += 1,
                b'#' => gap.has_comment = true,
                b'\t' => return None,
                END => {
                    self.column = 0;
                    return Some(gap);
                }
                _ => return Some(gap),
            }
            self.skip_line();
        }
    }

    /// Passes spaces, and says whether only a comment or nothing is left of the line.
    #[inline]
    fn is_at_line_end(&mut self) -> bool {
        while self.peek() == b' ' {
            self.at += 1;
        }
        match self.peek() {
            b'\n' | END => true,
            b'#' => self.is_blank_at(self.at.wrapping_sub(1)),
            _ => false,
        }
    }

    fn is_at_dash(&self) -> bool {
        self.peek() == b'-' && self.is_blank_at(self.at + 1)
    }

    fn skip_spaces(&mut self) -> usize {
        let count = count_leading_spaces(self.rest());
        self.at += count;
        count
    }

    fn skip_line(&mut self) {
        self.at += match self.peek() {
            b'\n' => 1,
            _ => memchr(b'\n', self.rest()).map_or(self.rest().len(), |end| end + 1),
        };
    }

    fn is_blank_at(&self, at: usize) -> bool {
        matches!(self.byte_at(at), b' ' | b'\n' | END)
    }

    fn peek(&self) -> u8 {
        self.byte_at(self.at)
    }

    fn byte_at(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(END)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }
}

/// What is read past the end of the text. A regular text has no such byte.
const END: u8 = 0;

/// The selection under `key`, if anything there is built.
#[inline]
fn selected<O: Output>(parts: &Parts, key: &str) -> Option<Parts> {
    O::IS_BUILT.then(|| parts.under(key)).filter(|selected| selected.is_wanted())
}

#[inline]
fn are_distinct(keys: &mut [u64]) -> bool {
    /// Among this many it is quicker to try every pair than to order them.
    const FEW: usize = 16;
    if keys.len() <= FEW {
        return keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key));
    }
    keys.sort_unstable();
    keys.windows(2).all(|pair| pair[0] != pair[1])
}

/// Indentation is a third of a dump, so it is read eight bytes at a time.
#[inline]
pub fn count_leading_spaces(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return index * 8 + others.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|&&byte| byte == b' ').count()
}

/// Joins two lines of a scalar: with a space, or with the blank lines between them.
fn fold(text: &mut String, blank_lines: usize) {
    match blank_lines {
        0 => text.push(' '),
        count => push_line_breaks(text, count),
    }
}

fn push_line_breaks(text: &mut String, count: usize) {
    text.extend(std::iter::repeat_n('\n', count));
}
