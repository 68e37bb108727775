//! Characters that YAML forbids, or that kubectl's YAML 1.1 treats as line breaks.

/// Line and paragraph separators. kubectl prints one as it is, and indents what follows as a new line.
pub const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

pub fn is_control(byte: u8) -> bool {
    byte < b' ' && byte != b'\n' && byte != b'\t'
}

/// Whether `text` has no character that needs the general reader's care.
pub fn is_regular(text: &str) -> bool {
    // With no early exit the compiler can look at many bytes at a time.
    let has_control = text.bytes().fold(false, |found, byte| found | is_control(byte));
    !has_control && (text.is_ascii() || !(has_separator(text) || text.contains('\u{feff}')))
}

pub fn has_separator(text: &str) -> bool {
    SEPARATORS.iter().any(|&separator| text.contains(separator))
}

/// Whether `c` may be printed as it is: YAML allows it, and it neither breaks a line nor reorders what a terminal shows.
pub fn is_printable(c: char) -> bool {
    !c.is_control()
        && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
