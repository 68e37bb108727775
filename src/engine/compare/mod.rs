//! Two sets of manifests against each other, with no live state.

mod dumps;
mod groups;
mod mapping;
mod resource;
mod sides;
mod suggest;
mod validate;

use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::dumps::TwoDumps;
use self::groups::{Group, Side, groups};
use self::mapping::{Identified, Renames};
pub use self::mapping::{Mapping, NameRule};
pub use self::sides::{CompareRequest, Values};
use self::suggest::suggest_mapping;
use self::validate::validate;
use super::edits::Edits;
use super::{Engine, Request, assemble};
use crate::cluster::{Cluster, Dumps, Selection, asked_release};
use crate::deploy::{Deployers, Pair, PairedUnit, Revisions, Verbatim, WritePolicy};
use crate::diff::ignore::Rule;
use crate::object::{Error, Object, ResourceId, Result, Warning};
use crate::report::{Contents, Report};
use crate::source::Document;
use crate::sync::{ResourceKey, assess, by_identity};

impl Engine {
    /// Of `request`, the live state, the base and the steps play no part.
    pub fn compare(&self, sides: &CompareRequest, request: &Request) -> Result<Report> {
        let (settings, _) = self.read_settings(&request.argocd_cm, None)?;
        let (revisions, crds) = (self.load_sides(sides, &request.desired, &settings)?, self.read_crds(&request.crds)?);
        let Revisions { base, head } = &revisions;
        self.observer.skipped(&[&base.skipped_files[..], &head.skipped_files].concat());
        let mut warnings = [&base.warnings[..], &head.warnings, &crds.warnings].concat();

        let groups = groups(&revisions);
        let both = (0..2).flat_map(|side| groups.iter().flat_map(move |group| &group.sides[side].documents));
        let release = asked_release(request.desired.kube_version.as_deref())?;
        let cluster = Arc::new(Cluster::in_release(release, None, &both.collect::<Vec<_>>(), &crds.documents)?);
        let dumps = Dumps::default();
        let two_dumps = TwoDumps::of(&groups).filter(|_| !sides.is_from_kubectl_diff());
        let all = groups.iter().flat_map(|group| &group.sides).flat_map(|side| &side.documents);
        let mut pairing = Pairing {
            deployers: Deployers::new(&request.options, &settings, &dumps)?,
            cluster,
            namespace: request.options.namespace.as_deref(),
            mapping: &sides.mapping,
            is_one_input: sides.is_one_input(&request.desired),
            two_dumps: two_dumps.as_ref(),
            selection: request.selection.with_crds(all.chain(&crds.documents))?,
            rules: request.options.ignore.iter().cloned().map(Arc::new).collect(),
            left_out: LeftOut::default(),
        };
        let paired = groups.iter().map(|group| pairing.pair(group, &mut warnings)).collect::<Result<Vec<_>>>()?;
        let is_asked_for =
            |unit: &PairedUnit| pairing.selection.is_everything() || !unit.pairs.is_empty() || unit.unknown.is_some();
        let (units, renames): (Vec<_>, Vec<_>) = paired.into_iter().filter(|(unit, _)| is_asked_for(unit)).unzip();
        let pairs = || units.iter().flat_map(|unit| &unit.pairs);
        let ids: Vec<_> = pairs().map(|pair| &pair.id).chain(&pairing.left_out.not_selected).collect();
        if ids.is_empty() && !sides.mapping.is_empty() && units.iter().all(|unit| unit.unknown.is_none()) {
            return Err(Error::new(format!("{} has nothing that --map-namespace or --map-name matches", sides.old)));
        }
        warnings.extend(pairing.selection.check(!units.is_empty(), &ids)?);
        warnings.extend(pairing.deployers.flag_warnings(&units));
        warnings.extend(suggest_mapping(pairs()).filter(|_| units.iter().all(|unit| unit.unit.definition.is_none())));

        let (limits, clusters) = (self.reader.limits(), two_dumps.as_ref().map(TwoDumps::clusters).transpose()?);
        let renames: FxHashMap<_, _> = units.iter().map(|unit| ptr::from_ref(unit).addr()).zip(renames).collect();
        let mut assessment = assess(&units, request.reporting.detail, |unit, pair| {
            let renames = &renames[&ptr::from_ref(unit).addr()];
            let mut draft = resource::compare(&unit.cluster, pair, renames, clusters.as_deref(), limits)?;
            validate(unit, pair, sides.mapping.is_empty(), &mut draft.verdict, limits)?;
            Ok(draft)
        })?;
        let mut earlier_health = Vec::new();
        if let Some((two_dumps, unit)) = two_dumps.as_ref().zip(assessment.units.first_mut()) {
            let checker =
                self.checker(&Default::default(), &settings, request.options.argocd.release, request.clock.present)?;
            earlier_health = two_dumps.add_health(&mut unit.resources, &checker)?;
        }
        let (namespace, selection, masking) = (pairing.namespace, &pairing.selection, request.reporting.detail.masking);
        let rest = Contents {
            base_warnings: base.warnings.clone(),
            edits: Edits { base, head, dumps: &dumps, namespace, selection, masking }.of_undeployed()?,
            sync: Some(assessment.sync()),
            skipped_applications: head.skipped,
            not_selected: pairing.left_out.not_selected.len(),
            generated: pairing.left_out.generated,
            warnings,
            is_comparison: true,
            ..Contents::default()
        };
        let mut contents = assemble::contents(assessment, rest);
        contents
            .resources
            .iter_mut()
            .zip(earlier_health)
            .for_each(|(resource, health)| resource.health_before = health);
        Ok(request.reporting.report(contents))
    }
}

/// Pairs the newer manifests with the older ones, which take the place of live objects.
struct Pairing<'a> {
    deployers: Deployers<'a>,
    cluster: Arc<Cluster<'a>>,
    namespace: Option<&'a str>,
    mapping: &'a Mapping,
    is_one_input: bool,
    two_dumps: Option<&'a TwoDumps>,
    selection: Selection,
    rules: Vec<Arc<Rule>>,
    left_out: LeftOut,
}

#[derive(Default)]
struct LeftOut {
    not_selected: Vec<ResourceId>,
    /// How many objects of both dumps controllers made.
    generated: usize,
}

impl<'a> Pairing<'a> {
    fn pair(&mut self, group: &'a Group<'a>, warnings: &mut Vec<Warning>) -> Result<(PairedUnit<'a>, Renames)> {
        let mut identified = group.sides.each_ref().map(|Side { unit, documents }| -> Identified {
            let namespace = unit.unwrap_or(group.unit).default_namespace(self.namespace);
            documents.iter().map(|document| (self.cluster.identify(document, namespace), document)).collect()
        });
        let renames = self.mapping.apply(&mut identified, self.is_one_input);
        self.drop_generated(&mut identified);
        let mut sides: BTreeMap<ResourceKey, [Option<&Document>; 2]> = BTreeMap::new();
        for (side, identified) in identified.into_iter().enumerate() {
            for (key, document) in by_identity(identified.into_iter(), warnings) {
                sides.entry(key).or_default()[side] = Some(document);
            }
        }
        // A renamed resource answers to its old name too.
        let is_selected = |id: &ResourceId, both: &[Option<&Document>; 2]| {
            let takes = |id: &ResourceId| self.selection.takes(id, both.iter().flatten().copied());
            takes(id) || both[0].is_some_and(|old| !self.mapping.is_empty() && takes(&old.id()))
        };
        let unselected: Vec<_> =
            sides.extract_if(.., |key, both| !is_selected(&key.id, both)).map(|(key, _)| key.id).collect();
        self.left_out.not_selected.extend(unselected);
        let deployer = self.deployers.policy_for(group.unit, None, &self.cluster, None, &mut Vec::new())?;
        let pair = |(ResourceKey { id, .. }, [live, git]): (_, [_; 2])| {
            // The deployer says how a manifest is written. Its ignore rules are about live, and hide nothing here.
            let policy = deployer.write_policy(&id, git, live);
            let rules = Rule::matching(&self.rules, &id).collect();
            let policy = WritePolicy { rules, respect_ignore_differences: false, only_if_out_of_sync: false, ..policy };
            Pair { id, git, live, policy }
        };
        let unit = PairedUnit {
            unit: group.unit,
            parent: group.parent,
            cluster: Arc::clone(&self.cluster),
            policy: Box::new(Verbatim),
            pairs: sides.into_iter().map(pair).collect(),
            unknown: group.unknown.clone(),
        };
        Ok((unit, renames))
    }

    /// Of two dumps, drops what controllers made, unless that is all that was asked for.
    fn drop_generated(&mut self, sides: &mut [Identified; 2]) {
        let Some(dumps) = self.two_dumps else { return };
        let is_left = |side: usize| {
            sides[side].iter().any(|(id, live)| !dumps.is_generated(side, live) && self.selection.takes(id, [*live]))
        };
        if is_left(0) || is_left(1) {
            for (side, objects) in sides.iter_mut().enumerate() {
                self.left_out.generated += objects.extract_if(.., |(_, live)| dumps.is_generated(side, live)).count();
            }
        }
    }
}
