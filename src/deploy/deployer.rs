//! The deployers, and the one place that tells them apart.

use std::sync::Arc;

use super::argocd::{App, Application, Catalog, Conventions, Installation, Search, Settings};
use super::flux;
use super::helm;
use super::inputs::Inputs;
use super::unread::PlainFolder;
use super::{Base, Desired, DesiredRequest, PairedUnit, Revisions, Unit, UnitPolicy, argocd, kubectl};
use super::{HealthRole, OnConflict, WritePolicy};
use crate::cluster::{Cluster, Dump, Dumps};
use crate::diff::ignore::{Rule, impossible_fields, lint};
use crate::health::Status;
use crate::kube::apply::Mode;
use crate::object::{ARGO_GROUP, Object, ResourceId};
use crate::object::{Destination, GroupKind, Result, Warning};
use crate::report::DeployedBy;
use crate::source::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deployer {
    Kubectl,
    ArgoCd,
    Flux,
    Helm,
}

impl Deployer {
    /// The deployer that the user's inputs speak of.
    pub fn of(request: &DesiredRequest, settings: &Settings) -> Self {
        if request.apps.is_empty() && settings.origin().is_none() { Self::Kubectl } else { Self::ArgoCd }
    }

    /// The deployer as the report lists it. A folder is not listed.
    pub fn listed(self) -> DeployedBy {
        match self {
            Self::Kubectl | Self::ArgoCd => DeployedBy::Argocd,
            Self::Flux => DeployedBy::Flux,
            Self::Helm => DeployedBy::Helm,
        }
    }

    /// The kind of a definition, where the deployer has several.
    pub fn listed_kind(self, definition: &super::Definition) -> &str {
        if self == Self::Flux { &definition.id.kind } else { "" }
    }

    /// The one that makes units of `object`.
    pub(super) fn defined_by(object: &Document) -> Option<Self> {
        let is_argo_cds = object.group() == ARGO_GROUP && object.kind().starts_with("Application");
        is_argo_cds.then_some(Self::ArgoCd).or(flux::is_definition(object).then_some(Self::Flux))
    }

    /// Those whose objects `--app` names at any of `revisions`. Argo CD's search says what is wrong where there are none.
    fn of_roots(inputs: &Inputs, revisions: &[Option<&str>]) -> Vec<Self> {
        let roots =
            revisions.iter().flat_map(|revision| inputs.roots(*revision).flatten().unwrap_or_default().documents);
        let named: Vec<_> = roots.filter_map(|root| Self::defined_by(&root)).collect();
        let found: Vec<_> = [Self::ArgoCd, Self::Flux].into_iter().filter(|it| named.contains(it)).collect();
        if found.is_empty() { vec![Self::ArgoCd] } else { found }
    }

    /// Its units, and the same at `base`.
    pub(super) fn find_units<'a>(self, inputs: &'a Inputs<'a>, base: Option<&'a Base>) -> Result<Revisions> {
        match self {
            Self::ArgoCd if !inputs.apps.is_empty() => {
                let mut revisions = vec![inputs.loader.request.revision.as_deref()];
                revisions.extend(base.and_then(Base::revision).map(Some));
                match Self::of_roots(inputs, &revisions)[..] {
                    [Self::Flux] => flux::Search::new(inputs)?.units(base),
                    [_] => Search::new(inputs)?.units(base),
                    _ => {
                        let (mut argocd, (of_flux, names)) =
                            (Search::new(inputs)?, flux::Search::new(inputs)?.units_among_others(base)?);
                        argocd.taken_names = names;
                        Ok(argocd.units(base)?.join(of_flux))
                    }
                }
            }
            Self::ArgoCd | Self::Flux | Self::Helm | Self::Kubectl => inputs.read(base, &|_| Ok(Unit::folder(self))),
        }
    }

    /// Renders as little as it takes to learn which charts and repositories its units need.
    pub(super) fn find_downloads<'a>(self, inputs: &'a Inputs<'a>, revision: Option<&'a str>) -> Result<()> {
        match self {
            Self::ArgoCd if inputs.git.is_empty() => {
                Self::of_roots(inputs, &[revision]).into_iter().try_for_each(|deployer| match deployer {
                    Self::Flux => flux::Search::new(inputs)?.visit_all(revision),
                    _ => Search::new(inputs)?.visit_all(revision),
                })
            }
            Self::ArgoCd | Self::Flux | Self::Helm | Self::Kubectl => inputs.joined(&inputs.git, revision).map(drop),
        }
    }

    /// Fails where the deployer could make nothing of manifests that rendered well.
    pub fn check_manifests(self, unit: &Unit, options: &Options, settings: &Settings) -> Result<()> {
        match (self, &unit.definition) {
            (Self::ArgoCd, Some(_)) => Conventions::new(options, settings)?.tracking.check(unit.known_manifests()),
            _ => Ok(()),
        }
    }

    /// Whether `manifest` is a CRD that is never written over the live one, whose schema therefore holds.
    pub fn keeps_live_crd(self, manifest: &Document, dump: Option<&Dump>) -> bool {
        let live = || dump?.get(&manifest.id());
        self == Self::Helm && live().is_some_and(|live| helm::is_outside_release(manifest, Some(live)))
    }

    /// The folders from which `unit` takes plain manifests.
    pub(super) fn plain_folders(self, unit: &Unit) -> Vec<PlainFolder> {
        match self {
            Self::ArgoCd => Application::of(unit).map(|application| application.plain_folders()).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// The fields of a definition that change a verdict without changing a manifest.
    pub(super) fn policy_fields(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Helm | Self::Kubectl => &[],
            Self::Flux => &[&["spec"]],
            Self::ArgoCd => {
                &[&["spec", "ignoreDifferences"], &["spec", "syncPolicy", "syncOptions"], &["metadata", "annotations"]]
            }
        }
    }
}

/// The user's choices about how manifests are deployed.
#[derive(Clone, Default)]
pub struct Options {
    /// For manifests that name none, where their unit does not either.
    pub namespace: Option<String>,
    pub mode: Mode,
    pub field_manager: Option<String>,
    /// For a server-side apply by kubectl or Helm. `None` warns for kubectl, and rejects for Helm.
    pub on_conflict: Option<OnConflict>,
    /// Helm's `--take-ownership`.
    pub takes_ownership: bool,
    pub ignore: Vec<Rule>,
    pub argocd: argocd::Options,
}

/// One desired state, with what holds across its units.
pub struct Revision<'a> {
    desired: &'a Desired,
    catalog: Catalog<'a>,
}

/// The deployers of one run, with their settings read once.
pub struct Deployers<'a> {
    options: &'a Options,
    dumps: &'a Dumps,
    conventions: Arc<Conventions<'a>>,
    argocd: Arc<Installation<'a>>,
}

impl<'a> Deployers<'a> {
    pub fn new(options: &'a Options, settings: &'a Settings, dumps: &'a Dumps) -> Result<Self> {
        let conventions = Arc::new(Conventions::new(options, settings)?);
        let argocd = Arc::new(Installation::new(settings, dumps, Arc::clone(&conventions))?);
        Ok(Self { options, dumps, conventions, argocd })
    }

    /// What the units of `desired` need to know of each other.
    pub fn revision(&self, desired: &'a Desired) -> Result<Revision<'a>> {
        Ok(Revision { desired, catalog: Catalog::new(desired, self.dumps, self.argocd.settings)? })
    }

    /// `base` is the desired state before the change under review. Without `revision`, no project has a say.
    pub fn policy_for(
        &self,
        unit: &'a Unit,
        revision: Option<&Revision>,
        cluster: &Arc<Cluster<'a>>,
        base: Option<&Desired>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Box<dyn UnitPolicy + 'a>> {
        let folder = || {
            let namespace = unit.default_namespace(self.options.namespace.as_deref());
            kubectl::Folder::new(Arc::clone(&self.conventions), cluster, namespace, base)
        };
        let installation = Arc::clone(&self.argocd);
        Ok(match (unit.deployer, Application::of(unit)) {
            (Deployer::Kubectl, _) => {
                Box::new(folder().on_conflict(self.options.on_conflict.unwrap_or(OnConflict::Warn)))
            }
            (Deployer::Helm, _) => {
                let name = unit.name().unwrap_or_default().to_owned();
                let release = helm::ReleaseId { namespace: unit.destination.namespace.clone(), name };
                Box::new(helm::Release::new(release, self.helm_upgrade(), unit, Arc::clone(cluster)).after(base))
            }
            (Deployer::Flux, _) => flux::policy_for(unit, cluster, self.dumps, self.options, warnings)?,
            (Deployer::ArgoCd, None) => Box::new(argocd::Folder { folder: folder(), installation }),
            (Deployer::ArgoCd, Some(application)) => {
                let server = self.dumps.server_of(&unit.destination);
                // An Application that is deployed to another cluster answers to the projects of the Argo CD there.
                let parent = unit.parent.zip(revision).map(|(parent, revision)| &revision.desired.units[parent]);
                let is_ours = parent.is_none_or(|it| self.dumps.server_of(&it.destination) == Destination::OWN_SERVER);
                let catalog = revision.filter(|_| is_ours).map(|revision| &revision.catalog);
                Box::new(App::new(application, unit, server, Arc::clone(cluster), installation, catalog, warnings)?)
            }
        })
    }

    fn helm_upgrade(&self) -> helm::Upgrade {
        helm::Upgrade {
            field_manager: self.options.field_manager.clone().unwrap_or_else(|| helm::HELM.to_owned()),
            on_conflict: self.options.on_conflict.unwrap_or(OnConflict::Reject),
            takes_ownership: self.options.takes_ownership,
            rules: self.options.ignore.iter().cloned().map(Arc::new).collect(),
            ..helm::Upgrade::default()
        }
    }

    /// For a live object that is held against its own record. Nothing is synced, so sync options play no part.
    pub fn recorded_policy(&self, id: &ResourceId, live: &Document) -> WritePolicy {
        let WritePolicy { mut rules, health, .. } =
            self.conventions.write_policy(Default::default(), id, None, Some(live));
        if argocd::hook_of(live).is_some() {
            let finalizers = ["metadata", "finalizers"].map(str::to_owned).into_iter().collect();
            rules
                .push(Arc::new(Rule::built_in(finalizers, "Argo CD removes its finalizer from a hook that has ended")));
        }
        // A hook that has failed is what someone with only a dump is looking for.
        let health = if health == HealthRole::Ignored { health } else { HealthRole::Counted };
        WritePolicy { rules, health, is_recorded: true, ..WritePolicy::default() }
    }

    /// Settings and rules that cannot work for these units.
    pub fn warnings(&self, units: &[PairedUnit]) -> Vec<Warning> {
        let ids: Vec<_> = units.iter().flat_map(|unit| &unit.pairs).map(|pair| &pair.id).collect();
        let of_units =
            units.iter().filter(|unit| unit.unknown.is_none()).flat_map(|unit| unit.policy.rule_warnings(&unit.pairs));
        of_units.chain(self.flag_warnings(units)).chain(self.argocd.warnings(units, &ids)).collect()
    }

    /// The rules of the command line that cannot work for these units.
    pub fn flag_warnings(&self, units: &[PairedUnit]) -> Vec<Warning> {
        let (rules, mut resources) = (&self.options.ignore, Vec::new());
        for unit in units.iter().filter(|_| !rules.is_empty()) {
            resources.extend(unit.pairs.iter().map(|pair| (&pair.id, &unit.cluster.registry)));
        }
        let ids: Vec<_> = resources.iter().map(|(id, _)| *id).collect();
        [lint(rules, &ids), impossible_fields(rules, &resources)].concat()
    }

    /// Where the health of units hides something. `unchecked` are the kinds that have no health check.
    pub fn health_warnings(&self, units: &[(&PairedUnit, Status)], unchecked: &[GroupKind]) -> Result<Vec<Warning>> {
        argocd::hidden_children(units, unchecked)
    }
}
