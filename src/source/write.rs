//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::folder::{cause_of, origin_of};
use super::leftovers::TempFile;
use super::tree::path::is_plain_name;
use crate::object::{Error, Result};

/// Replaces the file at `path` in one step, packed with gzip if its name ends in `.gz`.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|error| {
        // The temporary file's random name, which follows "at path", says nothing to the user.
        let cause = cause_of(&error);
        Error::at(&origin_of(path), format!("cannot be written: {}", cause.split(" at path").next().unwrap_or(&cause)))
    })
}

/// Writes `folder/NAMES...`, making folders. The names are not trusted: none may be a path or a link.
pub fn write_below(folder: &Path, names: &[&str], bytes: &[u8]) -> Result<()> {
    let mut path = folder.to_owned();
    for name in names {
        let fail = |cause: &str| Error::at(&origin_of(&path), format!("{name:?} cannot be written: {cause}"));
        fs::create_dir_all(&path).map_err(|error| fail(&cause_of(&error)))?;
        if name.contains('/') || !is_plain_name(name) || path.join(name).is_symlink() {
            return Err(fail("it is a path or a link"));
        }
        path.push(name);
    }
    write_whole(&path, bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let packed = path.extension().is_some_and(|extension| extension == "gz");
    let existing = fs::metadata(path).ok();
    // A pipe, a device or a file that the shell has opened for us is written to and not replaced.
    let is_descriptor = ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
    if is_descriptor || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return write(fs::OpenOptions::new().append(true).open(path)?, bytes, packed);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let temporary = TempFile::new_in(folder)?;
    if let Some(existing) = existing {
        temporary.file.set_permissions(existing.permissions())?;
    }
    write(&temporary.file, bytes, packed)?;
    temporary.file.sync_all()?;
    temporary.move_to(&target)
}

fn write(mut file: impl Write, bytes: &[u8], packed: bool) -> io::Result<()> {
    if !packed {
        return file.write_all(bytes);
    }
    let mut encoder = GzEncoder::new(file, Compression::default());
    encoder.write_all(bytes)?;
    encoder.try_finish()
}
