//! What the user named as desired state.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::generate::{Checkout, Generator};
use crate::object::{Error, Release};
use crate::source::{Filter, Source, counterpart, exists};

#[derive(Clone, Debug, Default)]
pub struct DesiredRequest {
    pub git: Vec<Source>,
    pub apps: Vec<Source>,
    /// Globs on `NAME` or `NAMESPACE/NAME`. With none, every Application counts.
    pub app_names: Vec<String>,
    pub repos: Vec<Checkout>,
    /// Reads the repository at this revision, and not from its work tree.
    pub revision: Option<String>,
    pub filter: Filter,
    pub chart_cache: Option<PathBuf>,
    /// These four are for a chart that `git` or `apps` names.
    pub values: Vec<PathBuf>,
    pub set: Vec<String>,
    pub release_name: Option<String>,
    pub namespace: Option<String>,
    pub kube_version: Option<String>,
    pub api_versions: Vec<String>,
    pub allow_plugins: bool,
    /// The plugins that only wrap a generator, by name.
    pub plugins: BTreeMap<String, Generator>,
    /// The shell command of each plugin that may run, by name.
    pub plugin_commands: BTreeMap<String, String>,
    /// Flags of `kustomize build`, besides those of the deployer's settings.
    pub kustomize_options: String,
    /// Whether the deployer renders a repository that has a link to somewhere outside it.
    pub allow_outside_links: bool,
    /// `None` for the newest.
    pub argocd_release: Option<Release>,
    pub changed_since: Option<String>,
    pub shard: Option<Shard>,
}

impl DesiredRequest {
    /// The same request of another checkout of the main repository. Inputs that it lacks are dropped.
    pub(super) fn in_checkout(&self, other: &Path) -> Self {
        let mut request = Self { revision: None, ..self.clone() };
        let Some(main) = request.repos.iter_mut().min_by_key(|checkout| checkout.url.is_some()) else { return request };
        let folder = std::mem::replace(&mut main.folder, other.to_owned());
        request.apps.retain_mut(|source| match source {
            Source::Path(path) => counterpart(path, &folder, other).map(|moved| *path = moved).is_some(),
            _ => true,
        });
        request
    }
}

/// The state before a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Base {
    /// The same inputs at a Git revision.
    Revision(String),
    /// The same inputs where the change left this branch, so that what the branch gained since is not its doing.
    Branch(String),
    /// Other manifests in place of `--git`, or another checkout in place of `--repo`.
    Source(Source),
}

impl Base {
    /// The Git revision that it names, if any.
    pub(super) fn revision(&self) -> Option<&str> {
        match self {
            Self::Revision(rev) | Self::Branch(rev) | Self::Source(Source::Revision { rev, .. }) => Some(rev),
            Self::Source(_) => None,
        }
    }
}

/// The value of `--base`.
impl FromStr for Base {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(match Source::parse(text.as_ref()).into() {
            Self::Revision(branch) => Self::Branch(branch),
            other => other,
        })
    }
}

/// A path that does not exist is taken for a revision.
impl From<Source> for Base {
    fn from(source: Source) -> Self {
        match source {
            Source::Path(path) if !exists(&path) => Self::Revision(path.to_string_lossy().into_owned()),
            source => Self::Source(source),
        }
    }
}

/// `K/N`: the Kth of N jobs, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Whether the Application at `place` in sorted order falls to this job.
    pub fn takes(self, place: usize) -> bool {
        place % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed =
            text.split_once('/').and_then(|(k, n)| Some(Self { number: k.parse().ok()?, count: n.parse().ok()? }));
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| Error::new("expected K/N, with K from 1 to N"))
    }
}
