//! Writes the files that `--report` and `--out` name, and never over an input.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::object::{Error, Result};
use crate::source::{ledger, origin_of, write_whole};

/// How the reports of an earlier run start. One may lie in a folder that is read.
const REPORTS: [&str; 5] = ["{\n  \"schemaVersion\"", "### ", "<!doctype html><!-- driftcheck", "<?xml", "::"];

/// Fails if writing to `path` would replace something that this run has read.
pub fn check_is_no_input(path: &Path) -> Result<()> {
    if stream(path).is_none() && ledger::has_read(path) && !is_expendable(&start_of(path)) {
        return Err(Error::at(
            &origin_of(path),
            "it is an input of this run, so it was not overwritten; name another file",
        ));
    }
    Ok(())
}

/// For a run that has failed, perhaps before it came to read the file.
pub fn may_be_an_input(path: &Path) -> bool {
    let start = if stream(path).is_none() { start_of(path) } else { String::new() };
    let has_input_name =
        path.extension().is_some_and(|it| ["yaml", "yml", "gz", "toml", "lua"].iter().any(|known| it == *known));
    !is_expendable(&start)
        && (has_input_name || start.contains("apiVersion") || start.contains("\"kind\"") || ledger::has_read(path))
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let Some(mut stream) = stream(path) else { return write_whole(path, text.as_bytes()) };
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::at(&origin_of(path), format!("cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

/// Opened anew, a file that the shell sends these to would have another offset, and the two would overwrite each other.
fn stream(path: &Path) -> Option<Box<dyn Write>> {
    match path.to_str()? {
        "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1" => Some(Box::new(io::stdout())),
        "/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2" => Some(Box::new(io::stderr())),
        _ => None,
    }
}

fn is_expendable(start: &str) -> bool {
    start.is_empty() || REPORTS.iter().any(|report| start.starts_with(report)) && !start.contains("\napiVersion:")
}

/// Empty for what is no regular file.
fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
