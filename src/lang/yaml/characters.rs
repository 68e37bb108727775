//! Characters that YAML forbids, and those that kubectl's YAML 1.1 takes for line breaks but YAML 1.2 does not.

use std::borrow::Cow;

const NEXT_LINE: &str = "\u{85}";

/// kubectl prints one of these as it is, and indents what follows as a new line. Read back, it stays in the value.
const SEPARATORS: [&str; 2] = ["\u{2028}", "\u{2029}"];

pub fn is_control(byte: u8) -> bool {
    byte < b' ' && byte != b'\n' && byte != b'\t' || byte == 0x7f
}

/// Whether `text` has no character that needs the general reader's care.
pub fn is_regular(text: &str) -> bool {
    // With no early exit the compiler can look at many bytes at a time.
    let is_odd = |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') & (byte.wrapping_sub(b'\t') > b'\n' - b'\t');
    let has_odd = text.bytes().fold(0, |found, byte| found | u8::from(is_odd(byte))) != 0;
    !has_odd || text.chars().all(|c| matches!(c, ' '..='~' | '\n' | '\t') || is_printable(c))
}

pub fn has_old_line_break(text: &str) -> bool {
    text.contains(NEXT_LINE) || SEPARATORS.iter().any(|separator| text.contains(separator))
}

/// Gives each old line break a `\n`, so that the parser sees a new line there.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if !has_old_line_break(text) {
        return text.into();
    }
    let add = |text: String, separator: &&str| text.replace(separator, &format!("{separator}\n"));
    SEPARATORS.iter().fold(text.replace(NEXT_LINE, "\n"), add).into()
}

/// Takes out of a scalar what [`with_line_feeds`] added, which the parser has turned into `added`.
pub fn without_line_feeds(scalar: &str, added: char) -> String {
    let remove = |text: String, separator: &&str| text.replace(&format!("{separator}{added}"), separator);
    SEPARATORS.iter().fold(scalar.to_owned(), remove)
}

/// Whether `c` may be printed as it is: YAML allows it, and it neither breaks a line nor reorders a terminal's text.
pub fn is_printable(c: char) -> bool {
    !c.is_control()
        && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
