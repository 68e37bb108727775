//! From what the user named to the documents in it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use rayon::prelude::*;

use super::budget::Budget;
use super::document::File;
use super::folder::{self, may_hold_objects, origin_of, unreadable};
use super::index::{Found, index};
use super::on_disk::OnDisk;
use super::tree::{self, Visit};
use super::{Document, Filter, Snapshot, Source, ledger, place_at_revision, survey};
use crate::lang::{decode, verbatim};
use crate::object::{Error, Limits, Origin, Result, Warning};

/// What an input is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Desired state. Each object needs a name or a `generateName`.
    Manifests,
    /// Live state. An empty file is an error, since it is what a failed `kubectl get` leaves.
    Dump,
    /// Objects that are judged one by one, and need no name.
    Loose,
}

/// What was read, in the order of files and lines.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub documents: Vec<Document>,
    pub warnings: Vec<Warning>,
    /// Files that hold YAML or JSON, but no objects.
    pub skipped_files: Vec<Origin>,
    pub snapshots: Vec<Snapshot>,
    /// A chart had a part in it that may give other values the next time.
    pub may_be_random: bool,
    /// A chart called `lookup`, which found nothing.
    pub used_lookup: bool,
    /// The documents of a second render, where one was made.
    pub rendered_again: Vec<Document>,
}

impl Batch {
    /// A program's output, with each document said to be from the program's input.
    pub fn all_from(mut self, origin: &Origin) -> Self {
        self.documents = self.documents.into_iter().map(|document| document.with_origin(origin.clone())).collect();
        self
    }

    pub fn append(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.warnings.extend(other.warnings);
        self.skipped_files.extend(other.skipped_files);
        self.snapshots.extend(other.snapshots);
        self.may_be_random |= other.may_be_random;
        self.used_lookup |= other.used_lookup;
        self.rendered_again.extend(other.rendered_again);
    }
}

impl FromIterator<Batch> for Batch {
    fn from_iter<I: IntoIterator<Item = Batch>>(batches: I) -> Self {
        let mut all = Self::default();
        batches.into_iter().for_each(|batch| all.append(batch));
        all
    }
}

/// Reads inputs, and holds all of them together to the limits.
#[derive(Debug)]
pub struct Reader {
    budget: Budget,
    has_read_stdin: AtomicBool,
    /// `None` while dumps are to stay in memory.
    on_disk: Mutex<Option<Vec<Arc<OnDisk>>>>,
}

impl Reader {
    pub fn new(limits: Limits) -> Self {
        Self { budget: Budget::new(limits), has_read_stdin: AtomicBool::new(false), on_disk: Mutex::default() }
    }

    /// Runs `job`, and keeps the large dumps that it reads out of memory. It fails if one of them changes meanwhile.
    pub fn with_dumps_on_disk<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.on_disk().get_or_insert_default();
        let result = job();
        self.on_disk().take().iter().flatten().try_for_each(|file| file.check_unchanged())?;
        result
    }

    pub fn limits(&self) -> &Limits {
        self.budget.limits()
    }

    /// `filter` picks among the files of a folder. A file that is named itself is always read.
    pub fn read(&self, source: &Source, role: Role, filter: &Filter) -> Result<Batch> {
        match source {
            Source::Path(path) if path.is_dir() => self.read_folder(path, role, filter),
            Source::Path(path) => self.read_file(path, role, Found::ByName),
            Source::Stdin => self.index(Origin::file(source.to_string()), self.bytes_of_stdin(), role, Found::ByName),
            Source::Revision { rev, path } => self.read_revision(rev, path, role, filter),
        }
    }

    /// Refuses `sources` that are past a limit together, before any of them takes memory.
    pub fn survey<'a>(&self, sources: impl Iterator<Item = &'a Source>) -> Result<()> {
        let paths: Vec<_> =
            sources.filter_map(|source| if let Source::Path(path) = source { Some(path) } else { None }).collect();
        let files_of = |path: &&PathBuf| match path.is_dir() {
            true => select(folder::files(path).unwrap_or_default(), PathBuf::as_path, path, &Filter::default()),
            false => vec![path.to_path_buf()],
        };
        if paths.len() < 2 {
            Ok(())
        } else {
            survey::check(&paths.iter().flat_map(files_of).collect::<Vec<_>>(), &self.budget)
        }
    }

    /// Reads `bytes` as a file that the user named: all of it must be objects.
    pub fn read_bytes(&self, name: &str, bytes: Vec<u8>, role: Role) -> Result<Batch> {
        self.index(Origin::file(name), self.budget.accept(bytes), role, Found::ByName)
    }

    /// A file as UTF-8 text with `\n` line ends, however it was saved.
    pub fn text(&self, path: &Path) -> Result<String> {
        self.bytes_of(path).map(decode)
    }

    /// A file just as it is saved.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        self.bytes_of(path)
    }

    /// As [`Self::text`], for a file that an untrusted `folder` names, and that must lie inside it.
    pub fn text_inside(&self, folder: &Path, file: &Path) -> Result<String> {
        folder::confine(file, folder)?;
        self.text(file)
    }

    /// Every file under `folder`, sorted, without what is in `.git`.
    pub fn files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        folder::files(folder)
    }

    fn read_folder(&self, folder: &Path, role: Role, filter: &Filter) -> Result<Batch> {
        let files = select(folder::files(folder)?, PathBuf::as_path, folder, filter);
        survey::check(&files, &self.budget).map_err(|error| error.or_at(&origin_of(folder)))?;
        in_order(files.into_par_iter().map(|path| self.read_file(&path, role, Found::InFolder)))
    }

    fn read_file(&self, path: &Path, role: Role, found: Found) -> Result<Batch> {
        let (origin, may_leave) = (origin_of(path), role == Role::Dump && self.on_disk().is_some());
        let Some(file) = may_leave.then(|| OnDisk::open(path, *self.limits())).flatten().map(Arc::new) else {
            return self.index(origin, self.bytes_of(path), role, found);
        };
        ledger::note(path);
        match verbatim(file.whole(&self.budget).map_err(|error| error.or_at(&origin))?) {
            Ok(text) => {
                self.on_disk().iter_mut().for_each(|files| files.push(file.clone()));
                let mut batch = self.index_text(origin, Ok(text), role, found)?;
                batch.documents.iter_mut().for_each(|document| document.leave_on(&file));
                Ok(batch)
            }
            Err(bytes) => self.index(origin, Ok(bytes), role, found),
        }
    }

    fn on_disk(&self) -> MutexGuard<'_, Option<Vec<Arc<OnDisk>>>> {
        self.on_disk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read_revision(&self, rev: &str, path: &str, role: Role, filter: &Filter) -> Result<Batch> {
        let whole = Origin::file(format!("{rev}:{path}"));
        let (visit, inside) = place_at_revision(rev, path, self.limits()).map_err(|error| error.or_at(&whole))?;
        let batch = self.read_tree(&visit, &inside, role, filter)?;
        batch.ok_or_else(|| Error::at(&whole, format!("{path} does not exist at the revision {rev}")))
    }

    /// Reads a file or folder of a commit. `None` if there is nothing at `path`.
    pub fn read_tree(&self, visit: &Visit, path: &str, role: Role, filter: &Filter) -> Result<Option<Batch>> {
        let folder = Path::new(path);
        let (paths, found) = match visit.find(path)? {
            tree::Found::Nothing => return Ok(None),
            tree::Found::File(_) => (vec![path.to_owned()], Found::ByName),
            tree::Found::Folder(_) => {
                let is_excluded = |inner: &str| filter.excludes(folder, Path::new(tree::path::below(path, inner)));
                (select(visit.walk(path, is_excluded)?, |name| Path::new(name), folder, filter), Found::InFolder)
            }
        };
        let files: Vec<_> =
            visit.read_all(paths)?.into_iter().map(|file| (visit.origin(&file.name), file.content)).collect();
        let read = |(origin, bytes)| self.index(origin, self.budget.accept(bytes), role, found);
        in_order(files.into_par_iter().map(read)).map(Some)
    }

    fn bytes_of_stdin(&self) -> Result<Vec<u8>> {
        if self.has_read_stdin.swap(true, Ordering::Relaxed) {
            return Err(Error::new("only one input can be -"));
        }
        ledger::note(Path::new("/dev/stdin"));
        ledger::stream(Path::new("-"), || self.budget.read(io::stdin(), 0))
    }

    fn bytes_of(&self, path: &Path) -> Result<Vec<u8>> {
        let about = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
        let read = || {
            let file = fs::File::open(path).map_err(|error| unreadable(path, &error))?;
            self.budget.read(file, about.len()).map_err(|error| error.or_at(&origin_of(path)))
        };
        ledger::note(path);
        if about.is_file() { read() } else { ledger::stream(path, read) }
    }

    fn index(&self, origin: Origin, bytes: Result<Vec<u8>>, role: Role, found: Found) -> Result<Batch> {
        self.index_text(origin, bytes.map(decode), role, found)
    }

    fn index_text(&self, origin: Origin, text: Result<String>, role: Role, found: Found) -> Result<Batch> {
        let indexed = text.and_then(|text| {
            if tree::lfs_object(text.as_bytes()).is_some() {
                return Err(Error::new(format!("{}; git lfs pull fetches it", tree::LFS_POINTER)));
            }
            let file = File { name: origin.file.clone(), text, limits: *self.limits() };
            let batch = index(&Arc::new(file), role, found, &self.budget)?;
            self.budget.count_objects(batch.documents.len())?;
            Ok(batch)
        });
        indexed.map_err(|error| error.or_at(&origin))
    }
}

/// The files to read. Those with no extension count only where there is no YAML or JSON file.
fn select<T>(mut files: Vec<T>, path_of: impl Fn(&T) -> &Path, folder: &Path, filter: &Filter) -> Vec<T> {
    let any_named = files.iter().any(|file| may_hold_objects(path_of(file)));
    files.retain(|file| {
        let path = path_of(file);
        let is_candidate = if any_named { may_hold_objects(path) } else { path.extension().is_none() };
        is_candidate && filter.admits(folder, path.strip_prefix(folder).unwrap_or(path))
    });
    files
}

/// Joins the batches. Of several errors it gives the first in order, not the first in time.
fn in_order(batches: impl IndexedParallelIterator<Item = Result<Batch>>) -> Result<Batch> {
    batches.collect::<Vec<_>>().into_iter().collect()
}
