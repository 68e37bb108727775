//! Reads a Git repository through the `git` program, without touching its work tree or index.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::process::{self, Finished};
use super::references::References;
use super::tree::path::is_plain_name;
use crate::object::words::shell_word;
use crate::object::{Error, Limits, Result};

/// `.gitmodules` comes with a pull request, and could hide a submodule's changes.
const ALL_SUBMODULES: &str = "--ignore-submodules=none";

/// What the index holds at a path.
pub struct Tracked {
    pub entry: Entry,
    /// Whether Git does not look for it on disk.
    pub is_sparse: bool,
}

/// What a commit holds at a path.
#[derive(Clone, Debug)]
pub struct Entry {
    pub kind: EntryKind,
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Executable,
    Link,
    Submodule,
}

/// A folder in a Git repository. Paths are relative to it.
#[derive(Clone, Debug)]
pub struct Repository {
    folder: PathBuf,
    /// For a submodule that is known only by what its parent keeps of it.
    git_dir: Option<PathBuf>,
    limits: Limits,
}

impl Repository {
    pub fn at(folder: &Path, limits: &Limits) -> Self {
        Self { folder: folder.to_owned(), git_dir: None, limits: *limits }
    }

    /// A Git command for the user to run here.
    pub fn command(&self, arguments: &str) -> String {
        format!("git -C {} {arguments}", shell_word(&self.folder.components().as_path().to_string_lossy()))
    }

    pub fn has(&self, path: &str) -> bool {
        self.folder.join(path).exists()
    }

    pub fn has_submodules(&self, commit: &str) -> bool {
        self.text(&["cat-file", "-e", &format!("{commit}:.gitmodules")]).is_ok()
    }

    /// The submodule at `path`, if it is checked out.
    pub fn checked_out(&self, path: &str) -> Option<Self> {
        let folder = self.folder.join(path);
        (self.git_dir.is_none() && !folder.is_symlink() && folder.join(".git").exists())
            .then(|| Self::at(&folder, &self.limits))
    }

    /// The submodule that `commit` has at `path`, if it was ever checked out.
    pub fn kept_submodule(&self, commit: &str, path: &str) -> Option<Self> {
        let blob = format!("{commit}:.gitmodules");
        let paths = self.text(&["config", "--blob", &blob, "-z", "--get-regexp", r"^submodule\..*\.path$"]).ok()?;
        let (key, _) = paths.split('\0').filter_map(|entry| entry.split_once('\n')).find(|(_, at)| *at == path)?;
        let name = key.strip_prefix("submodule.")?.strip_suffix(".path")?;
        let git_dir = self.own_file(&format!("modules/{name}")).filter(|_| name.split('/').all(is_plain_name))?;
        Some(Self { git_dir: Some(git_dir), ..self.clone() })
    }

    /// Where `path` inside `.git` is, if it exists.
    pub fn own_file(&self, path: &str) -> Option<PathBuf> {
        let found = self.text(&["rev-parse", "--git-path", path]).ok()?;
        self.folder.join(found.trim_end_matches('\n')).canonicalize().ok()
    }

    fn run(&self, args: &[&str], input: &[u8]) -> Result<Finished> {
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.folder).args(["--no-optional-locks", "--literal-pathspecs"]);
        if let Some(git_dir) = &self.git_dir {
            command.arg("--git-dir").arg(git_dir).arg("--work-tree=.");
        }
        // No hook, no fetch for a partial clone, and no repository that a pull request planted as plain files.
        for setting in ["core.fsmonitor=false", "protocol.allow=never", "safe.bareRepository=explicit"] {
            command.args(["-c", setting]);
        }
        // A Git hook sets these for its own repository, and they would beat `-C`.
        for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            command.env_remove(variable);
        }
        process::run(command.args(args).env("GIT_NO_LAZY_FETCH", "1").env("LC_ALL", "C"), input, &self.limits)
    }

    fn text(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(args, &[])?.output()?).into_owned())
    }

    /// The way from the top of the repository to the folder: empty, or with a closing `/`.
    pub fn prefix(&self) -> Result<String> {
        Ok(self.text(&["rev-parse", "--show-prefix"])?.trim_end_matches('\n').to_owned())
    }

    /// The id of the commit that `revision` names, if there is one.
    pub fn find_commit(&self, revision: &str) -> Result<Option<String>> {
        if revision.starts_with('-') {
            return Ok(None);
        }
        let finished = self.run(&["rev-parse", "--verify", "--quiet", &format!("{revision}^{{commit}}")], &[])?;
        if !finished.succeeded && finished.stderr.is_empty() {
            return Ok(None);
        }
        let id = String::from_utf8_lossy(&finished.output()?).trim().to_owned();
        Ok(id.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(id))
    }

    pub fn no_such_revision(revision: &str) -> Error {
        Error::new(format!("the Git repository has no revision {revision:?}; a shallow clone may have to fetch it"))
    }

    /// The newest commit that both descend from. A shallow clone may not have it.
    pub fn merge_base(&self, one: &str, other: &str) -> Result<Option<String>> {
        let finished = self.run(&["merge-base", one, other], &[])?;
        Ok(finished.succeeded.then(|| String::from_utf8_lossy(&finished.stdout).trim().to_owned()))
    }

    pub fn references(&self) -> Result<References> {
        Ok(References::parse(&self.text(&["for-each-ref", References::FORMAT])?))
    }

    /// `None` where `HEAD` is detached.
    pub fn current_branch(&self) -> Option<String> {
        let full = self.text(&["symbolic-ref", "--quiet", "HEAD"]).ok()?;
        Some(full.trim_end().strip_prefix("refs/heads/")?.to_owned())
    }

    pub fn is_shallow(&self) -> bool {
        self.text(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer.trim() == "true")
    }

    pub fn remote_urls(&self) -> Result<Vec<String>> {
        // It fails when nothing matches.
        let found = self.run(&["config", "--local", "--get-regexp", r"^remote\..*\.url$"], &[])?.stdout;
        Ok(String::from_utf8_lossy(&found).lines().filter_map(|line| Some(line.split_once(' ')?.1.into())).collect())
    }

    /// Everything under the folder at `commit`, by path.
    pub fn entries(&self, commit: &str) -> Result<BTreeMap<String, Entry>> {
        self.text(&["ls-tree", "-r", "-z", commit])?
            .split_terminator('\0')
            .map(|line| parse_entry(line).ok_or_else(unreadable))
            .collect()
    }

    /// The links and submodules that Git tracks under the folder, and the files that a sparse checkout may leave out.
    pub fn unusual_entries(&self) -> Result<BTreeMap<String, Tracked>> {
        let listing = self.text(&["ls-files", "-z", "-t", "--stage"])?;
        // TAG MODE ID STAGE<tab>PATH
        let parse = |line: &str| {
            let (header, path) = line.split_once('\t')?;
            let mut words = header.split(' ');
            let (is_sparse, kind) = (words.next()? == "S", entry_kind(words.next()?));
            let is_unusual = is_sparse || matches!(kind, EntryKind::Link | EntryKind::Submodule);
            let id = words.next().filter(|_| is_unusual)?.to_owned();
            Some((path.to_owned(), Tracked { entry: Entry { kind, id }, is_sparse }))
        };
        Ok(listing.split_terminator('\0').filter_map(parse).collect())
    }

    /// The paths under the folder that Git tracks, or would track if they were added.
    pub fn file_names(&self) -> Result<Vec<String>> {
        let listing = self.text(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
        Ok(listing.split_terminator('\0').map(str::to_owned).collect())
    }

    /// The attributes `text` and `eol` that `commit` gives each of `paths`.
    pub fn line_end_attributes(&self, commit: &str, paths: &[&str]) -> Result<Vec<[String; 2]>> {
        let arguments = ["check-attr", "-z", "--stdin", "--source", commit, "text", "eol"];
        let output = self.run(&arguments, (paths.join("\0") + "\0").as_bytes())?.output()?;
        let output = String::from_utf8_lossy(&output);
        // PATH ATTRIBUTE VALUE, twice
        let words: Vec<&str> = output.split('\0').collect();
        Ok(words.chunks_exact(6).map(|words| [words[2].to_owned(), words[5].to_owned()]).collect())
    }

    /// The content of each of the files `ids`. `None` if a partial clone lacks one.
    pub fn contents(&self, ids: &[&str]) -> Result<Option<Vec<Vec<u8>>>> {
        if ids.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let finished = self.run(&["cat-file", "--batch", "--buffer"], (ids.join("\n") + "\n").as_bytes())?;
        if !finished.succeeded && finished.stderr.contains("promisor remote") {
            return Ok(None);
        }
        let output = finished.output()?;
        let mut rest = output.as_slice();
        Ok(ids.iter().map(|_| next_content(&mut rest)).collect())
    }

    /// The paths that differ between two commits.
    pub fn changes_between(&self, old: &str, new: &str) -> Result<BTreeSet<String>> {
        let names = self.text(&[
            "diff-tree",
            "-r",
            "-z",
            "--name-only",
            "--no-renames",
            "--relative",
            ALL_SUBMODULES,
            old,
            new,
        ])?;
        Ok(names.split_terminator('\0').map(str::to_owned).collect())
    }

    /// The paths at which the work tree differs from `HEAD`, untracked files included.
    pub fn uncommitted_changes(&self) -> Result<BTreeSet<String>> {
        let prefix = self.prefix()?;
        let status = self.text(&[
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--untracked-files=all",
            ALL_SUBMODULES,
            "--",
            ".",
        ])?;
        let path = |line: &str| Some(line.get(3..)?.strip_prefix(&prefix)?.trim_end_matches('/').to_owned());
        Ok(status.split_terminator('\0').filter_map(path).collect())
    }
}

/// `MODE TYPE ID<tab>PATH`
fn parse_entry(line: &str) -> Option<(String, Entry)> {
    let (header, path) = line.split_once('\t')?;
    let kind = entry_kind(header.split(' ').next()?);
    Some((path.to_owned(), Entry { kind, id: header.rsplit(' ').next()?.to_owned() }))
}

fn entry_kind(mode: &str) -> EntryKind {
    match mode {
        "100755" => EntryKind::Executable,
        "120000" => EntryKind::Link,
        "160000" => EntryKind::Submodule,
        _ => EntryKind::File,
    }
}

/// Takes `ID TYPE SIZE<newline>CONTENT<newline>` off the front of `rest`.
fn next_content(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let (header, body) = rest.split_at(memchr::memchr(b'\n', rest)?);
    let size: usize = str::from_utf8(header).ok()?.rsplit(' ').next()?.parse().ok()?;
    let (content, after) = body[1..].split_at_checked(size)?;
    *rest = after.get(1..)?;
    Some(content.to_vec())
}

fn unreadable() -> Error {
    Error::new("git printed a listing that cannot be read")
}
