//! What this process has read, so that no output replaces it and a pipe can serve more than one run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::object::Result;

#[derive(Default)]
struct Ledger {
    files: BTreeSet<PathBuf>,
    /// `None` unless they are to be kept.
    streams: Option<BTreeMap<PathBuf, Vec<u8>>>,
}

/// `None` in a program that uses the library, and may run for months.
static LEDGER: Mutex<Option<Ledger>> = Mutex::new(None);

fn ledger() -> MutexGuard<'static, Option<Ledger>> {
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn open() {
    ledger().get_or_insert_default();
}

/// From now on, stdin and pipes give the same bytes each time.
pub fn keep_streams() {
    ledger().get_or_insert_default().streams.get_or_insert_default();
}

pub(super) fn note(file: &Path) {
    if let Some(ledger) = &mut *ledger() {
        ledger.files.insert(file.to_owned());
    }
}

/// What `read` gives for the stream `name`, or gave before.
pub(super) fn stream(name: &Path, read: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let kept = ledger().as_ref().and_then(|ledger| ledger.streams.as_ref()?.get(name).cloned());
    let bytes = kept.map_or_else(read, Ok)?;
    if let Some(streams) = ledger().as_mut().and_then(|ledger| ledger.streams.as_mut()) {
        streams.entry(name.to_owned()).or_insert_with(|| bytes.clone());
    }
    Ok(bytes)
}

/// Whether the file at `path` was read, under any name.
pub fn has_read(path: &Path) -> bool {
    let (Ok(target), Ok(about)) = (path.canonicalize(), fs::metadata(path)) else { return false };
    let is_same = |file: &PathBuf| {
        fs::metadata(file).is_ok_and(|other| other.len() == about.len())
            && file.canonicalize().is_ok_and(|real| real == target)
    };
    about.is_file() && ledger().as_ref().is_some_and(|ledger| ledger.files.iter().any(is_same))
}
