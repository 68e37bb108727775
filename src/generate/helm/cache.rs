//! `--chart-cache`: the folder that stands in for chart registries.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive;
use crate::generate::{Downloads, PROPOSED_CACHE, RepoUrl};
use crate::lang::versions::VersionRange;
use crate::object::words::shell_word;
use crate::object::{Error, Limits, Result};
use crate::source::Memo;
use crate::source::leftovers::TempFolder;
use crate::source::tree::{File, Tree, path};

/// A chart in a registry.
#[derive(Clone, Copy, Debug)]
pub struct ChartAddress<'a> {
    /// An `http(s)://` index, an OCI registry with or without `oci://`, or `@NAME` of `helm repo add`.
    pub repository: &'a str,
    pub name: &'a str,
    /// A version or a range; empty for the newest.
    pub version: &'a str,
}

/// A chart that the cache holds.
pub struct CachedChart {
    archive: PathBuf,
    pub version: String,
}

pub struct ChartCache {
    folder: Option<PathBuf>,
    unpacked: Memo<PathBuf, Result<Arc<Tree>>>,
    limits: Limits,
}

impl ChartCache {
    pub fn new(folder: Option<PathBuf>, limits: &Limits) -> Self {
        Self { folder, unpacked: Memo::default(), limits: *limits }
    }

    /// `path` in the cache, or in the folder that is proposed for one.
    pub fn place(&self, path: &str) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new(PROPOSED_CACHE)).join(path)
    }

    pub fn is_named(&self) -> bool {
        self.folder.is_some()
    }

    /// Says that `what` is not there.
    pub fn lacks(&self, what: &str) -> String {
        match &self.folder {
            Some(_) => format!("{what} is not in the chart cache"),
            None => format!("{what} needs --chart-cache {PROPOSED_CACHE}"),
        }
    }

    pub fn find(&self, chart: ChartAddress, downloads: &Downloads) -> Result<CachedChart> {
        let what = || self.lacks(&format!("the chart {} {}", chart.name, chart.version));
        self.look_for(chart)?.map_err(|command| downloads.need(&what(), command))
    }

    /// The best `NAME-VERSION.tgz` in the registry's own folder, or else at the top of the cache, or else the command
    /// that pulls it.
    pub fn look_for(&self, chart: ChartAddress) -> Result<Result<CachedChart, String>> {
        let ChartAddress { repository, name, version } = chart;
        let is_plain = |part: &str| {
            part.starts_with(char::is_alphanumeric) && part.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
        };
        if !name.split('/').all(is_plain) {
            return Err(Error::new(format!("{name:?} is not the name of a chart")));
        }
        let range = VersionRange::parse(if version.is_empty() { "*" } else { version })
            .ok_or_else(|| Error::new(format!("chart {name}: {version:?} is neither a version nor a range")))?;
        let top = self.folder.as_deref().unwrap_or(Path::new(PROPOSED_CACHE));
        let own = top.join(RepoUrl::new(&path::child(repository, path::parent(name))).as_folder());
        let mut folders = [own.as_path(), top].into_iter().filter(|_| self.folder.is_some());
        Ok(folders
            .find_map(|folder| best_in(folder, path::file_name(name), &range))
            .ok_or_else(|| pull_command(chart, &own)))
    }

    pub fn unpack(&self, chart: &CachedChart) -> Result<Arc<Tree>> {
        self.tree(&chart.archive, || archive::unpack(&chart.read()?, &self.limits))
    }

    /// The `files` that are packed at `place`. They are unpacked once.
    pub fn tree(&self, place: &Path, files: impl FnOnce() -> Result<Vec<File>>) -> Result<Arc<Tree>> {
        self.unpacked.get(place.to_owned(), || {
            let folder = TempFolder::new()?;
            for file in files()? {
                folder.write(&file.name, &file.content)?;
            }
            Ok(Tree::temporary(folder, format!("{}/", place.display()), &self.limits))
        })
    }
}

impl CachedChart {
    pub fn read(&self) -> Result<File> {
        let name = self.archive.display().to_string();
        let content = fs::read(&self.archive).map_err(|error| Error::new(format!("{name}: {error}")))?;
        Ok(File { name, content })
    }
}

fn best_in(folder: &Path, name: &str, range: &VersionRange) -> Option<CachedChart> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let mut files: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    files.sort();
    let versions = files.iter().filter_map(|file| {
        let version = file.strip_prefix(name)?.strip_prefix('-')?.strip_suffix(".tgz")?;
        Some((version, file))
    });
    range.best(versions).map(|(version, file)| CachedChart { archive: folder.join(file), version: version.to_owned() })
}

fn pull_command(ChartAddress { repository, name, version }: ChartAddress, folder: &Path) -> String {
    let alias = repository.strip_prefix('@').or(repository.strip_prefix("alias:"));
    let chart = match alias {
        Some(alias) => shell_word(&format!("{}/{name}", alias.trim_start_matches('-'))),
        None if repository.starts_with("https://") || repository.starts_with("http://") => {
            format!("{name} --repo {}", shell_word(repository))
        }
        None => shell_word(&format!("oci://{}/{name}", repository.trim_start_matches("oci://").trim_end_matches('/'))),
    };
    let version = if version.is_empty() { String::new() } else { format!(" --version {}", shell_word(version)) };
    let folder = shell_word(&folder.to_string_lossy());
    format!("mkdir -p {folder} && helm pull {chart}{version} --destination {folder}")
}
