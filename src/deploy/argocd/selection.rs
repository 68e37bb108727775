//! Which Applications a run is about: `--app-name`, `--changed-since` and `--shard`.

use std::collections::BTreeSet;

use super::definitions::{Discovered, Key};
use super::recipe::Dependencies;
use super::walk::{Node, fingerprint};
use crate::deploy::Shard;
use crate::object::words::did_you_mean;
use crate::object::{Error, Pattern, Result};

/// The globs of `--app-name`.
pub struct Names(Vec<(String, Pattern)>);

impl Names {
    pub fn new(globs: &[String]) -> Result<Self> {
        globs.iter().map(|glob| Ok((glob.clone(), Pattern::new(glob)?))).collect::<Result<_>>().map(Self)
    }

    pub fn are_given(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn admit(&self, key: &Key) -> bool {
        !self.are_given() || self.0.iter().any(|(_, pattern)| matches(pattern, key))
    }

    /// Whether any of them could name an Application that is not known yet.
    pub fn are_open_after(&self, known: &[&Key]) -> bool {
        let is_settled = |pattern: &Pattern| pattern.exact().is_some() && known.iter().any(|key| matches(pattern, key));
        !self.are_given() || !self.0.iter().all(|(_, pattern)| is_settled(pattern))
    }

    /// Drops the others if all that are named are among `definitions`, so that nothing else need be looked at.
    pub fn narrow(&self, mut definitions: Vec<Discovered>) -> Vec<Discovered> {
        if !self.are_open_after(&definitions.iter().map(|definition| &definition.key).collect::<Vec<_>>()) {
            definitions.retain(|definition| self.admit(&definition.key));
        }
        definitions
    }

    /// Fails on a name that matches nothing and is not `taken`. `failure` is that of a render that might have defined it.
    pub fn check(&self, known: &[&Key], failure: Option<&Error>, taken: &[String]) -> Result<()> {
        let mut open = self.0.iter().filter(|(glob, _)| !taken.contains(glob));
        let Some((glob, _)) = open.find(|(_, pattern)| !known.iter().any(|key| matches(pattern, key))) else {
            return Ok(());
        };
        let hint = match (did_you_mean(glob, known.iter().map(|key| key.name.as_str())), failure) {
            (none, Some(failure)) if none.is_empty() => format!("; it may be hidden by this failure: {failure}"),
            (near, _) => near,
        };
        Err(Error::new(format!("--app-name: there is no Application {glob}{hint}")))
    }
}

fn matches(pattern: &Pattern, key: &Key) -> bool {
    pattern.matches(&key.name) || pattern.matches(&format!("{}/{}", key.namespace, key.name))
}

/// What differs from an earlier revision.
pub struct Changes {
    pub files: BTreeSet<String>,
    /// Those of the Applications as they were then.
    pub fingerprints: BTreeSet<String>,
}

impl Changes {
    fn may_affect(&self, node: &Node) -> bool {
        let is_unaffected = |read: &Dependencies| !read.floats && !read.are_touched_by(&self.files);
        !self.fingerprints.contains(&fingerprint(&node.application))
            || !node.rendering.dependencies.as_ref().is_some_and(is_unaffected)
    }
}

/// The Applications that are left out.
#[derive(Default)]
pub struct Skipped(BTreeSet<Key>);

impl Skipped {
    /// `found` are from a walk that rendered only what may define Applications.
    pub fn among(found: &[Node], names: &Names, changes: Option<&Changes>, shard: Option<Shard>) -> Self {
        let mut named: Vec<&Node> = found.iter().filter(|node| names.admit(&node.key)).collect();
        named.sort_by_key(|node| &node.key);
        let (affected, unaffected): (Vec<&Node>, Vec<&Node>) =
            named.into_iter().partition(|node| changes.is_none_or(|changes| changes.may_affect(node)));
        let elsewhere =
            affected.into_iter().enumerate().filter(|(place, _)| shard.is_some_and(|shard| !shard.takes(*place)));
        // A parent that failed hides its children, so every job has to say so.
        let hides_nothing =
            |node: &&Node| !node.rendering.is_usable || !matches!(node.rendering.manifests, Some(Err(_)));
        let skipped = elsewhere.map(|(_, node)| node).chain(unaffected).filter(hides_nothing);
        Self(skipped.map(|node| node.key.clone()).collect())
    }

    pub fn contains(&self, key: &Key) -> bool {
        self.0.contains(key)
    }
}
