//! The files that a Helm source's `valueFiles` and `fileParameters` name.

use globset::GlobBuilder;
use rustc_hash::FxHashSet;

use crate::deploy::argocd::source::{HelmOptions, Variables};
use crate::generate::Remotes;
use crate::object::{Error, Result};
use crate::source::tree::{File, Visit, path};

/// Where a Helm source's paths start.
pub struct Roots<'a> {
    pub visit: &'a Visit,
    pub chart: &'a str,
    /// The repository of the source whose `ref` is this name.
    pub referenced: &'a dyn Fn(&str) -> Option<Result<&'a Visit>>,
    pub variables: &'a Variables<'a>,
    pub remotes: &'a Remotes<'a>,
}

/// A path in one of the Application's repositories, or a URL.
struct Place<'a> {
    visit: &'a Visit,
    path: String,
}

impl Place<'_> {
    fn name(&self) -> String {
        if self.is_remote() { self.path.clone() } else { self.visit.tree().name(&self.path) }
    }

    fn is_remote(&self) -> bool {
        self.path.contains("://")
    }

    fn is_glob(&self) -> bool {
        !self.is_remote() && path::is_glob(&self.path)
    }

    fn read(&self, remotes: &Remotes) -> Result<Option<Vec<u8>>> {
        if self.is_remote() { remotes.file(&self.path).map(Some) } else { self.visit.read(&self.path) }
    }

    fn matches(&self) -> Result<Vec<Self>> {
        let glob = GlobBuilder::new(&self.path).literal_separator(true).backslash_escape(true).build();
        let glob = glob.map_err(|error| Error::new(format!("{} is not a glob: {}", self.name(), error.kind())))?;
        let (glob, folder) = (glob.compile_matcher(), path::fixed_folder(&self.path));
        let goes_deeper = path::below(folder, &self.path).contains('/') || self.path.contains("**");
        let paths = self.visit.list(folder, goes_deeper)?.into_iter().filter(|path| glob.is_match(path));
        Ok(paths.map(|path| Self { visit: self.visit, path }).collect())
    }
}

impl<'a> Roots<'a> {
    fn place(&self, written: &str) -> Result<Place<'a>> {
        let (first, rest) = written.split_once('/').unwrap_or((written, ""));
        let referenced = first.strip_prefix('$').and_then(self.referenced).transpose()?;
        let expanded = self.variables.expand(if referenced.is_some() { rest } else { written })?;
        if expanded.contains("://") {
            return Ok(Place { visit: self.visit, path: expanded });
        }
        let base = if referenced.is_some() || expanded.starts_with('/') { "" } else { self.chart };
        Ok(Place { visit: referenced.unwrap_or(self.visit), path: path::join(base, expanded.trim_start_matches('/'))? })
    }

    /// The value files in order. One that repeats keeps its first place, and one that is named matches no glob.
    pub fn value_files(&self, options: &HelmOptions) -> Result<Vec<File>> {
        let listed = options.value_files.iter().map(|written| self.place(written)).collect::<Result<Vec<_>>>()?;
        // All that are remote are tried first, so that all missing ones are known at once.
        listed.iter().filter(|place| place.is_remote()).for_each(|place| drop(place.read(self.remotes)));
        let named: FxHashSet<String> = listed.iter().filter(|place| !place.is_glob()).map(Place::name).collect();
        let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
        for (written, place) in options.value_files.iter().zip(listed) {
            let missing = || {
                let error =
                    Error::new(format!("the value file {written} is missing; ignoreMissingValueFiles allows that"));
                if options.ignore_missing_value_files { Ok(()) } else { Err(error) }
            };
            let places = if place.is_glob() {
                let matches = place.matches()?;
                if matches.is_empty() {
                    missing()?;
                }
                matches.into_iter().filter(|found| !named.contains(&found.name())).collect()
            } else {
                vec![place]
            };
            for place in places.iter().filter(|place| seen.insert(place.name())) {
                match place.read(self.remotes)? {
                    Some(content) => files.push(File { name: place.name(), content }),
                    None => missing()?,
                }
            }
        }
        Ok(files)
    }

    /// The content of each file parameter, under the parameter's name.
    pub fn file_parameters(&self, options: &HelmOptions) -> Result<Vec<File>> {
        let read = |name: &String, written: &String| {
            let place = self.place(written)?;
            let content = place.read(self.remotes)?;
            let content =
                content.ok_or_else(|| Error::new(format!("the file {written} of the parameter {name} is missing")))?;
            Ok(File { name: name.clone(), content })
        };
        options.file_parameters.iter().map(|parameter| read(&parameter.name, &parameter.path)).collect()
    }
}
