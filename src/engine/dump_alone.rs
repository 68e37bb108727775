//! A run with no Git: each object of the dump is held against its own record of what was deployed.
//!
//! Each dump is one unit, whose pairs have the live object on both sides.

use std::mem;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::run::Inputs;
use super::{Engine, Request, assemble, hand_made, triage};
use crate::cluster::{Cluster, Dump, is_record};
use crate::deploy::{Deployer, Deployers, Maker, Pair, PairedUnit, Treatment, Unit, Verbatim, WritePolicy};
use crate::lang::Parts;
use crate::object::{Code, Destination, Object, ResourceId, Result, SyncStatus, Warning};
use crate::report::{Basis, Contents, HandMade};
use crate::source::Document;
use crate::sync::{self, Assessment, Judged, JudgedUnit};

/// The kinds that Kubernetes' own controllers make by the dozen. With an owner, none is worth reading for drift.
const GENERATED: [&str; 4] = ["EndpointSlice", "Job", "Pod", "ReplicaSet"];

impl Engine {
    pub(super) fn judge_dump_alone(&self, request: &Request, inputs: &Inputs) -> Result<Contents> {
        let deployers = &Deployers::new(&request.options, &inputs.settings, &inputs.dumps)?;
        let folders = folders(request, inputs);
        let pair = |(unit, dump)| paired(unit, dump, request, inputs, deployers);
        let units = folders.iter().map(|(unit, dump)| pair((unit, *dump))).collect::<Result<Vec<_>>>()?;

        let judged = self.count("Comparing", units.iter().map(|unit| unit.pairs.len()).sum());
        let mut assessment = sync::assess(&units, request.reporting.detail, |unit, pair| {
            sync::judge(unit, pair, request.reporting.detail.with_objects, self.reader.limits()).inspect(|_| judged())
        })?;
        drop(judged);
        let mut made_by_hand = Vec::new();
        for unit in &mut assessment.units {
            made_by_hand.append(&mut sort_unrecorded(unit, request.steps.health.is_some())?);
        }
        let rest = Contents {
            sync: Some(status(&assessment)),
            settings: inputs.settings_used.clone(),
            warnings: [inputs.warnings.clone(), deployers.flag_warnings(&units), no_managed_fields(&assessment)]
                .concat(),
            is_dump_alone: true,
            ..Contents::default()
        };
        let mut rest = self.selected_steps(request, inputs, deployers, &mut assessment, rest)?;
        rest.sync = Some(status(&assessment));
        if request.steps.triage.is_some() {
            // The question is what is unhealthy, so a dump that shows nothing of drift has no sync status.
            rest.sync = rest.sync.filter(|_| assessment.resources().any(|it| it.comparison.sync.is_some()));
            if request.selection.is_everything() && !rest.is_narrowed {
                triage::add_dumped_applications(&mut rest, &inputs.dumps)?;
            }
        }
        rest.hand_made = take_out(&mut assessment, made_by_hand);
        let contents = assemble::contents(assessment, rest);
        self.release(units);
        Ok(contents)
    }
}

/// A unit for `--live`, and one for each `--cluster`.
fn folders<'a>(request: &Request, inputs: &'a Inputs) -> Vec<(Unit, &'a Dump)> {
    let own = (!request.live.live.is_empty()).then_some("");
    let mut names: Vec<&str> = Vec::new();
    for name in own.into_iter().chain(request.live.clusters.iter().map(|(name, _)| name.as_str())) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let unit = |name: &str| Unit {
        destination: Destination { name: name.to_owned(), ..Unit::folder(Deployer::Kubectl).destination },
        ..Unit::folder(Deployer::Kubectl)
    };
    names.into_iter().map(unit).zip(inputs.dumps.all()).collect()
}

fn paired<'a>(
    unit: &'a Unit,
    dump: &'a Dump,
    request: &Request,
    inputs: &'a Inputs,
    deployers: &Deployers,
) -> Result<PairedUnit<'a>> {
    let is_generated = |live: &Document| !live.owners().is_empty() && GENERATED.contains(&live.kind());
    let is_wanted = |live: &&Document| {
        let is_asked_for = || !request.selection.only.is_empty() && request.selection.takes(&live.id(), [*live]);
        let adds_health = || request.steps.health.is_some() && has_own_health(live, dump);
        !is_record(live) && (!is_generated(live) || adds_health() || is_asked_for())
    };
    let objects: Vec<_> = dump.documents().iter().filter(is_wanted).collect();
    let cluster = Arc::new(Cluster::new(Some(dump), &objects, &inputs.crds)?);
    let pair = |live: &'a Document| {
        let id = live.id();
        let treatment = if is_generated(live) { Treatment::Skipped } else { Treatment::Managed };
        let policy = WritePolicy { treatment, ..deployers.recorded_policy(&id, live) };
        Pair { id, git: Some(live), live: Some(live), policy }
    };
    let mut pairs: Vec<_> = objects.into_par_iter().map(pair).collect();
    pairs.par_sort_by(|a, b| a.id.cmp(&b.id));
    Ok(PairedUnit { unit, parent: None, cluster, policy: Box::new(Verbatim), pairs, unknown: None })
}

/// The health of a built-in workload speaks for all that it owns. That of a custom resource may have no check.
fn has_own_health(owned: &Document, dump: &Dump) -> bool {
    owned.kind() != "EndpointSlice" && dump.owner_of(owned).is_none_or(|owner| owner.group().contains('.'))
}

/// Of the objects with no record, drops those that the cluster made, and returns those that a person made.
fn sort_unrecorded(unit: &mut JudgedUnit, keeps_owned: bool) -> Result<Vec<HandMade>> {
    let Some(dump) = unit.paired.cluster.dump else { return Ok(Vec::new()) };
    let maker = |resource: &Judged| {
        let is_unrecorded = resource.comparison.checked_against == Some(Basis::Nothing);
        is_unrecorded.then(|| Maker::of(resource.pair.document(), dump)).transpose()
    };
    let makers: Vec<_> = unit.resources.par_iter().map(maker).collect();
    let cluster = Some(unit.paired.unit.destination.name.clone()).filter(|name| !name.is_empty());
    let mut made_by_hand = Vec::new();
    for (mut resource, maker) in mem::take(&mut unit.resources).into_iter().zip(makers) {
        let live = resource.pair.document();
        match maker? {
            Some(Maker::Owner) if keeps_owned && has_own_health(live, dump) => resource.comparison.forget_basis(),
            Some(Maker::Owner | Maker::Cluster) => continue,
            Some(Maker::Person { manager, time }) => {
                resource.comparison.forget_basis();
                made_by_hand.push(hand_made::entry(live, cluster.clone(), Some(manager), time));
            }
            _ => {}
        }
        unit.resources.push(resource);
    }
    Ok(made_by_hand)
}

/// What was made by hand stays among the resources until it has its health. `explain` may have dropped some since.
fn take_out(assessment: &mut Assessment, made_by_hand: Vec<HandMade>) -> Vec<HandMade> {
    let key = |cluster: &str, id: &ResourceId| (cluster.to_owned(), id.clone());
    let mut waiting: FxHashMap<_, _> = made_by_hand
        .into_iter()
        .map(|made| (key(made.cluster.as_deref().unwrap_or_default(), &made.id), made))
        .collect();
    let mut taken = Vec::new();
    for JudgedUnit { paired, resources, .. } in &mut assessment.units {
        resources.retain_mut(|resource| {
            let found = resource
                .comparison
                .sync
                .is_none()
                .then(|| waiting.remove(&key(&paired.unit.destination.name, &resource.pair.id)));
            let Some(made) = found.flatten() else { return true };
            taken.push(HandMade {
                health: resource.health.take().flatten(),
                health_unchecked: resource.health_unchecked,
                ..made
            });
            false
        });
    }
    taken
}

/// A dump in which nothing could be checked is not in sync.
fn status(assessment: &Assessment) -> SyncStatus {
    let is_any_checked = assessment.resources().any(|resource| resource.comparison.sync.is_some());
    if is_any_checked { sync::worst(assessment.resources()) } else { SyncStatus::Unknown }
}

fn no_managed_fields(assessment: &Assessment) -> Vec<Warning> {
    const MANAGERS: Parts = Parts::Only(&[("metadata", Parts::Only(&[("managedFields", Parts::Only(&[]))]))]);
    let has_managers = |resource: &Judged| {
        resource.pair.document().parse_parts(MANAGERS).is_ok_and(|live| live["metadata"].get("managedFields").is_some())
    };
    let lacks_them = assessment.resources().next().is_some() && !assessment.resources().any(has_managers);
    let message = "the dump has no managedFields, so it shows neither who changed a field, nor edits to what Helm or \
                   server-side apply deployed; dump with `kubectl get -o yaml --show-managed-fields`";
    Vec::from_iter(lacks_them.then(|| Code::NoManagedFields.warn(message)))
}
