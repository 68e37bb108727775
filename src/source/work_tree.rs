//! A folder that the user named as a repository, and the trees that it can give.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Memo;
use super::git::Repository;
use super::references::References;
use super::tree::{Tree, Visit, path};
use crate::object::{Error, Limits, Result};

pub struct WorkTree {
    /// As the user named it.
    pub folder: PathBuf,
    /// With no links in it. `None` if it does not exist.
    real: Option<PathBuf>,
    git: Repository,
    references: OnceLock<Result<References>>,
    is_shallow: OnceLock<bool>,
    remote_urls: OnceLock<Vec<String>>,
    commits: Memo<String, Result<Option<String>>>,
    trees: Memo<Option<String>, Result<Arc<Tree>>>,
    limits: Limits,
}

impl WorkTree {
    pub fn new(folder: &Path, limits: &Limits) -> Self {
        Self {
            folder: folder.to_owned(),
            real: folder.canonicalize().ok().filter(|real| real.is_dir()),
            git: Repository::at(folder, limits),
            references: OnceLock::new(),
            is_shallow: OnceLock::new(),
            remote_urls: OnceLock::new(),
            commits: Memo::default(),
            trees: Memo::default(),
            limits: *limits,
        }
    }

    pub fn exists(&self) -> bool {
        self.real.is_some()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.exists() && self.real == other.real
    }

    /// The top of the Git repository that it is in.
    pub fn top(&self) -> Option<&Path> {
        git_top(self.real.as_deref()?)
    }

    /// Whether it is a whole clone, so that the clone's remotes and tags are about it.
    pub fn is_clone(&self) -> bool {
        self.exists() && self.top() == self.real.as_deref()
    }

    /// Whether Git may have files that the disk lacks. It runs no program, so that most clones cost nothing.
    pub fn may_be_incomplete(&self) -> bool {
        let has_signs =
            |top: &Path| [".gitmodules", ".git/info/sparse-checkout"].iter().any(|sign| top.join(sign).exists());
        // A linked work tree keeps its settings elsewhere.
        self.top().is_some_and(|top| has_signs(top) || !top.join(".git").is_dir())
    }

    pub fn remote_urls(&self) -> &[String] {
        // With no Git, or none that may read this clone, it has no remote that we can know of.
        self.remote_urls
            .get_or_init(|| if self.is_clone() { self.git.remote_urls().unwrap_or_default() } else { Vec::new() })
    }

    pub fn references(&self) -> Result<&References> {
        self.references.get_or_init(|| self.git.references()).as_ref().map_err(|error| self.placed(error))
    }

    pub fn current_branch(&self) -> Option<String> {
        self.git.current_branch()
    }

    pub fn is_shallow(&self) -> bool {
        *self.is_shallow.get_or_init(|| self.git.is_shallow())
    }

    pub fn find_commit(&self, revision: &str) -> Result<Option<String>> {
        self.commits.get(revision.to_owned(), || self.git.find_commit(revision)).map_err(|error| self.placed(&error))
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        self.find_commit(revision)?.ok_or_else(|| self.placed(&Repository::no_such_revision(revision)))
    }

    /// The revision at which `head`, or the work tree, left `branch`. `None` where the clone shows no shared commit.
    pub fn fork_point(&self, branch: &str, head: Option<&str>) -> Result<Option<String>> {
        let tip = self.commit(branch)?;
        let Some(head) = self.find_commit(head.unwrap_or("HEAD"))? else { return Ok(Some(branch.to_owned())) };
        Ok(self.git.merge_base(&tip, &head)?.map(|shared| if shared == tip { branch.to_owned() } else { shared }))
    }

    /// Its files at `revision`, or as they are on disk.
    pub fn tree(&self, revision: Option<&str>) -> Result<Arc<Tree>> {
        self.trees.get(revision.map(str::to_owned), || match revision {
            Some(revision) => {
                let starts = ["refs/tags/", "refs/heads/", "refs/remotes/"];
                let name = starts.iter().find_map(|start| revision.strip_prefix(start)).unwrap_or(revision);
                Tree::commit(&self.git, &self.commit(revision)?, name, &self.folder, &self.limits)
            }
            None => Tree::folder(&self.folder, self.top().map(|_| &self.git), &self.limits),
        })
    }

    /// The paths of its files, but for those that Git ignores.
    pub fn file_names(&self) -> Result<Vec<String>> {
        if self.top().is_some() { self.git.file_names() } else { Ok(self.tree(None)?.files_under("")?.to_vec()) }
    }

    /// The paths that may differ between `old` and `new`. `None` stands for the files on disk.
    pub fn changes(&self, old: &str, new: Option<&str>) -> Result<BTreeSet<String>> {
        let mut changes = self.git.changes_between(&self.commit(old)?, &self.commit(new.unwrap_or("HEAD"))?)?;
        if new.is_none() {
            changes.extend(self.git.uncommitted_changes()?);
        }
        // They say how every file beside and below them is written.
        let attributes = changes.iter().filter(|path| path::file_name(path) == ".gitattributes");
        changes.extend(attributes.map(|file| path::parent(file).to_owned()).collect::<Vec<_>>());
        Ok(changes)
    }

    fn placed(&self, error: &Error) -> Error {
        error.clone().within(self.folder.display())
    }
}

/// `REV:PATH` in the current repository. As in Git, the path starts at the top unless it starts with `./` or `../`.
pub fn place_at_revision(revision: &str, path: &str, limits: &Limits) -> Result<(Visit, String)> {
    let prefix = Repository::at(Path::new("."), limits).prefix()?;
    let top: PathBuf = prefix.split_terminator('/').map(|_| "..").chain(["."]).collect();
    let git = Repository::at(&top, limits);
    let commit = git.find_commit(revision)?.ok_or_else(|| Repository::no_such_revision(revision))?;
    let tree = Tree::commit(&git, &commit, revision, Path::new(""), limits)?;
    let start = if matches!(path.split('/').next(), Some("." | "..")) { prefix.as_str() } else { "" };
    Ok((Visit::new(&tree), path::join(start, path)?))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// What stands in the checkout `to` for `path`: itself if it is not in `from`, and nothing if `to` lacks it.
pub fn counterpart(path: &Path, from: &Path, to: &Path) -> Option<PathBuf> {
    let inside = || Some(path.canonicalize().ok()?.strip_prefix(from.canonicalize().ok()?).ok()?.to_owned());
    inside().map_or(Some(path.to_owned()), |inside| Some(to.join(inside)).filter(|moved| moved.exists()))
}

fn git_top(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// A path of the user's, as a place in the repository that holds it.
pub struct Placed {
    /// The repository's top. Outside Git it is the current folder, or failing that the root of the file system.
    pub top: PathBuf,
    pub path: String,
}

impl Placed {
    /// `path` need not exist: another revision may have it.
    pub fn of(path: &Path) -> Result<Self> {
        let broken = |error: std::io::Error| Error::new(format!("{}: {error}", path.display()));
        let here = env::current_dir().and_then(|here| here.canonicalize()).map_err(broken)?;
        let absolute = here.join(path);
        let resolve = |known: &Path| Some(known.canonicalize().ok()?.join(absolute.strip_prefix(known).ok()?));
        let real: PathBuf = absolute.ancestors().find_map(resolve).unwrap_or_default().components().collect();

        let around = Some(here.as_path()).filter(|here| real.starts_with(here) && real != **here);
        let top = git_top(&real).or(around).or(real.ancestors().last()).unwrap_or(&real);
        let inside = real.strip_prefix(top).unwrap_or(&real).iter().map(|part| part.to_string_lossy());
        let path = path::join("", &inside.collect::<Vec<_>>().join("/"))?;
        // Messages name files from the current folder where they can.
        let top = match (top.strip_prefix(&here), here.strip_prefix(top)) {
            (Ok(down), _) => Path::new(".").join(down),
            (_, Ok(up)) if top.parent().is_some() => up.iter().map(|_| "..").collect(),
            _ => top.to_owned(),
        };
        Ok(Self { top, path })
    }
}

/// The way from the current folder to the regular file at `path`, as a patch names it. `None` if it leads upward.
pub fn from_here(path: &Path) -> Option<String> {
    let real = path.canonicalize().ok().filter(|real| real.is_file())?;
    let below = real.strip_prefix(env::current_dir().ok()?.canonicalize().ok()?).ok()?;
    let parts: Option<Vec<_>> = below.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/")).filter(|name| !name.contains(char::is_control))
}

/// The file that a message calls `name`, from the top of the current repository. Any other name stays as it is.
pub fn path_from_top(name: &str) -> String {
    let here = env::current_dir().and_then(|here| here.canonicalize()).ok();
    let top = here.as_deref().and_then(git_top);
    let in_repository = |path: &str| {
        let real = Path::new(path).canonicalize().ok()?;
        Some(real.strip_prefix(top?).ok()?.to_string_lossy().replace('\\', "/"))
    };
    let at_revision = || {
        let (_revision, path) = name.split_once(':').filter(|_| top.is_some() && !exists(name.as_ref()))?;
        let is_from_top = !path.starts_with("../") && top?.join(path).exists();
        Some(in_repository(path).filter(|_| !is_from_top).unwrap_or_else(|| path.trim_start_matches("../").to_owned()))
    };
    in_repository(name).or_else(at_revision).unwrap_or_else(|| name.trim_start_matches("./").to_owned())
}
