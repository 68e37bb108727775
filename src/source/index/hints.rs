//! Names the cause of a parse error where it is something that came with pasted text.

use crate::object::Error;
use crate::source::document::File;

/// How a line shows the cause, and the cause.
type Hint = (fn(&str) -> bool, &'static str);

const HINTS: [Hint; 3] = [
    (|line| line.starts_with("```"), "a Markdown fence stands around the text; remove it"),
    (
        |line| line.contains(":\u{a0}") || line.trim_start_matches(' ').starts_with('\u{a0}'),
        "a no-break space (U+00A0) stands where a space should",
    ),
    (|line| line.trim_start().starts_with("//"), "a comment starts with #, not //, and JSON has none"),
];

/// A parser may stumble only some lines after the cause.
const LINES_BACK: usize = 2;

/// `error`, or a plainer one.
pub fn clarify(error: Error, file: &File) -> Error {
    let failed_at = error.origin().filter(|_| error.is_syntax()).map_or(0, |origin| origin.line);
    let mut near = (1..=failed_at).zip(file.text.lines()).skip(failed_at.saturating_sub(LINES_BACK + 1));
    let hint = near.find_map(|(number, line)| Some((number, HINTS.iter().find(|(shows, _)| shows(line))?.1)));
    hint.map_or(error, |(number, cause)| Error::syntax(&file.origin(number), "YAML", cause))
}
