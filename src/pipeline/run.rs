//! Pairs each manifest with its live object. Every step then works on these pairs.

use std::collections::BTreeMap;
use std::ptr;

use rustc_hash::FxHashSet;

use super::app::App;
use super::opaque::has_encrypted_identity;
use super::policy::Policy;
use super::prunes::is_prunable;
use super::site::Site;
use super::{Inputs, Options, Report, Resource};
use crate::argocd::ignore::Compiler;
use crate::argocd::{Hook, SyncOptions, is_skipped};
use crate::load::{Desired, Dump, Target};
use crate::object::{Code, Destination, Error, Object, ResourceId, Result, Warning, words};
use crate::source::Document;

/// What kubectl and Argo CD fall back on.
pub const DEFAULT_NAMESPACE: &str = "default";

/// `pairs` and `apps` are in the order of the report's `resources` and `applications`.
pub struct Run<'a> {
    pub inputs: &'a Inputs,
    pub options: &'a Options,
    pub policy: Policy,
    pub sites: Vec<Site<'a>>,
    pub apps: Vec<App<'a>>,
    pub pairs: Vec<Pair<'a>>,
    /// Why manifests that belong to no Application could not be rendered.
    pub failure: Option<&'a Error>,
    warnings: Vec<Warning>,
}

/// A resource: in Git, in the cluster, or both.
pub struct Pair<'a> {
    pub id: ResourceId,
    /// `None` for a prune.
    pub git: Option<&'a Document>,
    pub live: Option<&'a Document>,
    /// Places in [`Run::apps`] and [`Run::sites`].
    pub app: Option<usize>,
    pub site: usize,
}

impl<'a> Pair<'a> {
    /// Git's manifest, or the live object of a prune.
    pub fn document(&self) -> &'a Document {
        self.git.or(self.live).expect("a pair has at least one side")
    }

    /// Whether it counts toward sync status and health: it is no hook, and is not skipped.
    pub fn is_managed(&self) -> bool {
        self.git.is_none_or(|git| Hook::of(git).is_none() && !is_skipped(git))
    }
}

impl<'a> Run<'a> {
    pub fn new(inputs: &'a Inputs, options: &'a Options) -> Result<Self> {
        Self::of(&inputs.desired, inputs, options)
    }

    /// The run of any desired state, such as the base.
    pub fn of(desired: &'a Desired, inputs: &'a Inputs, options: &'a Options) -> Result<Self> {
        let mut compiler = Compiler::default();
        let policy = Policy::new(inputs, options, &mut compiler)?;
        let (sites, site_of) = sites(desired, inputs, &policy)?;
        let (apps, pairs, warnings) = Default::default();
        let mut run = Self { inputs, options, policy, sites, apps, pairs, failure: None, warnings };

        let targets = &desired.targets;
        let mut order: Vec<_> = (0..targets.len()).collect();
        order.sort_by_key(|&index| targets[index].application.as_ref().map(|app| (&app.name, &app.namespace)));
        let mut app_of = vec![None; targets.len()];
        for index in order {
            app_of[index] = run.add(&targets[index], site_of[index], &mut compiler)?;
        }
        for (target, app) in targets.iter().zip(&app_of).filter_map(|(target, app)| Some((target, (*app)?))) {
            run.apps[app].parent = target.parent.and_then(|parent| app_of[parent]);
        }
        run.warnings.append(&mut compiler.warnings);
        Ok(run)
    }

    /// The report that the steps fill in.
    pub fn report(&self) -> Report {
        let resource = |pair: &Pair| {
            let application = self.app_of(pair).map(|app| app.application);
            Resource {
                id: pair.id.clone(),
                generate_name: if pair.id.name.is_empty() { pair.document().generate_name() } else { "" }.to_owned(),
                application: application.map(|application| application.name.clone()),
                application_index: pair.app,
                cluster: application.map(|application| application.destination.to_string()),
                source: Some(pair.document().origin().clone()),
                ..Resource::default()
            }
        };
        Report {
            resources: self.pairs.iter().map(resource).collect(),
            applications: self.apps.iter().map(|app| app.describe(&self.apps)).collect(),
            settings: self.inputs.settings_used.clone(),
            warnings: [&self.inputs.warnings[..], &self.inputs.desired.warnings, &self.warnings].concat(),
            errors: self.apps.iter().filter_map(|app| app.fault.clone()).collect(),
            skipped_applications: self.inputs.desired.skipped,
            has_base: self.inputs.base.is_some(),
            ..Report::default()
        }
    }

    pub fn app_of(&self, pair: &Pair) -> Option<&App<'a>> {
        pair.app.map(|app| &self.apps[app])
    }

    pub fn site_of(&self, pair: &Pair) -> &Site<'a> {
        &self.sites[pair.site]
    }

    pub fn sync_options(&self, pair: &Pair) -> SyncOptions {
        let of_app = self.app_of(pair).map(|app| app.application.sync_options).unwrap_or_default();
        let own = of_app.for_resource(pair.document());
        // Argo CD also honours these two where only the live object has them.
        let of_live = pair.live.map_or(own, |live| own.for_resource(live));
        SyncOptions { replace: of_live.replace, force: of_live.force, ..own }
    }

    /// Why the files cannot tell whether the resource exists, if they cannot.
    pub fn why_unseen(&self, pair: &Pair) -> Option<&str> {
        let site = self.site_of(pair);
        let is_uncovered = pair.live.is_none() && site.covers(&pair.id) == Some(false);
        let of_app = self.app_of(pair).and_then(|app| app.unknown.as_deref());
        let is_encrypted = pair.git.is_some_and(has_encrypted_identity).then_some(
            "SOPS encrypted its kind or name; pass it decrypted, or encrypt with --encrypted-regex '^(data|stringData)$'",
        );
        of_app.or(is_encrypted).or(is_uncovered.then_some("the snapshot does not cover its kind and namespace"))
    }

    /// Adds the pairs of one target, and returns the place of its Application.
    fn add(&mut self, target: &'a Target, site: usize, compiler: &mut Compiler) -> Result<Option<usize>> {
        let Some(application) = &target.application else {
            self.failure = self.failure.or(target.manifests.as_ref().err());
            let pairs = self.pair_up(manifests_of(target), None, site)?;
            self.pairs.extend(pairs);
            return Ok(None);
        };
        let mut app = App::new(application, &self.sites[site], self.inputs, self.options, compiler)?;
        let no_dump = self.sites[site].dump.is_none().then(|| {
            let cluster = application.destination.cluster();
            format!("no dump of the cluster {cluster}; add --cluster {}", words::shell_word(&format!("{cluster}=FILE")))
        });
        app.unknown = app.unknown.or(target.manifests.as_ref().err().map(ToString::to_string)).or(no_dump);
        app.may_hide_a_change = target.manifests.is_err() && !target.is_untouched;
        let pairs = self.pair_up(manifests_of(target), Some(&app), site)?;
        app.pairs = self.pairs.len()..self.pairs.len() + pairs.len();
        self.pairs.extend(pairs);
        self.apps.push(app);
        Ok(Some(self.apps.len() - 1))
    }

    fn pair_up(&mut self, manifests: &'a [Document], app: Option<&App>, site_index: usize) -> Result<Vec<Pair<'a>>> {
        let site = &self.sites[site_index];
        let destination = app.map(|app| &app.application.destination);
        let namespace = destination.map(|destination| destination.namespace.as_str()).filter(|name| !name.is_empty());
        let namespace = namespace.or(self.options.namespace.as_deref()).unwrap_or(DEFAULT_NAMESPACE);
        let server =
            destination.map_or(Destination::OWN_SERVER, |destination| self.inputs.clusters.server_of(destination));
        let is_hidden = |id: &ResourceId| self.policy.exclusions.as_ref().is_some_and(|rules| rules.hide(id, server));
        let app_index = app.map(|_| self.apps.len());
        let pair = |id: ResourceId, git| Pair { live: site.live(&id), id, git, app: app_index, site: site_index };

        // The second part of the key keeps apart manifests that have only a generateName.
        let mut sides = BTreeMap::new();
        for (position, manifest) in manifests.iter().enumerate() {
            let id = site.identify(manifest, namespace);
            if is_hidden(&id) {
                self.warnings.push(
                    Code::ExcludedResource
                        .warn(format!("Argo CD excludes {id}, so it is never applied"))
                        .at(manifest.origin()),
                );
                continue;
            }
            let unnamed = if id.name.is_empty() { position } else { 0 };
            if let Some(Some(earlier)) = sides.insert((id, unnamed), Some(manifest)) {
                self.warnings.push(repeated(manifest, earlier));
            }
        }
        if let Some(app) = app.filter(|app| app.unknown.is_none()) {
            for live in site.tracked_by(&app.instance) {
                let key = (live.id(), 0);
                if !sides.contains_key(&key) && !is_hidden(&key.0) && is_prunable(live, app, site)? {
                    sides.insert(key, None);
                }
            }
        }
        // With no Application to track them, only the base tells which live objects Git has dropped.
        let bases =
            self.inputs.base.iter().flat_map(|base| &base.targets).filter(|target| target.application.is_none());
        for dropped in bases.flat_map(manifests_of).filter(|_| app.is_none() && self.failure.is_none()) {
            let id = site.identify(dropped, namespace);
            if site.live(&id).is_some_and(|live| Hook::of(live).is_none()) && !is_hidden(&id) {
                sides.entry((id, 0)).or_default();
            }
        }
        Ok(sides.into_iter().map(|((id, _), git)| pair(id, git)).collect())
    }
}

pub fn repeated(later: &Document, earlier: &Document) -> Warning {
    Code::RepeatedResource
        .warn(format!("{} is also defined at {}; the last wins", later.id(), earlier.origin()))
        .at(later.origin())
}

fn manifests_of(target: &Target) -> &[Document] {
    target.manifests.as_deref().unwrap_or_default()
}

/// One site for each dump in use, and the place of each target's.
fn sites<'a>(desired: &'a Desired, inputs: &'a Inputs, policy: &Policy) -> Result<(Vec<Site<'a>>, Vec<usize>)> {
    let clusters = &inputs.clusters;
    let servers: FxHashSet<_> = inputs.desired.destinations.iter().map(|to| clusters.server_of(to)).collect();
    let mut groups: Vec<(Option<&Dump>, Vec<&Document>)> = Vec::new();
    let mut site_of = Vec::new();
    for target in &desired.targets {
        let dump = match &target.application {
            Some(application) => clusters.dump_for(&application.destination, servers.len() <= 1),
            None => Some(clusters.own().ok_or_else(|| Error::new("manifests with no Application need --live"))?),
        };
        let known = groups.iter().position(|(other, _)| other.map(ptr::from_ref) == dump.map(ptr::from_ref));
        let site = known.unwrap_or_else(|| {
            groups.push((dump, Vec::new()));
            groups.len() - 1
        });
        groups[site].1.extend(manifests_of(target));
        site_of.push(site);
    }
    let site = |(dump, manifests): &(_, Vec<_>)| Site::new(*dump, manifests, &inputs.crds, &policy.tracking);
    Ok((groups.iter().map(site).collect::<Result<_>>()?, site_of))
}
