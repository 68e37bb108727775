//! Names the cause of a parse error where it is something that came with pasted text.

use crate::object::Error;
use crate::source::document::File;

/// How a line shows the cause, and the cause.
type Hint = (fn(&str) -> bool, &'static str);

const HINTS: [Hint; 3] = [
    (|line| line.starts_with("```"), "the text is inside a Markdown code fence; remove it"),
    (
        |line| line.contains(":\u{a0}") || line.trim_start_matches(' ').starts_with('\u{a0}'),
        "there is a no-break space (U+00A0) where a space should be",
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

const KUBECTL_ERRORS: [&str; 5] = [
    "Error from server",
    "error: ",
    "The connection to the server ",
    "Unable to connect to the server",
    "Error in configuration",
];

pub fn is_kubectl_error(line: &str) -> bool {
    KUBECTL_ERRORS.iter().any(|start| line.starts_with(start))
}

pub fn kubectl_error(line: &str) -> String {
    let said: String = line.chars().take(200).collect();
    format!("kubectl failed while it wrote this file, so objects are missing: {said}")
}

/// Why a file that could not be used holds something else than objects, if it shows.
pub fn foreign_text(file: &File) -> Option<Error> {
    const TAR_HEADER: usize = 512;
    if memchr::memmem::find(&file.text.as_bytes()[..file.text.len().min(TAR_HEADER)], b"\0ustar").is_some() {
        return Some(Error::at(&file.origin(0), "it is a tar archive; unpack it, and name the folder"));
    }
    let cause = |line: &str| {
        if is_kubectl_error(line) {
            Some(kubectl_error(line))
        } else if line.starts_with("==== START logs for container") {
            Some(
                "these are the logs of `kubectl cluster-info dump`; use kubectl get -o yaml, or its --output-directory"
                    .into(),
            )
        } else if line.starts_with("level=DEBUG ") || line.split_once(".go:").is_some_and(is_helm_debug_line) {
            Some("this line is from `helm template --debug`; render without --debug, or leave out stderr".into())
        } else {
            None
        }
    };
    (1..).zip(file.text.lines()).find_map(|(number, line)| Some(Error::at(&file.origin(number), cause(line)?)))
}

/// `install.go:225: 2026-01-02 … [debug] …`
fn is_helm_debug_line((source_file, rest): (&str, &str)) -> bool {
    !source_file.contains(' ') && rest.contains("[debug]")
}
