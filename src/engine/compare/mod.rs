//! Two sets of manifests against each other, with no live state.

mod groups;
mod resource;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::groups::{Group, Side, groups};
use self::validate::validate;
use super::{Engine, Request, assemble};
use crate::cluster::{Cluster, Dumps, asked_release};
use crate::deploy::argocd::Settings;
use crate::deploy::{Base, Deployers, DesiredRequest, Pair, PairedUnit, Revisions, Verbatim, WritePolicy};
use crate::diff::ignore::{Rule, lint};
use crate::object::{Error, ResourceId, Result, Warning};
use crate::report::{Contents, Report};
use crate::source::{Document, Source};
use crate::sync::{ResourceKey, assess, by_identity};

pub struct CompareRequest {
    /// The older manifests, or revision.
    pub old: Source,
    /// `None` for the work tree.
    pub new: Option<Source>,
    /// Each old namespace and the new one that it stands for.
    pub namespaces: BTreeMap<String, String>,
}

impl Engine {
    /// Of `request`, the live state, the base and the steps play no part.
    pub fn compare(&self, sides: &CompareRequest, request: &Request) -> Result<Report> {
        let (settings, _) = self.read_settings(&request.argocd_cm, None)?;
        let (revisions, crds) = (self.load_sides(sides, &request.desired, &settings)?, self.read_crds(&request.crds)?);
        let Revisions { base, head } = &revisions;
        self.observer.skipped(&[&base.passed_over[..], &head.passed_over].concat());
        let mut warnings = [&base.warnings[..], &head.warnings, &crds.warnings].concat();

        let groups = groups(&revisions);
        let both = (0..2).flat_map(|side| groups.iter().flat_map(move |group| &group.sides[side].documents));
        let release = asked_release(request.desired.kube_version.as_deref())?;
        let cluster = Arc::new(Cluster::in_release(release, None, &both.collect::<Vec<_>>(), &crds.documents)?);
        let dumps = Dumps::default();
        let pairing = Pairing {
            deployers: Deployers::new(&request.options, &settings, &dumps)?,
            cluster,
            namespace: request.options.namespace.as_deref(),
            namespaces: &sides.namespaces,
            rules: request.options.ignore.iter().cloned().map(Arc::new).collect(),
        };
        let units = groups.iter().map(|group| pairing.pair(group, &mut warnings)).collect::<Result<Vec<_>>>()?;
        let ids: Vec<_> = units.iter().flat_map(|unit| &unit.pairs).map(|pair| &pair.id).collect();
        warnings.extend(lint(&pairing.rules, &ids));

        let assessment = assess(&units, request.reporting.detail, |unit, pair| {
            let mut draft = resource::compare(&unit.cluster, pair, &sides.namespaces, self.reader.limits())?;
            validate(unit, pair, sides.namespaces.is_empty(), &mut draft.verdict, self.reader.limits())?;
            Ok(draft)
        })?;
        let (sync, skipped_applications) = (Some(assessment.sync()), head.skipped);
        let rest = Contents { sync, skipped_applications, warnings, is_comparison: true, ..Contents::default() };
        Ok(request.reporting.report(assemble::contents(assessment, rest)))
    }

    fn load_sides(&self, sides: &CompareRequest, request: &DesiredRequest, settings: &Settings) -> Result<Revisions> {
        let (CompareRequest { old, new, .. }, dumps) = (sides, &Dumps::default());
        let has_inputs = !request.git.is_empty() || !request.apps.is_empty();
        let base = Base::from(old.clone());
        let revision = match (&base, new, new.clone().map(Base::from)) {
            (Base::Revision(_), _, Some(Base::Revision(new))) if has_inputs => Some(new),
            (_, None, _) if has_inputs => request.revision.clone(),
            (Base::Revision(_), ..) if has_inputs => {
                return Err(Error::new(format!("{old} is no file; after a revision, name another or nothing")));
            }
            (_, Some(new), _) => {
                return self.with_loader(request, settings, dumps, |loader| loader.load_both(old, new));
            }
            (_, None, _) => return Err(Error::new("name both OLD and NEW, or a revision with --app or --git")),
        };
        let request = DesiredRequest { revision, ..request.clone() };
        self.with_loader(&request, settings, dumps, |loader| loader.load(Some(&base)))
    }
}

/// Pairs the newer manifests with the older ones, which take the place of live objects.
struct Pairing<'a> {
    deployers: Deployers<'a>,
    cluster: Arc<Cluster<'a>>,
    namespace: Option<&'a str>,
    namespaces: &'a BTreeMap<String, String>,
    rules: Vec<Arc<Rule>>,
}

impl<'a> Pairing<'a> {
    fn pair(&self, group: &'a Group<'a>, warnings: &mut Vec<Warning>) -> Result<PairedUnit<'a>> {
        let mut sides: BTreeMap<ResourceKey, [Option<&Document>; 2]> = BTreeMap::new();
        for (side, Side { unit, documents }) in group.sides.iter().enumerate() {
            let namespace = unit.unwrap_or(group.unit).default_namespace(self.namespace);
            let identified = documents.iter().map(|document| (self.identify(document, namespace), document));
            for (key, document) in by_identity(identified, warnings) {
                sides.entry(key).or_default()[side] = Some(document);
            }
        }
        let deployer = self.deployers.policy_for(group.unit, None, &self.cluster, None, &mut Vec::new())?;
        let pair = |(ResourceKey { id, .. }, [live, git]): (_, [_; 2])| {
            // The deployer says how a manifest is written. Its ignore rules are about live, and hide nothing here.
            let policy = deployer.write_policy(&id, git, live);
            let rules = Rule::matching(&self.rules, &id).collect();
            let policy = WritePolicy { rules, respect_ignore_differences: false, only_if_out_of_sync: false, ..policy };
            Pair { id, git, live, policy }
        };
        Ok(PairedUnit {
            unit: group.unit,
            parent: group.parent,
            cluster: Arc::clone(&self.cluster),
            policy: Box::new(Verbatim),
            pairs: sides.into_iter().map(pair).collect(),
            unknown: group.unknown.clone(),
        })
    }

    fn identify(&self, document: &Document, default_namespace: &str) -> ResourceId {
        let mut id = self.cluster.identify(document, default_namespace);
        let namespace = if id.is("", "Namespace") { &mut id.name } else { &mut id.namespace };
        if let Some(mapped) = self.namespaces.get(namespace) {
            namespace.clone_from(mapped);
        }
        id
    }
}
