//! The files under a folder, and which of them may hold objects.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashSet;

use crate::object::{Error, Origin, Result};

/// Every file under `folder`, sorted. Links are followed, but no folder is listed twice and `.git` not at all.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut walk = Walk::default();
    walk.enter(folder, fs::canonicalize(folder).map_err(|error| unreadable(folder, &error))?)?;
    Ok(walk.files)
}

/// `walkdir` would list a folder once for each link to it, and would follow a link to a folder above the first.
#[derive(Default)]
struct Walk {
    files: Vec<PathBuf>,
    /// The real paths of the folders that lead to the current one.
    open: Vec<PathBuf>,
    seen: FxHashSet<PathBuf>,
}

impl Walk {
    fn enter(&mut self, folder: &Path, real: PathBuf) -> Result<()> {
        if self.open.iter().any(|open| open.starts_with(&real)) {
            return Err(Error::at(&origin_of(folder), "a symbolic link loop: it leads to a folder that contains it"));
        }
        if !self.seen.insert(real.clone()) {
            return Ok(());
        }
        let listing = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = listing.map_err(|error| unreadable(folder, &error))?;
        entries.retain(|entry| entry.file_name() != ".git");
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        self.open.push(real);
        entries.iter().try_for_each(|entry| self.visit(entry))?;
        self.open.pop();
        Ok(())
    }

    fn visit(&mut self, entry: &fs::DirEntry) -> Result<()> {
        let path = entry.path();
        let file_type = match entry.file_type() {
            Ok(link) if link.is_symlink() => fs::metadata(&path).map(|target| target.file_type()),
            other => other,
        };
        match file_type {
            Ok(kind) if kind.is_dir() => {
                self.enter(&path, fs::canonicalize(&path).map_err(|error| unreadable(&path, &error))?)?;
            }
            // Reading a pipe or a device could take for ever.
            Ok(kind) if !kind.is_file() => {}
            // Editors keep their locks as hidden links that lead nowhere.
            Err(_) if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
            // Any other broken link is an error for whoever reads it.
            _ => self.files.push(path),
        }
        Ok(())
    }
}

/// Fails where `file`, by `..` or by a symbolic link, lies outside `folder`.
pub fn confine(file: &Path, folder: &Path) -> Result<()> {
    let real = |path| fs::canonicalize(path).map_err(|error| unreadable(path, &error));
    if real(file)?.starts_with(real(folder)?) {
        return Ok(());
    }
    Err(Error::at(&origin_of(file), format!("it is outside {}", folder.display())))
}

/// Whether the name is that of a YAML or JSON file, or one that `kubectl diff` gives an object.
pub fn may_hold_objects(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
    [".yaml", ".yml", ".json"].iter().any(|extension| unpacked.ends_with(extension)) || is_from_kubectl_diff(&name)
}

/// `[GROUP.]VERSION.KIND.NAMESPACE.NAME`, as in `apps.v1.Deployment.shop.web`.
fn is_from_kubectl_diff(name: &str) -> bool {
    let words: Vec<_> = name.split('.').collect();
    words.windows(4).any(|words| {
        words[0].strip_prefix('v').is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
            && words[1].starts_with(|c: char| c.is_ascii_uppercase())
    })
}

pub fn origin_of(path: &Path) -> Origin {
    Origin::file(path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_string_lossy())
}

pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::at(&origin_of(path), format!("cannot be read: {}", cause_of(error)))
}

/// The system's words, without its error number.
pub fn cause_of(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
