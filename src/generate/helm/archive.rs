//! Packaged charts.

use std::io::{self, Read};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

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

/// The files of a tar archive, packed with gzip or not, under their own names.
pub fn unpack_plain(archive: &File, limits: &Limits) -> Result<Vec<File>> {
    let (packed, left) = (archive.content.as_slice(), &mut limits.tool_output.clone());
    if packed.starts_with(&[0x1f, 0x8b]) {
        read_within(GzDecoder::new(packed), &archive.name, false, left, limits)
    } else {
        read_within(packed, &archive.name, false, left, limits)
    }
}

/// The files of a chart as one archive.
pub fn pack(files: &[File]) -> Result<Vec<u8>> {
    let write = || {
        let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
        for File { name, content } in files {
            let mut header = tar::Header::new_gnu();
            header.set_size(content.len() as u64);
            header.set_mode(0o644);
            builder.append_data(&mut header, format!("chart/{name}"), content.as_slice())?;
        }
        builder.into_inner()?.finish()
    };
    write().map_err(|error| Error::new(format!("cannot package a dependency: {error}")))
}

fn unpack_within(archive: &File, left: &mut u64, limits: &Limits) -> Result<Vec<File>> {
    read_within(GzDecoder::new(archive.content.as_slice()), &archive.name, true, left, limits)
}

fn read_within(bytes: impl Read, name: &str, is_chart: bool, left: &mut u64, limits: &Limits) -> Result<Vec<File>> {
    let mut bytes = bytes.take(*left);
    let files = entries(&mut bytes, is_chart);
    *left = bytes.limit();
    if *left == 0 {
        let limit = byte_size(limits.tool_output);
        return Err(Error::new(format!("{name} holds more than {limit}; --max-tool-output raises the limit")));
    }
    let what = if is_chart { "a packaged chart" } else { "an archive of manifests" };
    files.map_err(|error| Error::new(format!("{name} is not {what}: {error}")))
}

fn entries(bytes: impl Read, is_chart: bool) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in tar::Archive::new(bytes).entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        // A sparse file could grow past the limit, which counts packed bytes.
        if kind.is_gnu_sparse() {
            return Err(io::Error::other("it holds a sparse file"));
        }
        if !is_chart && (kind.is_symlink() || kind.is_hard_link()) {
            return Err(io::Error::other("it holds a link"));
        }
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }
        let packed_name = String::from_utf8_lossy(&entry.path_bytes()).replace('\\', "/");
        // A chart that was packaged from a clone holds the clone's own files, which no tree may have.
        if packed_name.split('/').any(|part| part.eq_ignore_ascii_case(".git")) {
            continue;
        }
        let in_chart = if is_chart { packed_name.split_once('/').map(|(_, name)| name) } else { Some(&*packed_name) };
        let in_chart = in_chart.and_then(|name| path::join("", name).ok());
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
