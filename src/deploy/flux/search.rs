//! The units that `--app` leads to, at one revision or two.

use std::collections::{BTreeMap, BTreeSet};

use super::account::Accounts;
use super::catalog::Clusters;
use super::dependencies::Graph;
use super::fields::Unjudged;
use super::is_definition;
use super::manifest::{Key, Manifest};
use super::oversights::{stale_chart_warning, undeployed, undeployed_warning};
use super::release::changed_target;
use super::walk::{Node, Renderings, Walk, Walker};
use crate::deploy::inputs::Inputs;
use crate::deploy::{Base, Desired, Loader, Outlook, Revisions, Unit};
use crate::object::words::{did_you_mean, some_of};
use crate::object::{Code, Error, Pattern, Result, Warning};
use crate::source::{Batch, Source};

pub struct Search<'a> {
    inputs: &'a Inputs<'a>,
    loader: &'a Loader<'a>,
    clusters: Clusters<'a>,
    /// Those of `--app-name`.
    names: Vec<Pattern>,
}

/// One revision.
#[derive(Default)]
struct State {
    roots: Batch,
    walk: Walk,
    /// The fingerprints of the renders that it shares with the head.
    shared: BTreeSet<String>,
}

impl<'a> Search<'a> {
    pub fn new(inputs: &'a Inputs<'a>) -> Result<Self> {
        let loader = inputs.loader;
        let names = loader.request.app_names.iter().map(|glob| Pattern::new(glob)).collect::<Result<_>>()?;
        Ok(Self { inputs, loader, clusters: Clusters::new(loader.dumps)?, names })
    }

    /// Renders every unit, so that all that is missing becomes known.
    pub fn visit_all(&self, revision: Option<&'a str>) -> Result<()> {
        self.state(revision, Renderings::default()).map(drop)
    }

    /// With `--git`, the one unit whose manifests those are.
    pub fn units(&self, base: Option<&'a Base>) -> Result<Revisions> {
        if !self.inputs.git.is_empty() {
            return self.inputs.read(base, &|revision| self.only_unit(revision));
        }
        let (head, old) = self.states(base)?;
        self.check_names(&head, &old)?;
        self.choose(&head, &old)
    }

    /// Where another deployer has units too. With the globs of `--app-name` that name any of Flux's.
    pub fn units_among_others(&self, base: Option<&'a Base>) -> Result<(Revisions, Vec<String>)> {
        if !self.inputs.git.is_empty() {
            return Ok((self.units(base)?, Vec::new()));
        }
        let (head, old) = self.states(base)?;
        let names = self.loader.request.app_names.iter().zip(&self.names);
        let taken =
            names.filter(|(_, it)| head.walk.nodes.keys().chain(old.walk.nodes.keys()).any(|key| matches(it, key)));
        Ok((self.choose(&head, &old)?, taken.map(|(glob, _)| glob.clone()).collect()))
    }

    /// The head, and the base.
    fn states(&self, base: Option<&'a Base>) -> Result<(State, State)> {
        let head = self.state(self.loader.request.revision.as_deref(), Renderings::default())?;
        let old = base.map(|base| self.base(base, &head)).transpose()?.unwrap_or_default();
        Ok((head, old))
    }

    /// The units that the run is about.
    fn choose(&self, head: &State, old: &State) -> Result<Revisions> {
        let request = self.loader.request;
        let since = request.changed_since.as_deref().map(|revision| self.older(revision, head)).transpose()?;
        let is_affected = |node: &Node| {
            node.rendering.floats || since.as_ref().is_none_or(|since| !since.shared.contains(&node.fingerprint))
        };
        let affected = head.walk.nodes.iter().filter(|(key, node)| self.is_named(key) && is_affected(node));
        let takes = |place: usize| request.shard.is_none_or(|shard| shard.takes(place));
        let taken: BTreeSet<&Key> =
            affected.enumerate().filter(|(at, _)| takes(*at)).map(|(_, (key, _))| key).collect();
        // A unit that is gone falls to the first job.
        let is_wanted = |key: &Key| taken.contains(key) || (!head.walk.nodes.contains_key(key) && takes(0));
        let (older, mut newer) =
            (self.gather(old, &is_wanted, &old.shared)?, self.gather(head, &is_wanted, &old.shared)?);
        let both = taken.iter().filter_map(|key| old.walk.nodes.get(key).zip(head.walk.nodes.get(key)));
        newer.warnings.extend(both.filter_map(|(old, new)| stale_chart_warning(old, new)));
        Ok(Revisions { base: older, head: newer })
    }

    fn is_named(&self, key: &Key) -> bool {
        self.names.is_empty() || self.names.iter().any(|pattern| matches(pattern, key))
    }

    fn state(&self, revision: Option<&'a str>, known: Renderings) -> Result<State> {
        let (roots, reused) = (self.inputs.roots(revision)??, known.keys().cloned().collect::<BTreeSet<_>>());
        let (loader, clusters, wants_release) = (self.loader, &self.clusters, &|key: &Key| self.is_named(key));
        let walk = Walker { loader, clusters, revision, roots: &roots.documents, wants_release }.walk(known)?;
        let shared =
            walk.nodes.values().map(|node| node.fingerprint.clone()).filter(|it| reused.contains(it)).collect();
        Ok(State { roots, walk, shared })
    }

    /// It takes over each render of `head` that read none of the files that differ.
    fn older(&self, revision: &'a str, head: &State) -> Result<State> {
        let changed =
            self.loader.repos.main().map(|main| main.changes(revision, self.loader.request.revision.as_deref()));
        let changed = changed.transpose()?.unwrap_or_default();
        let unchanged = head.walk.nodes.values().filter(|node| !node.rendering.is_touched_by(&changed));
        self.state(Some(revision), unchanged.map(|node| (node.fingerprint.clone(), node.rendering.clone())).collect())
    }

    fn base(&self, base: &'a Base, head: &State) -> Result<State> {
        match (base.revision(), base) {
            (Some(revision), _) => self.older(revision, head),
            (None, Base::Source(Source::Path(checkout))) => {
                let Loader { request, reader, settings, dumps, progress, .. } = *self.loader;
                let request = request.in_checkout(checkout);
                let loader = Loader::new(&request, reader, settings, dumps, progress)?;
                Search::new(&Inputs::new(&loader, false)?)?.state(None, Renderings::default())
            }
            _ => Err(Error::new("with --repo, a base is a revision or another checkout")),
        }
    }

    fn check_names(&self, head: &State, old: &State) -> Result<()> {
        let known = || head.walk.nodes.keys().chain(old.walk.nodes.keys());
        let mut names = self.loader.request.app_names.iter().zip(&self.names);
        let Some((glob, _)) = names.find(|(_, pattern)| !known().any(|key| matches(pattern, key))) else {
            return Ok(());
        };
        let failure = head.walk.nodes.values().find_map(|node| node.rendering.manifests.as_ref().err());
        let hint = match (did_you_mean(glob, known().map(|key| key.id.name.as_str())), failure) {
            (none, Some(failure)) if none.is_empty() => format!("; it may be behind this failure: {failure}"),
            (near, _) => near,
        };
        Err(Error::new(format!("--app-name: there is no Kustomization or HelmRelease {glob}{hint}")))
    }

    fn gather(&self, state: &State, is_wanted: &dyn Fn(&Key) -> bool, untouched: &BTreeSet<String>) -> Result<Desired> {
        let State { roots, walk, .. } = state;
        let mut desired =
            Desired { beside: roots.documents.clone(), warnings: walk.warnings.clone(), ..Desired::default() };
        desired.take_notes(roots);
        let named: Vec<&Node> = walk.nodes.values().filter(|node| self.is_named(&node.manifest.key)).collect();
        desired.destinations.extend(named.iter().map(|node| node.manifest.destination()));
        // A failed unit may hide others, so every job has to say so.
        let hides_units = |node: &Node| node.manifest.is_kustomization() && node.rendering.manifests.is_err();
        let wanted: Vec<_> = named.iter().filter(|node| is_wanted(&node.manifest.key) || hides_units(node)).collect();
        desired.skipped = named.len() - wanted.len();
        let places: BTreeMap<&Key, usize> = wanted.iter().map(|node| &node.manifest.key).zip(0..).collect();
        desired.undeployed = undeployed(&roots.documents, walk);
        // A build that failed may be the one that deploys them.
        let has_failure = walk.nodes.values().any(hides_units);
        desired.warnings.extend(undeployed_warning(&desired.undeployed).filter(|_| !has_failure));
        desired.warnings.extend(Unjudged::warnings(wanted.iter().flat_map(|node| &node.unjudged)));
        let graph = Graph::new(walk, &self.clusters, self.loader.reader.limits());
        let accounts = Accounts::new(walk, &self.clusters)?;
        for node @ Node { manifest, parent, fingerprint, rendering, unjudged } in wanted {
            let outlook = Outlook {
                fault: unjudged.iter().find_map(Unjudged::fault),
                refusal: accounts.refusal(manifest, &mut desired.warnings),
                is_reinstalled: self.is_reinstalled(node, &mut desired.warnings)?,
            };
            let parent = parent.as_ref().and_then(|parent| places.get(parent)).copied();
            let dependencies = graph.of(manifest, &mut desired.warnings)?;
            let unit = Unit {
                parent,
                dependencies,
                outlook,
                is_untouched: untouched.contains(fingerprint),
                ..manifest.unit()
            };
            desired.add(unit, rendering.manifests.clone().map_err(|error| error.or_at(manifest.document.origin())));
        }
        Ok(desired)
    }

    fn is_reinstalled(&self, Node { manifest, rendering, .. }: &Node, warnings: &mut Vec<Warning>) -> Result<bool> {
        let live = if manifest.is_kustomization() { None } else { self.clusters.live(&manifest.key)? };
        let changed = live.and_then(|live| changed_target(manifest, rendering.chart.as_ref(), &live));
        warnings.extend(changed.map(|what| {
            let message =
                format!("{} gets another {what}, so Flux uninstalls its release and installs it anew", manifest.key.id);
            Code::ReleaseReinstalled.warn(message).at(manifest.document.origin())
        }));
        Ok(changed.is_some())
    }

    fn only_unit(&self, revision: Option<&'a str>) -> Result<Unit> {
        let roots = self.inputs.roots(revision)??;
        let definitions = roots.documents.iter().filter(|document| is_definition(*document));
        let mut all = definitions.map(|document| Manifest::read(document, "")).collect::<Result<Vec<_>>>()?;
        let names = some_of(&all.iter().map(|manifest| &manifest.key.id.name).collect::<Vec<_>>());
        all.retain(|manifest| self.is_named(&manifest.key));
        match &all[..] {
            [only] => Ok(only.unit()),
            _ => Err(Error::new(format!("--git holds the manifests of one unit; pick one of {names} with --app-name"))),
        }
    }
}

fn matches(pattern: &Pattern, Key { id, .. }: &Key) -> bool {
    pattern.matches(&id.name) || pattern.matches(&format!("{}/{}", id.namespace, id.name))
}
