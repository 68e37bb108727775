//! Which checkout, at which commit, serves a source's `repoURL` and `targetRevision`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde_json::Value;

use super::claims::{Claims, collect_claims, likeliest};
use super::target::{Resolved, Resolver};
use super::{Change, Checkout, Notes, RepoUrl, Target, Tools, is_git_server};
use crate::object::words::{shell_word, some_of};
use crate::object::{Code, Error, Limits, Result, Warning};
use crate::source::tree::Tree;
use crate::source::{Memo, WorkTree};

pub struct Repos {
    /// The first is the main one: the repository that revisions on the command line are of.
    checkouts: Vec<Arc<Served>>,
    /// The clones in the cache.
    cached: Memo<RepoUrl, Arc<Served>>,
    change: OnceLock<Change>,
    /// The branches that each folder outside Git has stood for.
    branches: Mutex<BTreeMap<PathBuf, BTreeSet<String>>>,
}

struct Served {
    work_tree: WorkTree,
    is_named: bool,
    /// Stated, or learnt from the first Applications that are seen.
    urls: OnceLock<BTreeSet<RepoUrl>>,
    /// The branches that its files stand for.
    own_branches: OnceLock<BTreeSet<String>>,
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

pub struct Opened {
    pub tree: Arc<Tree>,
    pub standing: Standing,
    served: Arc<Served>,
    revision: Option<String>,
}

impl Opened {
    pub fn commit(&self) -> Result<String> {
        self.served.work_tree.commit(self.revision.as_deref().unwrap_or("HEAD"))
    }
}

impl Served {
    fn new(work_tree: WorkTree, url: Option<&str>) -> Arc<Self> {
        let urls = url.map_or_else(OnceLock::new, |url| BTreeSet::from([RepoUrl::new(url)]).into());
        Arc::new(Self { work_tree, is_named: url.is_some(), urls, own_branches: OnceLock::new() })
    }

    fn serves(&self, url: &RepoUrl) -> bool {
        let is_remote = || self.work_tree.remote_urls().iter().any(|remote| RepoUrl::new(remote) == *url);
        self.urls.get().map_or_else(is_remote, |urls| urls.contains(url))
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
            Ok(Served::new(work_tree, url.as_deref()))
        };
        let mut checkouts = checkouts.iter().map(serve).collect::<Result<Vec<_>>>()?;
        checkouts.sort_by_key(|served| served.is_named);
        Ok(Self { checkouts, cached: Memo::default(), change: OnceLock::new(), branches: Mutex::default() })
    }

    /// Says which revisions are under review. It comes before any source is opened.
    pub fn review(&self, change: Change) {
        self.change.get_or_init(|| change);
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
                    "no remote of {folder} is the URL of a source, so it is assumed to be {urls}; confirm that with --repo URL={folder}"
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
                "the checkout {folder} stands for all of the branches {names}; pick what deploys its own with --app-name"
            ))
        };
        branches.iter().filter(|(_, names)| names.len() > 1).map(warning).collect()
    }

    /// A stated URL beats one that was learnt.
    fn serving(&self, url: &RepoUrl) -> Option<&Arc<Served>> {
        self.checkouts.iter().filter(|served| served.serves(url)).min_by_key(|served| !served.is_named)
    }

    /// Whether a checkout of the command line stands for `url`.
    pub fn serves(&self, url: &str) -> bool {
        self.serving(&RepoUrl::new(url)).is_some()
    }

    /// The checkout that the command line names for `url`, or else its clone in the cache.
    fn find(&self, url: &str, tools: &Tools) -> Result<Arc<Served>> {
        let address = RepoUrl::new(url);
        let in_cache = || {
            let folder = tools.charts.place("git").join(address.as_folder());
            self.cached.get(address.clone(), || Served::new(WorkTree::new(&folder, &tools.limits), Some(url)))
        };
        match self.serving(&address).cloned().or_else(|| (tools.charts.is_named() && is_git_server(url)).then(in_cache))
        {
            Some(served) if served.work_tree.exists() => Ok(served),
            absent => Err(not_cloned(url, absent.as_ref().map(|absent| absent.work_tree.folder.as_path()), tools)),
        }
    }

    /// The files of `url` at `target`. The main repository's checkout is read at `revision`, or else from the work tree.
    pub fn open(
        &self,
        url: &str,
        target: Target,
        revision: Option<&str>,
        tools: &Tools,
        notes: &Notes,
    ) -> Result<Opened> {
        let (served, downloads) = (self.find(url, tools)?, &tools.downloads);
        let work_tree = &served.work_tree;
        let is_main = self.main().is_some_and(|main| main.is_same_as(work_tree));
        let own_branches = &|branch: &str| {
            let change = || self.change.get().filter(|_| is_main).cloned().unwrap_or_default();
            served.own_branches.get_or_init(|| change().branches(work_tree)).contains(branch)
        };
        let resolved = Resolver { work_tree, own_branches, downloads, notes }.resolve(target)?;
        if let Resolved::Assumed(branch) = &resolved {
            let mut branches = self.branches.lock().unwrap_or_else(PoisonError::into_inner);
            branches.entry(work_tree.folder.clone()).or_default().insert(branch.clone());
        }
        let (standing, revision) = match resolved {
            Resolved::Moving(revision) => (Standing::Floating, Some(revision)),
            Resolved::Pinned(revision) => (Standing::Pinned, Some(revision)),
            Resolved::Checkout | Resolved::Assumed(_) if is_main => (Standing::Main, revision.map(str::to_owned)),
            Resolved::Checkout | Resolved::Assumed(_) => (Standing::Floating, None),
        };
        let tree = work_tree.tree(revision.as_deref())?;
        downloads.watch(&tree);
        Ok(Opened { tree, standing, served: Arc::clone(&served), revision })
    }
}

fn not_cloned(url: &str, named_folder: Option<&Path>, Tools { downloads, .. }: &Tools) -> Error {
    if !is_git_server(url) {
        return Error::new(format!("there is no checkout of the repository {url}; name one with --repo URL=DIR"));
    }
    let proposed = Path::new(".repos").join(RepoUrl::new(url).as_folder());
    let folder = named_folder.unwrap_or(&proposed).to_string_lossy();
    let command = format!("git clone {} {}", shell_word(url), shell_word(&folder));
    match named_folder {
        Some(_) => downloads.need(&format!("the checkout {folder} does not exist"), command),
        None => downloads
            .need(&format!("the repository {url} needs --repo {}", shell_word(&format!("{url}={folder}"))), command),
    }
}
