//! Warnings that take several Applications to see.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Installation;
use super::application::APPLICATION;
use crate::cluster::Cluster;
use crate::deploy::{Pair, PairedUnit};
use crate::health::Status;
use crate::lang::Parts;
use crate::object::{ARGO_GROUP, Code, GroupKind, Lookup, Object, Result, Warning, words};
use crate::source::Document;

/// Annotation tracking forgives a cluster that is tracked by label, and then finds none of its prunes.
pub fn tracked_by_label(installation: &Installation, units: &[PairedUnit]) -> Option<Warning> {
    let tracking = &installation.conventions.tracking;
    let mut suspects: Vec<(&Arc<Cluster>, FxHashSet<&str>)> = Vec::new();
    for unit in units {
        let Some(instance) = unit.policy.tracking_name() else { continue };
        let has_label = |pair: &Pair| pair.live.is_some_and(|live| tracking.owner_if_by_label(live) == Some(instance));
        if installation.tracked_by(instance, &unit.cluster).is_empty() && unit.pairs.iter().any(has_label) {
            match suspects.iter_mut().find(|(cluster, _)| Arc::ptr_eq(cluster, &unit.cluster)) {
                Some((_, instances)) => drop(instances.insert(instance)),
                None => suspects.push((&unit.cluster, FxHashSet::from_iter([instance]))),
            }
        }
    }
    let mut missed = Vec::new();
    for (cluster, instances) in suspects {
        let neighbours = units.iter().filter(|unit| Arc::ptr_eq(cluster, &unit.cluster));
        let paired: FxHashSet<_> = neighbours.flat_map(|unit| &unit.pairs).map(|pair| &pair.id).collect();
        let is_suspect = |live: &&Document| {
            live.owners().is_empty() && tracking.owner_if_by_label(*live).is_some_and(|owner| instances.contains(owner))
        };
        let ids = cluster.dump.iter().flat_map(|dump| dump.documents()).filter(is_suspect).map(Document::id);
        missed.extend(ids.filter(|id| !id.is("", "Endpoints") && !paired.contains(id)).map(|id| id.to_string()));
    }
    (!missed.is_empty()).then(|| {
        Code::TrackingGuessed.warn(format!(
            "the cluster seems to use label tracking, in which case {} may be pruned; set the method with --tracking, --argocd-version or --argocd-cm",
            words::some_of(&missed)
        ))
    })
}

/// A warning for each parent that looks better than a Degraded child only because Applications have no check.
pub fn hidden_children(units: &[(&PairedUnit, Status)], unchecked: &[GroupKind]) -> Result<Vec<Warning>> {
    const HEALTH: Parts = Parts::Only(&[("status", Parts::Only(&[("health", Parts::All)]))]);
    if !unchecked.contains(&GroupKind::new(ARGO_GROUP, APPLICATION)) {
        return Ok(Vec::new());
    }
    let apps = || units.iter().filter_map(|&(unit, health)| Some((&unit.unit.definition.as_ref()?.id, unit, health)));
    let degraded: BTreeSet<_> = apps().filter(|(.., health)| *health == Status::Degraded).map(|(id, ..)| id).collect();
    let mut warnings = Vec::new();
    for (id, unit, health) in apps().filter(|(.., health)| *health < Status::Degraded) {
        let mut children = Vec::new();
        for pair in unit.pairs.iter().filter(|pair| pair.id.is(ARGO_GROUP, APPLICATION) && pair.id != *id) {
            let dumped = pair.live.map(|live| live.parse_parts(HEALTH)).transpose()?.unwrap_or_default();
            let is_reported = dumped.text(&["status", "health", "status"]) == Status::Degraded.as_str();
            if is_reported || degraded.contains(&pair.id) {
                children.push(&pair.id.name);
            }
        }
        if !children.is_empty() {
            warnings.push(Code::DegradedChildApplication.warn(format!(
                "Application {} is {health} despite a Degraded child ({}), and its waves and hooks do not wait: \
                 Argo CD gives a child Application no health unless argocd-cm has a script under \
                 resource.customizations.health.argoproj.io_Application",
                id.name,
                words::some_of(&children),
            )));
        }
    }
    Ok(warnings)
}
