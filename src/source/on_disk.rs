//! A large dump, which leaves memory once it is indexed. Each object is read again when a step asks for it.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::budget::{Budget, GZIP_MAGIC};
use super::folder::origin_of;
use crate::object::{Error, Limits, Origin, Result};

/// A smaller file takes less memory than the process itself.
const LEAST_BYTES: u64 = 16 << 20;

/// It stays open, so a file that is moved into its place is not seen.
#[derive(Debug)]
pub struct OnDisk {
    origin: Origin,
    handle: Mutex<fs::File>,
    length: u64,
    modified: SystemTime,
    has_failed: AtomicBool,
    pub limits: Limits,
}

impl OnDisk {
    /// `None` for a file that is small, packed, or not a regular one.
    pub fn open(path: &Path, limits: Limits) -> Option<Self> {
        fs::metadata(path).ok().filter(|about| about.is_file() && about.len() >= LEAST_BYTES)?;
        let handle = fs::File::open(path).ok()?;
        let (length, modified) = state_of(&handle).ok()?;
        let file = Self {
            origin: origin_of(path),
            handle: Mutex::new(handle),
            length,
            modified,
            has_failed: false.into(),
            limits,
        };
        (file.bytes(0..GZIP_MAGIC.len()).ok()? != GZIP_MAGIC).then_some(file)
    }

    pub fn whole(&self, budget: &Budget) -> Result<Vec<u8>> {
        let mut handle = self.handle();
        handle.rewind().map_err(|_| self.changed())?;
        budget.read(&mut *handle, self.length)
    }

    pub fn text(&self, range: Range<usize>) -> Result<String> {
        let text = self.bytes(range).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        text.ok_or_else(|| {
            self.has_failed.store(true, Ordering::Relaxed);
            self.changed()
        })
    }

    /// Nothing that was made from its text counts unless this passes afterwards.
    pub fn check_unchanged(&self) -> Result<()> {
        let is_same = state_of(&self.handle()).is_ok_and(|state| state == (self.length, self.modified));
        if is_same && !self.has_failed.load(Ordering::Relaxed) { Ok(()) } else { Err(self.changed()) }
    }

    fn bytes(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; range.len()];
        let mut handle = self.handle();
        handle.seek(SeekFrom::Start(range.start as u64))?;
        handle.read_exact(&mut bytes).map(|()| bytes)
    }

    fn handle(&self) -> MutexGuard<'_, fs::File> {
        self.handle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn changed(&self) -> Error {
        Error::at(&self.origin, "the dump changed, or became unreadable, during the run; run the command again")
    }
}

fn state_of(handle: &fs::File) -> io::Result<(u64, SystemTime)> {
    let about = handle.metadata()?;
    Ok((about.len(), about.modified()?))
}
