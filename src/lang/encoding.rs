//! Bytes as people save them, into UTF-8 text whose lines end in `\n`.

use memchr::{memchr, memmem};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Bytes that are not valid in their encoding become U+FFFD, as they do in kubectl.
pub fn decode(bytes: Vec<u8>) -> String {
    let bytes = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => bytes,
    };
    let text = String::from_utf8(with_unix_line_ends(bytes))
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned());
    without_byte_order_marks(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect::<String>().into_bytes()
}

/// Works in place, since the text may be a large dump.
fn with_unix_line_ends(mut bytes: Vec<u8>) -> Vec<u8> {
    let Some(mut written) = memchr(b'\r', &bytes) else { return bytes };
    let mut read = written;
    while read < bytes.len() {
        let start = read + if bytes[read..].starts_with(b"\r\n") { 2 } else { 1 };
        read = memchr(b'\r', &bytes[start..]).map_or(bytes.len(), |length| start + length);
        bytes[written] = b'\n';
        bytes.copy_within(start..read, written + 1);
        written += 1 + read - start;
    }
    bytes.truncate(written);
    bytes
}

/// Files that were joined with `cat` have a mark at the start of each part.
fn without_byte_order_marks(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
    let after_line_end = format!("\n{BYTE_ORDER_MARK}");
    match memmem::find(text.as_bytes(), after_line_end.as_bytes()) {
        Some(_) => text.replace(&after_line_end, "\n"),
        None => text,
    }
}
