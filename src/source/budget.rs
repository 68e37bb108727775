//! Takes in bytes, unpacking gzip, and stops as soon as a limit on the input is passed.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use flate2::read::MultiGzDecoder;
use memchr::memmem;

use super::folder::cause_of;
use crate::object::words::byte_size;
use crate::object::{Error, Limits, Result};

pub const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// How much is read between two looks at the limits.
const STEP: u64 = 1 << 20;

/// Packed data that grows beyond this is measured before it is held in memory.
const UNPACKED_ON_TRUST: u64 = 256 << 20;

/// What a run has read so far.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    bytes: AtomicU64,
    objects: AtomicUsize,
    alias_nodes: AtomicUsize,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, bytes: AtomicU64::new(0), objects: AtomicUsize::new(0), alias_nodes: AtomicUsize::new(0) }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Reads `input` to its end. `size` is its length, or 0 where that is not known.
    pub fn read(&self, input: impl Read, size: u64) -> Result<Vec<u8>> {
        self.check_room(size)?;
        self.accept(self.read_at_most(input, size, u64::MAX)?)
    }

    /// Counts bytes that are in memory already.
    pub fn accept(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let bytes = if bytes.starts_with(&GZIP_MAGIC) { self.unpack(&bytes)? } else { bytes };
        self.bytes.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        self.check_room(0)?;
        Ok(bytes)
    }

    pub fn count_objects(&self, count: usize) -> Result<()> {
        check_object_count(self.objects.fetch_add(count, Ordering::Relaxed) + count, &self.limits)
    }

    pub fn check_room_for_objects(&self, count: usize) -> Result<()> {
        check_object_count(self.objects.load(Ordering::Relaxed).saturating_add(count), &self.limits)
    }

    /// `count` is what aliases add to one document.
    pub fn count_alias_nodes(&self, count: usize) -> Result<()> {
        let limit = self.limits.alias_nodes;
        if count == 0 || self.alias_nodes.fetch_add(count, Ordering::Relaxed).saturating_add(count) <= limit {
            return Ok(());
        }
        Err(Error::new(format!("aliases expand to more than {limit} nodes in all; --max-alias-nodes raises the limit")))
    }

    fn room(&self) -> Option<u64> {
        self.limits.input_bytes.checked_sub(self.bytes.load(Ordering::Relaxed))
    }

    pub fn check_room(&self, size: u64) -> Result<()> {
        if self.room().is_some_and(|room| size <= room) {
            return Ok(());
        }
        let limit = byte_size(self.limits.input_bytes);
        Err(Error::new(format!("the input is larger than {limit}; --max-input-bytes raises the limit")))
    }

    fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>> {
        let mut decoder = MultiGzDecoder::new(packed);
        let start = self.read_at_most(&mut decoder, 0, UNPACKED_ON_TRUST)?;
        if (start.len() as u64) < UNPACKED_ON_TRUST {
            return Ok(start);
        }
        drop(start);
        let room = self.room().unwrap_or(0);
        let size = UNPACKED_ON_TRUST + io::copy(&mut decoder.take(room), &mut io::sink()).map_err(read_error)?;
        self.check_room(size)?;
        self.read_at_most(MultiGzDecoder::new(packed), size, u64::MAX)
    }

    fn read_at_most(&self, input: impl Read, size: u64, most: u64) -> Result<Vec<u8>> {
        let mut input = input.take(most);
        let mut bytes = Vec::new();
        // Where this fails the buffer grows step by step, so that a limit is met before the memory's end.
        bytes.try_reserve_exact(usize::try_from(size).unwrap_or(0).saturating_add(1)).ok();
        let mut last_object = 0;
        loop {
            let start = bytes.len();
            if (input.by_ref().take(STEP).read_to_end(&mut bytes).map_err(read_error)? as u64) < STEP {
                return Ok(bytes);
            }
            self.check_room(bytes.len() as u64)?;
            if bytes.starts_with(&GZIP_MAGIC) || shows_an_object(&bytes[start..]) {
                last_object = bytes.len();
            }
            // The stretch may be the end of one object and the start of the next.
            self.limits.check_object_size((bytes.len() - last_object) / 2)?;
            // Given a full buffer, `read_to_end` would abort where it cannot grow it.
            bytes.try_reserve(1).map_err(|error| read_error(error.into()))?;
        }
    }
}

/// Whether a word that every object has is in `bytes`, as UTF-8 or UTF-16.
fn shows_an_object(bytes: &[u8]) -> bool {
    [b"metadata".as_slice(), b"kind", b"k\0i\0n\0d"].iter().any(|word| memmem::find(bytes, word).is_some())
}

fn read_error(error: io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::UnexpectedEof => "the gzip file is cut off".to_owned(),
        io::ErrorKind::OutOfMemory => "the input does not fit in memory, though it is within --max-input-bytes".into(),
        _ => format!("cannot be read: {}", cause_of(&error)),
    })
}

pub fn check_object_count(count: usize, limits: &Limits) -> Result<()> {
    if count <= limits.objects {
        return Ok(());
    }
    Err(Error::new(format!("there are more than {} objects; --max-objects raises the limit", limits.objects)))
}
