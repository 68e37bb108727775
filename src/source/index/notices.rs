//! Lines that Helm and kubectl print above their YAML, and warnings about what kubectl would silently lose.

use crate::lang::yaml::{Piece, RepeatedKey, count_lines, without_preamble};
use crate::object::words::count;
use crate::object::{Code, Warning};
use crate::source::document::File;

const NOTICES: [&str; 6] = ["Pulled: ", "Digest: ", "Warning: ", "WARNING: ", "warning: ", "No resources found"];

/// Moves the start of `piece` past any such lines.
pub fn skip(piece: &mut Piece, file: &File) -> Option<Warning> {
    let text = &file.text[piece.range.clone()];
    let (mut rest, mut skipped) = (text, 0);
    while is_notice(rest) {
        rest = without_preamble(rest.split_once('\n').map_or("", |(_, after)| after));
        skipped += 1;
    }
    if skipped == 0 {
        return None;
    }
    let message = format!("skipped {} of Helm's or kubectl's own output", count(skipped, "line"));
    let warning = Code::StrayOutput.warn(message).at(&file.origin(piece.line));
    let length = text.len() - rest.len();
    piece.range.start += length;
    piece.line += count_lines(&text[..length]);
    Some(warning)
}

fn is_notice(text: &str) -> bool {
    // A log line of a Kubernetes program, such as `W0102 15:04:05.000000 ...`.
    let is_logged = match text.as_bytes() {
        [b'I' | b'W' | b'E', a, b, c, d, b' ', _, _, b':', _, _, b':', ..] => {
            [a, b, c, d].into_iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    is_logged || NOTICES.iter().any(|notice| text.starts_with(notice))
}

/// One warning for all the keys that a document repeats.
pub fn about_repeated(keys: &[RepeatedKey], file: &File) -> Option<Warning> {
    let first = keys.first()?;
    let at_top = |name: &str| keys.iter().find(|repeated| repeated.top_level && repeated.key == name);
    if let (Some(api_version), Some(kind)) = (at_top("apiVersion"), at_top("kind")) {
        let message =
            "a second object starts with no --- before it, so kubectl loses the first, and so does driftcheck";
        return Some(Code::MissingSeparator.warn(message).at(&file.origin(api_version.line.min(kind.line))));
    }
    let others = match keys.len() - 1 {
        0 => String::new(),
        more => format!(" ({} in this document)", count(more, "more repeated key")),
    };
    let message = format!("the key {:?} is repeated, and the last one wins{others}", first.key);
    Some(Code::DuplicateKey.warn(message).at(&file.origin(first.line)))
}
