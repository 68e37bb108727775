//! The command line's inputs at one revision or two: read for `--git`, walked and rendered for `--app`.

use std::collections::BTreeSet;

use super::definitions::{Definition, Key};
use super::given::{Given, Rendered};
use super::loader::Loader;
use super::selection::{Changes, Names, Skipped};
use super::walk::{Node, Walker, fingerprint};
use super::{Base, Desired, Revisions};
use crate::argocd::Application;
use crate::object::words::some_of;
use crate::object::{Error, Origin, Result};
use crate::source::{Batch, Source, WorkTree};

pub struct Inputs<'a> {
    loader: &'a Loader<'a>,
    pub git: Vec<Given>,
    apps: Vec<Given>,
    names: Names,
}

impl<'a> Inputs<'a> {
    pub fn new(loader: &'a Loader<'a>, has_revisions: bool) -> Result<Self> {
        let given = |sources: &[Source]| -> Result<Vec<_>> {
            sources.iter().map(|source| Given::new(source, has_revisions, loader)).collect()
        };
        let (git, apps) = (given(&loader.request.git)?, given(&loader.request.apps)?);
        let inputs = Self { loader, git, apps, names: Names::new(&loader.request.app_names)? };
        if has_revisions && inputs.work_tree().is_none() {
            return Err(Error::new("a revision is named, but no input is in a Git repository"));
        }
        // It would be the same at every revision, and so no change would show.
        if let Some((source, _)) =
            loader.request.git.iter().zip(&inputs.git).find(|(_, given)| has_revisions && given.work_tree().is_none())
        {
            return Err(Error::new(format!(
                "--git {source} is not in the Git repository, so it has no other revision"
            )));
        }
        Ok(inputs)
    }

    /// The repository that revisions are of.
    fn work_tree(&self) -> Option<&WorkTree> {
        let main = self.loader.repos.main().filter(|_| self.git.is_empty());
        main.or_else(|| self.git.iter().chain(&self.apps).find_map(Given::work_tree))
    }

    /// `base`, with a branch replaced by the revision that it stands for.
    pub fn settle(&self, base: &Base) -> Result<Base> {
        match (base, self.work_tree()) {
            (Base::Branch(branch), Some(work_tree)) => {
                work_tree.fork_point(branch, self.loader.request.revision.as_deref()).map(Base::Revision)
            }
            _ => Ok(base.clone()),
        }
    }

    fn joined(&self, inputs: &[Given], revision: Option<&str>) -> Result<Rendered> {
        let each = inputs.iter().map(|given| given.at(revision, self.loader)).collect::<Result<Vec<_>>>()?;
        Ok(each.into_iter().collect())
    }

    pub fn walker(&self, revision: Option<&'a str>) -> Result<Walker<'a>> {
        Ok(Walker::new(self.loader, revision, self.joined(&self.apps, revision)??))
    }

    /// A walker at `old` that takes over what it can from `head`, and the files that differ.
    fn older_walker(&self, old: &'a str, head: &Walker) -> Result<(Walker<'a>, BTreeSet<String>)> {
        let changed = self.loader.repos.main().map(|main| main.changes(old, self.loader.request.revision.as_deref()));
        let (changed, walker) = (changed.transpose()?.unwrap_or_default(), self.walker(Some(old))?);
        walker.reuse(head, &changed);
        Ok((walker, changed))
    }

    /// Finds every Application, and renders as few as that takes.
    pub fn discover(&self, walker: &Walker) -> Result<Vec<Node>> {
        walker.walk(self.names.narrow(walker.top_level()?), &|_| false)
    }

    /// `--app` with `--repo`.
    pub fn render(&self, base: Option<&'a Base>) -> Result<Revisions> {
        let request = self.loader.request;
        let walker = self.walker(request.revision.as_deref())?;
        let skipped = self.skipped(&walker)?;
        let is_wanted = |key: &Key| self.names.admit(key) && !skipped.contains(key);
        let head = walker.walk(self.names.narrow(walker.top_level()?), &is_wanted)?;

        // An Application that is gone falls to the first job.
        let remaining: BTreeSet<&Key> = head.iter().map(|node| &node.key).collect();
        let is_here = |key: &Key| remaining.contains(key) || request.shard.is_none_or(|shard| shard.takes(0));
        let old = base.map(|base| self.walk_base(base, &walker, &|key| is_wanted(key) && is_here(key)));
        let old = old.transpose()?.unwrap_or_default();

        let all = || head.iter().chain(&old);
        if all().next().is_none() {
            return Err(no_applications(&request.apps));
        }
        let failure = all().find_map(|node| node.outcome.manifests.as_ref()?.as_ref().err());
        self.names.check(&all().map(|node| &node.key).collect::<Vec<_>>(), failure)?;
        let reused = old.iter().filter(|node| node.outcome.is_reused);
        let untouched = reused.map(|node| fingerprint(&node.application)).collect();
        let (base, mut head) = (self.gather(old, &untouched), self.gather(head, &untouched));
        head.take_notes(&walker.roots);
        Ok(Revisions { base, head })
    }

    fn walk_base(&self, base: &'a Base, head: &Walker, is_wanted: &(dyn Fn(&Key) -> bool + Sync)) -> Result<Vec<Node>> {
        let walk = |walker: &Walker| walker.walk(self.names.narrow(walker.top_level()?), is_wanted);
        match base {
            Base::Revision(rev) | Base::Branch(rev) | Base::Source(Source::Revision { rev, .. }) => {
                walk(&self.older_walker(rev, head)?.0)
            }
            Base::Source(Source::Path(checkout)) => {
                let Loader { request, reader, settings, clusters, progress, .. } = *self.loader;
                let request = request.in_checkout(checkout);
                let loader = Loader::new(&request, reader, settings, clusters, progress)?;
                walk(&Inputs::new(&loader, false)?.walker(None)?)
            }
            Base::Source(Source::Stdin) => Err(Error::new("with --repo, a base is a revision or another checkout")),
        }
    }

    fn skipped(&self, walker: &Walker) -> Result<Skipped> {
        let request = self.loader.request;
        if request.changed_since.is_none() && request.shard.is_none() {
            return Ok(Skipped::default());
        }
        let found = self.discover(walker)?;
        let changes_since = |old: &'a str| -> Result<Changes> {
            let (walker, files) = self.older_walker(old, walker)?;
            let fingerprints = self.discover(&walker)?.iter().map(|node| fingerprint(&node.application)).collect();
            Ok(Changes { files, fingerprints })
        };
        let changes = request.changed_since.as_deref().map(changes_since).transpose()?;
        Ok(Skipped::among(&found, &self.names, changes.as_ref(), request.shard))
    }

    fn gather(&self, nodes: Vec<Node>, untouched: &BTreeSet<String>) -> Desired {
        let mut desired = Desired::default();
        let mut next = 0..;
        let places: Vec<Option<usize>> =
            nodes.iter().map(|node| node.is_wanted.then(|| next.next()).flatten()).collect();
        for node in nodes.into_iter().filter(|node| self.names.admit(&node.key)) {
            if !node.key.is_set && node.application.fault.is_none() {
                desired.destinations.push(node.application.destination.clone());
            }
            match node.outcome.manifests.clone().filter(|_| node.is_wanted) {
                Some(rendered) => {
                    let parent = node.parent.and_then(|parent| places[parent]);
                    let is_untouched = !untouched.is_empty() && untouched.contains(&fingerprint(&node.application));
                    desired.add(Some(node.application), parent, rendered, is_untouched);
                }
                None => desired.skipped += 1,
            }
        }
        desired
    }

    /// `--git`, alone or under the rules of one Application.
    pub fn read(&self, base: Option<&'a Base>) -> Result<Revisions> {
        let request = self.loader.request;
        let revision = request.revision.as_deref();
        let rendered = self.joined(&self.git, revision)?;
        if let Ok(batch) = &rendered
            && batch.documents.is_empty()
        {
            return Err(no_objects(&request.git, batch));
        }
        let application = (!self.apps.is_empty()).then(|| self.only_application(revision)).transpose()?;
        let desired = |application: Option<Application>, rendered| {
            let mut desired = Desired::default();
            desired.destinations.extend(application.iter().map(|application| application.destination.clone()));
            desired.add(application, None, rendered, false);
            desired
        };
        let at_base = |base: &'a Base| -> Result<Desired> {
            Ok(match base {
                Base::Source(source) => desired(application.clone(), Given::base(source, self.loader)?),
                Base::Revision(rev) | Base::Branch(rev) => {
                    // An Application that the change adds lends its rules to both sides.
                    let then = application
                        .as_ref()
                        .map(|now| self.only_application(Some(rev)).unwrap_or_else(|_| now.clone()));
                    desired(then, self.joined(&self.git, Some(rev))?)
                }
            })
        };
        Ok(Revisions { base: base.map(at_base).transpose()?.unwrap_or_default(), head: desired(application, rendered) })
    }

    fn only_application(&self, revision: Option<&'a str>) -> Result<Application> {
        let walker = self.walker(revision)?;
        let top_level = walker.top_level()?;
        let is_deeper = self.names.are_given() && !top_level.iter().any(|definition| self.names.admit(&definition.key));
        let mut all: Vec<Definition> = top_level;
        if is_deeper {
            all = self.discover(&walker)?.into_iter().map(Definition::from).collect();
        }
        let failure = all.iter().find_map(|definition| definition.failure.as_ref());
        self.names.check(&all.iter().map(|definition| &definition.key).collect::<Vec<_>>(), failure)?;
        all.retain(|definition| self.names.admit(&definition.key));
        let names = some_of(&all.iter().map(|definition| &definition.key.name).collect::<Vec<_>>());
        match (all.pop(), all.is_empty()) {
            (None, _) => Err(no_applications(&self.loader.request.apps)),
            (Some(Definition { key, failure: Some(failure), .. }), true) if key.is_set => Err(failure),
            (Some(only), true) => Ok(only.application),
            _ => Err(Error::new(format!(
                "--git holds the manifests of one Application; pick one of {names} with --app-name"
            ))),
        }
    }
}

impl From<Node> for Definition {
    fn from(node: Node) -> Self {
        let failure = node.outcome.manifests.as_ref().and_then(|rendered| rendered.as_ref().err().cloned());
        Self { key: node.key, application: node.application, failure }
    }
}

fn listed(sources: &[Source]) -> String {
    some_of(&sources.iter().map(Source::to_string).collect::<Vec<_>>())
}

fn no_applications(sources: &[Source]) -> Error {
    Error::new(format!("--app {}: no Application is defined or generated there", listed(sources)))
}

fn no_objects(sources: &[Source], batch: &Batch) -> Error {
    let files: Vec<_> = batch.passed_over.iter().map(Origin::to_string).collect();
    let passed_over = if files.is_empty() { String::new() } else { format!("; passed over: {}", some_of(&files)) };
    Error::new(format!("--git {}: there is no object there{passed_over}", listed(sources)))
}
