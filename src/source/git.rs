//! Reads a Git repository through the `git` program, without touching its work tree or index.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::process::{self, Finished};
use super::references::References;
use crate::object::{Error, Limits, Result};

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
    limits: Limits,
}

impl Repository {
    pub fn at(folder: &Path, limits: &Limits) -> Self {
        Self { folder: folder.to_owned(), limits: *limits }
    }

    fn run(&self, args: &[&str], input: &[u8]) -> Result<Finished> {
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.folder).args(["--no-optional-locks", "--literal-pathspecs"]);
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

    /// The content of each of the files `ids`.
    pub fn contents(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let output = self.run(&["cat-file", "--batch", "--buffer"], (ids.join("\n") + "\n").as_bytes())?.output()?;
        let mut rest = output.as_slice();
        let missing = |id| Error::new(format!("the Git repository lacks the object {id}; is it a partial clone?"));
        ids.iter().map(|id| next_content(&mut rest).ok_or_else(|| missing(id))).collect()
    }

    /// The paths that differ between two commits.
    pub fn changes_between(&self, old: &str, new: &str) -> Result<BTreeSet<String>> {
        let names = self.text(&["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--relative", old, new])?;
        Ok(names.split_terminator('\0').map(str::to_owned).collect())
    }

    /// The paths at which the work tree differs from `HEAD`, untracked files included.
    pub fn uncommitted_changes(&self) -> Result<BTreeSet<String>> {
        let prefix = self.prefix()?;
        let status = self.text(&["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", "."])?;
        let path = |line: &str| Some(line.get(3..)?.strip_prefix(&prefix)?.trim_end_matches('/').to_owned());
        Ok(status.split_terminator('\0').filter_map(path).collect())
    }
}

/// `MODE TYPE ID<tab>PATH`
fn parse_entry(line: &str) -> Option<(String, Entry)> {
    let (header, path) = line.split_once('\t')?;
    let kind = match header.split(' ').next()? {
        "100755" => EntryKind::Executable,
        "120000" => EntryKind::Link,
        "160000" => EntryKind::Submodule,
        _ => EntryKind::File,
    };
    Some((path.to_owned(), Entry { kind, id: header.rsplit(' ').next()?.to_owned() }))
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
