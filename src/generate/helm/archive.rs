//! Packaged charts.

use std::io::{self, Read};

use flate2::read::GzDecoder;

use crate::object::words::byte_size;
use crate::object::{Error, Limits, Result};
use crate::source::tree::{File, path};

/// Charts inside charts. Real ones nest two or three deep.
const MAX_NESTING: usize = 8;

pub fn is_archive(name: &str) -> bool {
    name.ends_with(".tgz") || name.ends_with(".tar.gz")
}

/// The files of the chart `archive`, named from the chart's own folder.
pub fn unpack(archive: &File, limits: &Limits) -> Result<Vec<File>> {
    unpack_within(archive, &mut limits.tool_output.clone(), limits)
}

fn unpack_within(archive: &File, left: &mut u64, limits: &Limits) -> Result<Vec<File>> {
    let mut bytes = GzDecoder::new(archive.content.as_slice()).take(*left);
    let files = entries(&mut bytes);
    *left = bytes.limit();
    if *left == 0 {
        let limit = byte_size(limits.tool_output);
        return Err(Error::new(format!(
            "{} holds more than {limit}; --max-tool-output raises the limit",
            archive.name
        )));
    }
    files.map_err(|error| Error::new(format!("{} is not a packaged chart: {error}", archive.name)))
}

fn entries(bytes: impl Read) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in tar::Archive::new(bytes).entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        // A sparse file could grow past the limit, which counts packed bytes.
        if kind.is_gnu_sparse() {
            return Err(io::Error::other("it holds a sparse file"));
        }
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }
        let packed_name = String::from_utf8_lossy(&entry.path_bytes()).replace('\\', "/");
        let in_chart = packed_name.split_once('/').and_then(|(_, name)| path::join("", name).ok());
        let name = in_chart.ok_or_else(|| io::Error::other(format!("{packed_name} is outside the chart")))?;
        let mut content = Vec::new();
        entry.read_to_end(&mut content)?;
        files.push(File { name, content });
    }
    Ok(files)
}

/// Calls `look` with each of `files`, and with each file of the packaged subcharts among them.
pub fn each_file(files: &[File], limits: &Limits, look: &mut impl FnMut(&File)) -> Result<()> {
    look_inside(files, 0, &mut limits.tool_output.clone(), limits, look)
}

fn look_inside(
    files: &[File],
    nesting: usize,
    left: &mut u64,
    limits: &Limits,
    look: &mut impl FnMut(&File),
) -> Result<()> {
    for file in files {
        if !file.name.ends_with(".tgz") || path::file_name(path::parent(&file.name)) != "charts" {
            look(file);
        } else if nesting == MAX_NESTING {
            return Err(Error::new(format!("{} is packaged more than {MAX_NESTING} charts deep", file.name)));
        } else {
            look_inside(&unpack_within(file, left, limits)?, nesting + 1, left, limits, look)?;
        }
    }
    Ok(())
}
