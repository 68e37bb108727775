//! Finds the items of a `List` by their indentation, so that each can be read on its own.
//!
//! A cut may be wrong, inside a quoted scalar for one. Then the item before it does not parse, and the caller reads the
//! list whole.

use memchr::{memchr_iter, memmem};
use serde_json::{Value, json};

use crate::lang::yaml::{Lines, Piece, count_lines, scan, without_preamble};
use crate::lang::{Parts, json};
use crate::source::document::File;

const KEY: &str = "items:\n";

pub struct Split {
    /// The list with no items.
    pub envelope: Value,
    /// Each is a JSON object, or a YAML list of one item. There is at most one more than the limit on objects.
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

/// The same for JSON with a line for each brace of an item, as kubectl and jq print it.
pub fn split_json(piece: &Piece, file: &File) -> Option<Split> {
    const KEY: &str = "\"items\": [\n";
    let text = &file.text[piece.range.clone()];
    let body_at = memmem::find(text.as_bytes(), KEY.as_bytes())? + KEY.len();
    let (head, body) = text.split_at(body_at);
    let indent = &body[..body.len() - body.trim_start_matches(' ').len()];
    json::parse(&format!("{head}]}}"), Parts::Nothing, &file.limits)?;

    let (closer, mut lines) = (format!("\n{indent}}}"), Lines::from_start_of(piece, &file.text));
    let (offset, mut start, mut items) = (piece.range.start + body_at, 0, Vec::new());
    for at in memmem::find_iter(body.as_bytes(), &closer) {
        let end = at + closer.len();
        if items.len() <= file.limits.objects {
            items.push(lines.piece(offset + start..offset + end));
        }
        if !body[end..].starts_with(&format!(",\n{indent}{{")) {
            let envelope = json::parse(&[head, &body[end..]].concat(), Parts::All, &file.limits)?;
            return Some(Split { envelope, items }).filter(|split| split.envelope["items"] == json!([]));
        }
        start = end + ",\n".len();
    }
    None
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
    for (line_end, number) in outer_lines(body, indent) {
        let line = &body[line_end + 1..];
        if starts_item(line) {
            starts.extend((starts.len() <= most).then_some((line_end + 1, number)));
        } else if !matches!(line.first(), Some(b' ' | b'\t' | b'\n' | b'#')) {
            return Some((starts, line_end + 1));
        }
    }
    Some((starts, body.len()))
}

/// The line end before each line that may have content in the first column or at `indent`, and that line's number.
fn outer_lines(body: &[u8], indent: usize) -> impl Iterator<Item = (usize, usize)> {
    // Most blocks hold no such line. With no early exit, the compiler looks at many bytes at a time.
    const BLOCK: usize = 128;
    let block_at = |at: usize| body.get(at..)?.first_chunk::<BLOCK>();
    let is_inner = move |start: usize| {
        let (block, first, indented) = (block_at(start)?, block_at(start + 1)?, block_at(start + 1 + indent)?);
        let (mut lines, mut outer) = (0u8, 0u8);
        for at in 0..BLOCK {
            let is_end = block[at] == b'\n';
            lines = lines.wrapping_add(is_end.into());
            outer |= u8::from(is_end & ((first[at] != b' ') | (indented[at] != b' ')));
        }
        (outer == 0).then_some(usize::from(lines))
    };
    let mut passed = 0;
    let outer_blocks = body.chunks(BLOCK).zip((0..).step_by(BLOCK)).filter_map(move |(block, start)| {
        let (before, inner) = (passed, is_inner(start));
        passed += inner.unwrap_or_else(|| memchr_iter(b'\n', block).count());
        inner.is_none().then_some((block, start, before))
    });
    outer_blocks
        .flat_map(|(block, start, before)| memchr_iter(b'\n', block).map(move |at| start + at).zip(before + 1..))
}
