//! Bytes as people save them, into UTF-8 text whose lines end in `\n`.

use std::string::FromUtf8Error;

use encoding_rs::{Encoding, UTF_8};
use memchr::{memchr, memchr2_iter, memmem};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Bytes that are not valid in their encoding become U+FFFD, as they do in kubectl.
pub fn decode(bytes: Vec<u8>) -> String {
    verbatim(bytes).unwrap_or_else(|bytes| {
        // Valid UTF-8 keeps its buffer, since it may be a large dump. UTF-16 with a byte order mark is never valid UTF-8.
        let text = String::from_utf8(bytes).unwrap_or_else(|other| transcode(other.as_bytes()));
        without_byte_order_marks(with_unix_line_ends(text))
    })
}

/// The text, if [`decode`] would change no byte of it. Otherwise the bytes come back.
pub fn verbatim(bytes: Vec<u8>) -> Result<String, Vec<u8>> {
    let mark = BYTE_ORDER_MARK.as_bytes();
    if memchr2_iter(b'\r', mark[0], &bytes).any(|at| bytes[at] == b'\r' || bytes[at..].starts_with(mark)) {
        return Err(bytes);
    }
    String::from_utf8(bytes).map_err(FromUtf8Error::into_bytes)
}

/// A byte order mark chooses the encoding. Half a unit at the end of UTF-16, as `echo >>` leaves, is dropped.
fn transcode(bytes: &[u8]) -> String {
    let is_utf16 = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    let length = if is_utf16 { bytes.len() / 2 * 2 } else { bytes.len() };
    UTF_8.decode(&bytes[..length]).0.into_owned()
}

/// Works in place, since the text may be a large dump.
fn with_unix_line_ends(text: String) -> String {
    let Some(mut written) = memchr(b'\r', text.as_bytes()) else { return text };
    let mut bytes = text.into_bytes();
    let mut read = written;
    while read < bytes.len() {
        let start = read + if bytes[read..].starts_with(b"\r\n") { 2 } else { 1 };
        read = memchr(b'\r', &bytes[start..]).map_or(bytes.len(), |length| start + length);
        bytes[written] = b'\n';
        bytes.copy_within(start..read, written + 1);
        written += 1 + read - start;
    }
    bytes.truncate(written);
    String::from_utf8(bytes).expect("only ASCII was replaced")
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
