//! Respells what kubectl accepts but YAML 1.2 does not, at the place where the parser stopped.

use granit_parser::{ErrorKind, ScanError};

/// `text` with the cause of `error` spelled another way, on the same lines. `None` for a real error.
pub fn fix(text: &str, error: &ScanError) -> Option<String> {
    let (before, rest) = text.split_at_checked(error.marker().byte_offset()?)?;
    match error.kind() {
        // "value"# comment
        ErrorKind::CommentNotSeparated if rest.starts_with('#') => Some([before, " ", rest].concat()),
        // [kubectl, apply, -f, -]
        ErrorKind::PlainScalarStartsWithDashFlowIndicator => Some([before, "'-'", rest.strip_prefix('-')?].concat()),
        // "it\'s"
        ErrorKind::UnknownQuotedScalarEscape => Some([before, &without_escaped_apostrophes(rest)?].concat()),
        _ => None,
    }
}

/// `text` starts with a double-quoted scalar. Nothing after that changes.
fn without_escaped_apostrophes(text: &str) -> Option<String> {
    let mut rest = text.strip_prefix('"')?.chars();
    let mut fixed = String::from('"');
    loop {
        match rest.next()? {
            '"' => break,
            '\\' => match rest.next()? {
                '\'' => fixed.push('\''),
                escaped => fixed.extend(['\\', escaped]),
            },
            other => fixed.push(other),
        }
    }
    fixed.extend(["\"", rest.as_str()]);
    (fixed.len() < text.len()).then_some(fixed)
}
