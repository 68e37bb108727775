//! Finds the items of a block-style `List` by their indentation, so that each can be read on its own.
//!
//! A cut may be wrong, inside a quoted scalar for one. Then the item before it does not parse, and the caller reads the
//! list whole.

use memchr::{memchr_iter, memmem};
use serde_json::Value;

use crate::lang::Parts;
use crate::lang::yaml::{Piece, count_lines, scan, without_preamble};
use crate::source::document::File;

const KEY: &str = "items:\n";

pub struct Split {
    /// The list with no items.
    pub envelope: Value,
    /// Each is a YAML list of one item. There is at most one more than the limit on objects.
    pub items: Vec<Piece>,
}

pub fn split(piece: &Piece, file: &File) -> Option<Split> {
    let text = &file.text[piece.range.clone()];
    let key_at = memmem::find_iter(text.as_bytes(), KEY).find(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n')?;
    let body = without_preamble(&text[key_at + KEY.len()..]);
    let body_at = text.len() - body.len();
    let (starts, length) = item_starts(body.as_bytes(), file.limits.objects)?;

    // Read alone, the part up to the key shows that the key is not inside something else.
    let head = format!("{}items: []\n", &text[..key_at]);
    scan(&head, Parts::Nothing, &file.limits)?;
    let envelope = scan(&(head + &body[length..]), Parts::All, &file.limits)?;

    let (offset, first_line) = (piece.range.start + body_at, piece.line + count_lines(&text[..body_at]));
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([length]);
    let items = starts.iter().zip(ends).take(file.limits.objects.saturating_add(1));
    let items =
        items.map(|(&(start, line), end)| Piece { range: offset + start..offset + end, line: first_line + line });
    Some(Split { envelope, items: items.collect() })
}

/// The offset and line of each item, and the offset at which the list ends.
fn item_starts(body: &[u8], most: usize) -> Option<(Vec<(usize, usize)>, usize)> {
    let indent = body.iter().take_while(|&&byte| byte == b' ').count();
    let starts_item = |line: &[u8]| {
        line.get(indent) == Some(&b'-')
            && line.get(indent + 1).is_none_or(u8::is_ascii_whitespace)
            && line.starts_with(&body[..indent])
    };
    let mut starts = starts_item(body).then(|| vec![(0, 0)])?;
    for (line_end, number) in memchr_iter(b'\n', body).zip(1..) {
        let line = &body[line_end + 1..];
        if starts_item(line) {
            starts.extend((starts.len() <= most).then_some((line_end + 1, number)));
        } else if !matches!(line.first(), Some(b' ' | b'\t' | b'\n' | b'#')) {
            return Some((starts, line_end + 1));
        }
    }
    Some((starts, body.len()))
}
