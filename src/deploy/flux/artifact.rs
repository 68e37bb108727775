//! The files of a source, and all that one render has read of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use globset::{GlobBuilder, GlobMatcher};

use super::source::{Copy, Place, Source};
use super::source_ignore::{IGNORE_FILE, Packing, SourceIgnore};
use crate::deploy::Loader;
use crate::generate::{Remotes, Standing, oci};
use crate::object::{Error, Limits, Result};
use crate::source::leftovers::TempFolder;
use crate::source::tree::{Footprint, Found, Tree, Visit, path};

/// One render's access to files.
pub struct Reading<'a> {
    pub loader: &'a Loader<'a>,
    pub remotes: Remotes<'a>,
    /// That of the main repository.
    revision: Option<&'a str>,
    visits: RefCell<Vec<(Standing, Rc<Visit>)>>,
}

pub struct Artifact {
    /// For the files that a program is then given.
    pub visit: Rc<Visit>,
    /// For looking around.
    pub browser: Rc<Visit>,
    pub ignore: SourceIgnore,
    /// That of an OCI artifact, where the cache shows it.
    pub digest: Option<String>,
}

impl<'a> Reading<'a> {
    pub fn new(loader: &'a Loader<'a>, revision: Option<&'a str>) -> Self {
        Self { loader, remotes: loader.remotes(revision), revision, visits: RefCell::default() }
    }

    pub fn visit(&self, tree: &Arc<Tree>, standing: Standing) -> Rc<Visit> {
        let visit = Rc::new(Visit::new(tree));
        self.visits.borrow_mut().push((standing, Rc::clone(&visit)));
        visit
    }

    /// What was read in the main repository, and whether anything else that was read can change.
    pub fn dependencies(&self) -> (Vec<Footprint>, bool) {
        let visits = [self.visits.borrow().clone(), self.remotes.visits()].concat();
        let in_main = visits.iter().filter(|(standing, _)| *standing == Standing::Main);
        let floats = self.remotes.floats() || visits.iter().any(|(standing, _)| *standing == Standing::Floating);
        (in_main.map(|(_, visit)| visit.footprint()).collect(), floats)
    }

    pub fn open(&self, source: &Source) -> Result<Artifact> {
        let (loader, mut digest) = (self.loader, None);
        let (tree, standing) = match &source.place {
            Place::Main => {
                let missing = || Error::new(format!("{} needs a checkout; name one with --repo DIR", source.title));
                (loader.repos.main().ok_or_else(missing)?.tree(self.revision)?, Standing::Main)
            }
            Place::Git { url, revision } => {
                let opened = loader.open(url, revision.as_str().into(), self.revision)?;
                (opened.tree, opened.standing)
            }
            Place::Oci { repository, reference, choice } => {
                let artifact = oci::open_choice(repository, reference, choice, &loader.tools)?;
                digest = artifact.revision.strip_prefix("sha256:").map(str::to_owned);
                (artifact.tree, if artifact.is_pinned { Standing::Pinned } else { Standing::Floating })
            }
            Place::Bucket(bucket) => (bucket.open(IGNORE_FILE, &loader.tools)?, Standing::Floating),
            Place::Empty => (temporary_tree([], &source.title, loader.reader.limits())?, Standing::Pinned),
        };
        let own = Artifact { digest, ..self.artifact(&tree, standing, &source.packing)? };
        if source.copies.is_empty() {
            return Ok(own);
        }
        let mut files = BTreeMap::new();
        let all = own.files("")?;
        files.extend(own.browser.read_all(all)?.into_iter().map(|file| (file.name, file.content)));
        for copy in &source.copies {
            files.extend(self.copied(copy)?);
        }
        let tree = temporary_tree(files, &source.title, loader.reader.limits())?;
        self.artifact(&tree, Standing::Pinned, &source.packing.after_copies())
    }

    fn artifact(&self, tree: &Arc<Tree>, standing: Standing, packing: &Packing) -> Result<Artifact> {
        let [visit, browser] = [(); 2].map(|()| self.visit(tree, standing));
        Ok(Artifact { visit, ignore: SourceIgnore::new(Rc::clone(&browser), packing)?, browser, digest: None })
    }

    /// As `cp -r` would: a folder goes into the target, and what a glob matches keeps its path below the fixed part.
    fn copied(&self, Copy { source, from, to, exclude }: &Copy) -> Result<Vec<(String, Vec<u8>)>> {
        let (artifact, from) = (self.open(source)?, path::join("", from.trim_start_matches('/'))?);
        let target = path::join("", to.trim_start_matches('/'))?;
        let (base, mut names) = if path::is_glob(&from) {
            let (base, wanted) = (path::fixed_folder(&from), glob(&from)?);
            (base, artifact.files(base)?.into_iter().filter(|file| wanted.is_match(file)).collect())
        } else if let Found::Folder(_) = artifact.browser.find(&from)? {
            (path::parent(&from), artifact.files(&from)?)
        } else if to.ends_with('/') {
            (path::parent(&from), vec![from.clone()])
        } else {
            let file = artifact.browser.read_all(vec![from])?;
            return Ok(file.into_iter().map(|file| (target.clone(), file.content)).collect());
        };
        if names.is_empty() {
            return Err(Error::new(format!("{} has no file that {from} matches", source.title)));
        }
        for excluded in exclude.iter().map(|pattern| glob(pattern)) {
            let excluded = excluded?;
            names.retain(|file| {
                ![file, path::below(base, file), path::file_name(file)].iter().any(|it| excluded.is_match(it))
            });
        }
        let files = artifact.browser.read_all(names)?.into_iter();
        Ok(files.map(|file| (path::child(&target, path::below(base, &file.name)), file.content)).collect())
    }
}

impl Artifact {
    /// The files under `folder` that it holds, in lexical order.
    pub fn files(&self, folder: &str) -> Result<Vec<String>> {
        let mut files = Vec::new();
        for file in self.browser.list(folder, true)? {
            // Links are not packed.
            if !self.ignore.excludes(&file)? && self.browser.find(&file) == Ok(Found::File(file.clone())) {
                files.push(file);
            }
        }
        Ok(files)
    }

    /// The folder that a spec names.
    pub fn folder(&self, written: &str) -> Result<String> {
        let folder = self.browser.folder(&path::join("", written.trim_start_matches('/'))?)?;
        match self.ignore.why_not_fetched(&format!("{folder}/")).filter(|_| !folder.is_empty()) {
            Some(why) => Err(self.visit.error(&folder, format!("{why}, so Flux does not find it"))),
            None => Ok(folder),
        }
    }

    /// Fails if a program was given a file that Flux would not have.
    pub fn check_files_read(&self) -> Result<()> {
        for file in self.visit.footprint().paths() {
            if self.browser.has_file(file)? && self.ignore.excludes(file)? {
                let why =
                    self.ignore.why_not_fetched(file).unwrap_or("the ignore rules of its source keep it from Flux");
                return Err(self.visit.error(file, format!("{why}, so the build fails")));
            }
        }
        Ok(())
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|error| Error::new(error.to_string()))
}

pub fn temporary_tree(
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
    title: &str,
    limits: &Limits,
) -> Result<Arc<Tree>> {
    let folder = TempFolder::new()?;
    for (name, content) in files {
        folder.write(&name, &content)?;
    }
    Ok(Tree::temporary(folder, format!("{title}/"), limits))
}
