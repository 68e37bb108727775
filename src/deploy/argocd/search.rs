//! Finds the Applications that `--app` leads to, at one revision or two, and makes a unit of each.

use std::collections::BTreeSet;

use super::Application;
use super::definitions::{Discovered, Key};
use super::selection::{Changes, Names, Skipped};
use super::walk::{Node, Walker, fingerprint};
use crate::deploy::inputs::{Inputs, listed};
use crate::deploy::{Base, Desired, Loader, RandomValues, Revisions, Unit};
use crate::object::words::some_of;
use crate::object::{ARGO_GROUP, Error, Object, Result};
use crate::source::{Document, Source};

pub struct Search<'a> {
    inputs: &'a Inputs<'a>,
    loader: &'a Loader<'a>,
    names: Names,
    /// The globs of `--app-name` that name units of another deployer.
    pub taken_names: Vec<String>,
}

/// What the walk of a base found.
#[derive(Default)]
struct Older {
    nodes: Vec<Node>,
    roots: Vec<Document>,
    random: RandomValues,
}

impl<'a> Search<'a> {
    pub fn new(inputs: &'a Inputs<'a>) -> Result<Self> {
        let names = Names::new(&inputs.loader.request.app_names)?;
        Ok(Self { inputs, loader: inputs.loader, names, taken_names: Vec::new() })
    }

    /// With `--git`, the one Application whose manifests those are.
    pub fn units(&self, base: Option<&'a Base>) -> Result<Revisions> {
        if self.inputs.git.is_empty() {
            return self.render(base);
        }
        let unit = |revision| Ok(self.only_application(revision)?.into_unit(self.loader.settings));
        let mut both = self.inputs.read(base, &unit)?;
        both.head.beside = self.walker(self.loader.request.revision.as_deref())?.roots.documents;
        both.base.beside.clone_from(&both.head.beside);
        Ok(both)
    }

    /// Prepares the render of every Application, so that all that is missing becomes known.
    pub fn visit_all(&self, revision: Option<&'a str>) -> Result<()> {
        self.discover(&self.walker(revision)?).map(drop)
    }

    fn walker(&self, revision: Option<&'a str>) -> Result<Walker<'a>> {
        Ok(Walker::new(self.loader, revision, self.inputs.roots(revision)??))
    }

    /// A walker at `old` that takes over what it can from `head`, and the files that differ.
    fn older_walker(&self, old: &'a str, head: &Walker) -> Result<(Walker<'a>, BTreeSet<String>)> {
        let changed = self.loader.repos.main().map(|main| main.changes(old, self.loader.request.revision.as_deref()));
        let (changed, walker) = (changed.transpose()?.unwrap_or_default(), self.walker(Some(old))?);
        walker.reuse(head, &changed);
        Ok((walker, changed))
    }

    /// Finds every Application, and renders as few as that takes.
    fn discover(&self, walker: &Walker) -> Result<Vec<Node>> {
        walker.walk(self.names.narrow(walker.top_level()?), &|_| false)
    }

    /// `--app` with `--repo`.
    fn render(&self, base: Option<&'a Base>) -> Result<Revisions> {
        let request = self.loader.request;
        let walker = self.walker(request.revision.as_deref())?;
        let skipped = self.skipped(&walker)?;
        let is_wanted = |key: &Key| self.names.admit(key) && !skipped.contains(key);
        let head = walker.walk(self.names.narrow(walker.top_level()?), &is_wanted)?;

        // An Application that is gone falls to the first job.
        let remaining: BTreeSet<&Key> = head.iter().map(|node| &node.key).collect();
        let is_here = |key: &Key| remaining.contains(key) || request.shard.is_none_or(|shard| shard.takes(0));
        let old = base.map(|base| self.walk_base(base, &walker, &head, &|key| is_wanted(key) && is_here(key)));
        let Older { nodes: old, roots, random } = old.transpose()?.unwrap_or_default();

        let all = || head.iter().chain(&old);
        // An ApplicationSet may generate nothing.
        if all().next().is_none() && !walker.roots.documents.iter().any(|root| root.is(ARGO_GROUP, "ApplicationSet")) {
            return Err(no_applications(&request.apps));
        }
        let failure = all().find_map(|node| node.rendering.manifests.as_ref()?.as_ref().err());
        self.names.check(&all().map(|node| &node.key).collect::<Vec<_>>(), failure, &self.taken_names)?;
        let reused = old.iter().filter(|node| node.rendering.is_reused);
        let untouched = reused.map(|node| fingerprint(&node.application)).collect();
        let (mut base, mut head) = (self.gather(old, &untouched), self.gather(head, &untouched));
        head.take_notes(&walker.roots);
        head.note_random(random);
        (base.beside, head.beside) = (roots, walker.roots.documents.clone());
        Ok(Revisions { base, head })
    }

    fn walk_base(
        &self,
        base: &'a Base,
        head: &Walker,
        head_nodes: &[Node],
        is_wanted: &(dyn Fn(&Key) -> bool + Sync),
    ) -> Result<Older> {
        let walk = |walker: &Walker| {
            let mut nodes = walker.walk(self.names.narrow(walker.top_level()?), is_wanted)?;
            let random = walker.settle_random(&mut nodes, head, head_nodes);
            Ok(Older { nodes, roots: walker.roots.documents.clone(), random })
        };
        match base {
            Base::Revision(rev) | Base::Branch(rev) | Base::Source(Source::Revision { rev, .. }) => {
                walk(&self.older_walker(rev, head)?.0)
            }
            Base::Source(Source::Path(checkout)) => {
                let Loader { request, reader, settings, dumps, progress, .. } = *self.loader;
                let request = request.in_checkout(checkout);
                let loader = Loader::new(&request, reader, settings, dumps, progress)?;
                walk(&Search::new(&Inputs::new(&loader, false)?)?.walker(None)?)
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
            match node.rendering.manifests.clone().filter(|_| node.is_wanted) {
                Some(rendered) => {
                    let parent = node.parent.and_then(|parent| places[parent]);
                    let is_untouched = !untouched.is_empty() && untouched.contains(&fingerprint(&node.application));
                    let unit = node.application.into_unit(self.loader.settings);
                    desired.add(Unit { parent, is_untouched, ..unit }, rendered);
                }
                None => desired.skipped += 1,
            }
        }
        desired
    }

    fn only_application(&self, revision: Option<&'a str>) -> Result<Application> {
        let walker = self.walker(revision)?;
        let top_level = walker.top_level()?;
        let is_deeper = self.names.are_given() && !top_level.iter().any(|definition| self.names.admit(&definition.key));
        let mut all: Vec<Discovered> = top_level;
        if is_deeper {
            all = self.discover(&walker)?.into_iter().map(Discovered::from).collect();
        }
        let failure = all.iter().find_map(|definition| definition.failure.as_ref());
        self.names.check(&all.iter().map(|definition| &definition.key).collect::<Vec<_>>(), failure, &[])?;
        all.retain(|definition| self.names.admit(&definition.key));
        let names = some_of(&all.iter().map(|definition| &definition.key.name).collect::<Vec<_>>());
        match (all.pop(), all.is_empty()) {
            (None, _) => Err(no_applications(&self.loader.request.apps)),
            (Some(Discovered { key, failure: Some(failure), .. }), true) if key.is_set => Err(failure),
            (Some(only), true) => Ok(only.application),
            _ => Err(Error::new(format!(
                "--git holds the manifests of one Application; pick one of {names} with --app-name"
            ))),
        }
    }
}

impl From<Node> for Discovered {
    fn from(node: Node) -> Self {
        let failure = node.rendering.manifests.as_ref().and_then(|rendered| rendered.as_ref().err().cloned());
        Self { key: node.key, application: node.application, failure }
    }
}

fn no_applications(sources: &[Source]) -> Error {
    Error::new(format!(
        "--app {}: no Application is defined or generated there, and no Kustomization or HelmRelease of Flux",
        listed(sources)
    ))
}
