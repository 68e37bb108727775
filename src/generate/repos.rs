//! Which checkout, at which commit, serves a source's `repoURL` and `targetRevision`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde_json::Value;

use super::claims::{Claims, collect_claims, likeliest};
use super::{Checkout, Downloads, Notes, RepoUrl, is_git_server};
use crate::lang::versions;
use crate::lang::versions::VersionRange;
use crate::object::words::{shell_word, some_of};
use crate::object::{Code, Error, Limits, Result, Warning};
use crate::source::WorkTree;
use crate::source::tree::Tree;

pub struct Repos {
    /// The first is the main one: the repository that revisions on the command line are of.
    checkouts: Vec<Served>,
    /// The branches that each checkout has stood for.
    branches: Mutex<BTreeMap<PathBuf, BTreeSet<String>>>,
}

struct Served {
    work_tree: WorkTree,
    is_named: bool,
    /// Stated, or learnt from the first Applications that are seen.
    urls: OnceLock<BTreeSet<RepoUrl>>,
}

/// How a source's files follow the command line's revisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// They are the main repository's.
    Main,
    /// They are those of a commit, a tag or a chart's exact version.
    Pinned,
    /// They can change with no change in the main repository.
    Floating,
}

pub struct Opened<'a> {
    pub tree: Arc<Tree>,
    pub standing: Standing,
    work_tree: &'a WorkTree,
    revision: Option<String>,
}

impl Opened<'_> {
    pub fn commit(&self) -> Result<String> {
        self.work_tree.commit(self.revision.as_deref().unwrap_or("HEAD"))
    }
}

impl Repos {
    pub fn new(checkouts: &[Checkout], limits: &Limits) -> Result<Self> {
        let serve = |Checkout { url, folder }: &Checkout| {
            let work_tree = WorkTree::new(folder, limits);
            // One with a URL may be still to clone.
            if url.is_none() && !work_tree.exists() {
                return Err(Error::new(format!("--repo {}: there is no such folder", folder.display())));
            }
            let urls = url.as_ref().map_or_else(OnceLock::new, |url| BTreeSet::from([RepoUrl::new(url)]).into());
            Ok(Served { work_tree, is_named: url.is_some(), urls })
        };
        let mut checkouts = checkouts.iter().map(serve).collect::<Result<Vec<_>>>()?;
        checkouts.sort_by_key(|served| served.is_named);
        Ok(Self { checkouts, branches: Mutex::default() })
    }

    pub fn main(&self) -> Option<&WorkTree> {
        self.checkouts.first().map(|served| &served.work_tree)
    }

    /// Decides which URLs each checkout without one stands for, from the specs of Applications and ApplicationSets.
    pub fn learn_urls<'a>(&self, specs: impl Iterator<Item = &'a Value>, revision: Option<&str>, notes: &Notes) {
        let undecided = || self.checkouts.iter().filter(|served| served.urls.get().is_none());
        if undecided().next().is_none() {
            return;
        }
        let mut claims = Claims::new();
        specs.for_each(|spec| collect_claims(spec, &mut claims));
        let mut unmatched = Vec::new();
        for served in undecided() {
            let remotes: BTreeSet<_> = served.work_tree.remote_urls().iter().map(|url| RepoUrl::new(url)).collect();
            if claims.keys().any(|url| remotes.contains(url)) {
                served.urls.get_or_init(|| remotes);
            } else {
                unmatched.push((served, remotes));
            }
        }
        for (served, remotes) in unmatched {
            claims.retain(|url, _| self.serving(url).is_none());
            let likely = likeliest(&claims, served.work_tree.tree(revision).ok(), remotes.is_empty());
            if likely.is_empty() {
                continue;
            }
            if claims.len() > 1 || !remotes.is_empty() {
                let urls = some_of(&likely.iter().map(|url| claims[url].url).collect::<Vec<_>>());
                let folder = served.work_tree.folder.display();
                notes.add(Code::RepositoryAssumed.warn(format!(
                    "no remote of {folder} is an Application's repoURL, so it is taken to be {urls}; settle it with --repo URL={folder}"
                )));
            }
            served.urls.get_or_init(|| likely.into_iter().chain(remotes).collect());
        }
    }

    /// One for each checkout that has stood for several branches, of which it can be only one.
    pub fn warnings(&self) -> Vec<Warning> {
        let branches = self.branches.lock().unwrap_or_else(PoisonError::into_inner);
        let warning = |(folder, names): (&PathBuf, &BTreeSet<String>)| {
            let (folder, names) = (folder.display(), some_of(&names.iter().collect::<Vec<_>>()));
            Code::RevisionAssumed.warn(format!(
                "the checkout {folder} stands for all of the branches {names}; pick the Applications of its own with --app-name"
            ))
        };
        branches.iter().filter(|(_, names)| names.len() > 1).map(warning).collect()
    }

    /// A stated URL beats one that was learnt.
    fn serving(&self, url: &RepoUrl) -> Option<&WorkTree> {
        let serves = |served: &&Served| served.urls.get().is_some_and(|urls| urls.contains(url));
        self.checkouts.iter().filter(serves).min_by_key(|served| !served.is_named).map(|served| &served.work_tree)
    }

    /// The files of `url` at `target`. A branch of the main repository means `revision`, or else the work tree.
    pub fn open(
        &self,
        url: &str,
        target: &str,
        revision: Option<&str>,
        downloads: &Downloads,
        notes: &Notes,
    ) -> Result<Opened<'_>> {
        let work_tree = match self.serving(&RepoUrl::new(url)) {
            Some(work_tree) if work_tree.exists() => work_tree,
            absent => return Err(not_cloned(url, target, absent.map(|absent| absent.folder.as_path()), downloads)),
        };
        let is_main = self.main().is_some_and(|main| main.is_same_as(work_tree));
        let pinned = pin(work_tree, target, downloads, notes)?;
        if pinned.is_none() && !matches!(target, "" | "HEAD") {
            let mut branches = self.branches.lock().unwrap_or_else(PoisonError::into_inner);
            branches
                .entry(work_tree.folder.clone())
                .or_default()
                .insert(target.trim_start_matches("refs/heads/").into());
        }
        let (standing, revision) = match pinned {
            Some(pinned) if is_range(target) => (Standing::Floating, Some(pinned)),
            Some(pinned) => (Standing::Pinned, Some(pinned)),
            None if is_main => (Standing::Main, revision.map(str::to_owned)),
            None => (Standing::Floating, None),
        };
        Ok(Opened { tree: work_tree.tree(revision.as_deref())?, standing, work_tree, revision })
    }
}

/// The commit or tag that `target` pins. `None` if it follows a branch.
fn pin(work_tree: &WorkTree, target: &str, downloads: &Downloads, notes: &Notes) -> Result<Option<String>> {
    if matches!(target, "" | "HEAD") || target.starts_with("refs/heads/") {
        return Ok(None);
    }
    let folder = work_tree.folder.to_string_lossy();
    let is_commit = (7..=64).contains(&target.len()) && target.bytes().all(|byte| byte.is_ascii_hexdigit());
    let seems_pinned = is_commit || is_range(target) || versions::is_exact(target) || target.starts_with("refs/tags/");
    if work_tree.top().is_none() {
        if seems_pinned {
            notes.add(
                Code::RevisionAssumed
                    .warn(format!("{folder} is not a Git repository, so it is taken to hold {target}")),
            );
        }
        return Ok(None);
    }
    let references = match work_tree.references() {
        // Following a branch takes no Git.
        Err(_) if !seems_pinned => return Ok(None),
        references => references?,
    };
    let branch_of = |full: &'_ str| match full.strip_prefix("refs/remotes/") {
        Some(remote) => remote.split_once('/').is_some_and(|(_, branch)| branch == target),
        None => full.strip_prefix("refs/heads/") == Some(target),
    };
    if references.iter().any(|full| branch_of(full)) {
        return Ok(None);
    }
    let tags = || references.iter().filter_map(|full| Some((full.strip_prefix("refs/tags/")?, full)));
    let named = tags().find(|(tag, full)| *tag == target || *full == target);
    if let Some((_, full)) = named.or_else(|| VersionRange::parse(target).filter(|_| seems_pinned)?.best(tags())) {
        return Ok(Some(full.clone()));
    }
    if is_commit && work_tree.find_commit(target)?.is_some() {
        return Ok(Some(target.to_owned()));
    }
    if !seems_pinned {
        return Ok(None);
    }
    let wanted = if is_commit { format!("origin {target}") } else { "--tags origin".to_owned() };
    let command = format!("git -C {} fetch {wanted}", shell_word(&folder));
    Err(downloads.need(&format!("the checkout {folder} has no revision {target}"), command))
}

fn is_range(target: &str) -> bool {
    target.contains(['*', '<', '>', '~', '^', '|']) || (target.ends_with(".x") && VersionRange::parse(target).is_some())
}

fn not_cloned(url: &str, target: &str, named_folder: Option<&Path>, downloads: &Downloads) -> Error {
    if !is_git_server(url) {
        return Error::new(format!("no checkout stands for the repository {url}; name one with --repo URL=DIR"));
    }
    let proposed = Path::new(".repos").join(RepoUrl::new(url).as_folder());
    let folder = named_folder.unwrap_or(&proposed).to_string_lossy();
    let is_name = target.starts_with(char::is_alphabetic) && !target.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_branch_or_tag = is_name && target != "HEAD" && !target.starts_with("refs/") && !is_range(target);
    let branch = if is_branch_or_tag { format!(" --branch {}", shell_word(target)) } else { String::new() };
    let command = format!("git clone {} {}{branch}", shell_word(url), shell_word(&folder));
    match named_folder {
        Some(_) => downloads.need(&format!("the checkout {folder} does not exist"), command),
        None => downloads
            .need(&format!("the repository {url} needs --repo {}", shell_word(&format!("{url}={folder}"))), command),
    }
}
