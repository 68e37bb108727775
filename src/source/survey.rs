//! Sizes up many files before they are read, so that refusing them takes no more memory than refusing one.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use memchr::memmem;
use rayon::prelude::*;

use super::budget::{Budget, GZIP_MAGIC};
use super::index::count_objects;
use crate::lang::decode;
use crate::object::Result;

/// Hardly any object is smaller.
const SMALLEST_OBJECT: u64 = 40;
/// The start of a file, from which the number of its objects is estimated.
const SAMPLE: u64 = 64 << 10;

/// It refuses only what it has measured. Whatever it lets through is counted again as it is read.
pub fn check(files: &[PathBuf], budget: &Budget) -> Result<()> {
    if files.len() < 2 {
        return Ok(());
    }
    let sizes: Vec<u64> = files.par_iter().map(|file| claimed_size(file).unwrap_or(0)).collect();
    let total: u64 = sizes.iter().sum();
    if budget.check_room(total).is_err() {
        let measure = |sum, file: &PathBuf| {
            let sum = sum + size(file, budget.limits().input_bytes).unwrap_or(0);
            budget.check_room(sum).map(|()| sum)
        };
        files.iter().try_fold(0, measure)?;
    }
    let may_be_too_many = |count: u64| budget.check_room_for_objects(count as usize).is_err();
    let estimate = || files.par_iter().zip(&sizes).map(|(file, size)| estimated_objects(file, *size)).sum::<u64>();
    if may_be_too_many(total / SMALLEST_OBJECT) && may_be_too_many(2 * estimate()) {
        let count = |sum, file: &PathBuf| {
            let text = start_of(file, budget.limits().input_bytes).map(decode).unwrap_or_default();
            let sum = sum + count_objects(text, budget.limits());
            budget.check_room_for_objects(sum).map(|()| sum)
        };
        files.iter().try_fold(0, count)?;
    }
    Ok(())
}

fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gz")
}

/// Opening a pipe would take its content away.
fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if !fs::metadata(path)?.is_file() {
        return Ok(Box::new(io::empty()));
    }
    let mut file = BufReader::new(fs::File::open(path)?);
    Ok(if file.fill_buf()?.starts_with(&GZIP_MAGIC) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
}

/// A gzip file ends with the size of its content, unless it is damaged.
fn claimed_size(path: &Path) -> io::Result<u64> {
    let about = fs::metadata(path)?;
    if !is_packed(path) || !about.is_file() {
        return Ok(about.len());
    }
    let (mut file, mut trailer) = (fs::File::open(path)?, [0; 4]);
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut trailer)?;
    Ok(u32::from_le_bytes(trailer).into())
}

fn size(path: &Path, limit: u64) -> io::Result<u64> {
    if is_packed(path) {
        io::copy(&mut open(path)?.take(limit.saturating_add(1)), &mut io::sink())
    } else {
        claimed_size(path)
    }
}

fn start_of(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn estimated_objects(path: &Path, size: u64) -> u64 {
    let sample = start_of(path, SAMPLE).unwrap_or_default();
    memmem::find_iter(&sample, "metadata").count() as u64 * size / sample.len().max(1) as u64
}
