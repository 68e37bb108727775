//! `--include` and `--exclude`: which files of a folder are read.

use std::path::Path;

use globset::{Glob, GlobSet, GlobSetBuilder};

use crate::object::{Error, Result};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    include: GlobSet,
    exclude: GlobSet,
}

impl Filter {
    /// With no `include`, everything is included. As in Argo CD, `*` also matches `/`.
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self> {
        Ok(Self { include: glob_set(include)?, exclude: glob_set(exclude)? })
    }

    /// Whether to read the file at `relative` in `folder`.
    pub fn admits(&self, folder: &Path, relative: &Path) -> bool {
        (self.include.is_empty() || matches(&self.include, folder, relative)) && !self.excludes(folder, relative)
    }

    pub fn excludes(&self, folder: &Path, relative: &Path) -> bool {
        matches(&self.exclude, folder, relative)
    }
}

/// A pattern may name the file or a folder above it: by its name, from `folder`, or from where the user stands.
fn matches(patterns: &GlobSet, folder: &Path, relative: &Path) -> bool {
    let folder = folder.strip_prefix(".").unwrap_or(folder);
    !patterns.is_empty()
        && relative.ancestors().any(|path| {
            path.file_name().is_some_and(|name| {
                patterns.is_match(name) || patterns.is_match(path) || patterns.is_match(folder.join(path))
            })
        })
}

fn glob_set(patterns: &[String]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let glob = Glob::new(pattern.trim_start_matches("./").trim_end_matches('/'));
        set.add(glob.map_err(|error| Error::new(format!("{pattern:?} is not a glob: {}", error.kind())))?);
    }
    set.build().map_err(|error| Error::new(error.to_string()))
}
