//! Takes what the syncs would write and delete through admission, and adds the rulings to the verdicts.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::assessment::shared_warning;
use super::opaque::take_live_values;
use super::plan::sync_order;
use super::{Assessment, Judged, JudgedUnit, worst};
use crate::cluster::admission::{self, Change, Ruling, Rulings};
use crate::deploy::{ImplicitWrite, Pair};
use crate::kube::apply::{Mode, RejectedBy};
use crate::object::{Action, Code, LAST_APPLIED, Limits, Object, Origin, Result, SyncStatus, Warning};
use crate::report::{Differences, Verdict};

/// The indexes of a unit and of a resource in it. What the deployer writes by itself is no resource.
type Place = (usize, Option<usize>);

/// Only the resources that are `selected` get warnings.
pub fn admit(assessment: &mut Assessment, limits: &Limits, selected: impl Fn(&Pair) -> bool) -> Result<()> {
    let mut clusters: Vec<Vec<usize>> = Vec::new();
    let mut known = FxHashMap::default();
    for (index, unit) in assessment.units.iter().enumerate().filter(|(_, unit)| unit.resources.iter().any(is_change)) {
        let place = *known.entry(Arc::as_ptr(&unit.paired.cluster)).or_insert(clusters.len());
        clusters.resize_with(known.len(), Vec::new);
        clusters[place].push(index);
    }
    let mut raised = BTreeMap::<_, Vec<&Pair>>::new();
    for units in clusters {
        let (places, rulings) = rule(&assessment.units, &units, limits)?;
        record(assessment, &places, rulings, &mut raised);
    }
    raised.values_mut().for_each(|pairs| pairs.retain(|pair| selected(pair)));
    assessment.warnings.extend(raised.into_iter().filter(|(_, pairs)| !pairs.is_empty()).map(shared_warning));
    Ok(())
}

/// What admission needs to know of a write, which is all that outlasts its trees.
pub fn stored(pair: &Pair, verdict: &Verdict, differences: &Differences) -> Option<Box<str>> {
    let is_written =
        matches!(verdict.action, Action::Create | Action::Update | Action::Hook) && !pair.policy.is_recorded;
    let predicted = differences.objects.as_ref().filter(|_| is_written)?.predicted.as_ref()?;
    serde_json::to_string(predicted).ok().map(String::into_boxed_str)
}

fn is_change(resource: &Judged) -> bool {
    resource.comparison.refusal().is_none() && (resource.stored.is_some() || resource.comparison.deletes())
}

/// `indexes` are the units of one cluster.
fn rule(units: &[JudgedUnit], indexes: &[usize], limits: &Limits) -> Result<(Vec<Place>, Rulings)> {
    let implicit = |&index: &usize| (index, units[index].paired.policy.implicit_write(&units[index].paired.pairs));
    let implicit: FxHashMap<_, _> = indexes.iter().map(implicit).collect();
    let unplaced = Origin::file("the deployer");
    let of_unit = |&index: &usize| -> Result<Vec<_>> {
        let unit = &units[index];
        let origin = unit.paired.unit.definition.as_ref().map_or(&unplaced, |definition| &definition.origin);
        let first = implicit[&index].as_ref().and_then(|write| implicit_change(unit, index, write, origin));
        let changed: Vec<_> = order(unit)?.into_iter().filter(|place| is_change(&unit.resources[*place])).collect();
        let others = changed
            .into_par_iter()
            .map(|place| Ok(((index, Some(place)), change(unit, index, &unit.resources[place])?)));
        first.map(|first| Ok(((index, None), first))).into_iter().chain(others.collect::<Vec<_>>()).collect()
    };
    let all = indexes.par_iter().map(of_unit).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>>>()?;
    let (places, changes): (Vec<_>, Vec<_>) = all.into_iter().flatten().unzip();
    Ok((places, admission::admit(&units[indexes[0]].paired.cluster, &changes, limits)?))
}

/// The indexes of a unit's resources, in the order in which they are written.
fn order(unit: &JudgedUnit) -> Result<Vec<usize>> {
    if !unit.paired.policy.writes_in_given_order() {
        return sync_order(unit);
    }
    let given: FxHashMap<_, _> = unit.paired.unit.known_manifests().iter().map(std::ptr::from_ref).zip(0..).collect();
    let place =
        |pair: &Pair| pair.git.and_then(|git| given.get(&std::ptr::from_ref(git)).copied()).unwrap_or(usize::MAX);
    let mut order: Vec<_> = (0..unit.resources.len()).collect();
    order.sort_by_cached_key(|index| place(unit.resources[*index].pair));
    Ok(order)
}

fn change<'c>(unit: &JudgedUnit, sync: usize, resource: &'c Judged) -> Result<Change<'c>> {
    let Judged { pair, comparison, stored, .. } = resource;
    let (document, policy) = (pair.document(), &pair.policy);
    let is_client_side = match policy.apply.mode {
        Mode::Auto => pair.live.is_none_or(|live| live.annotation(LAST_APPLIED).is_some()),
        mode => mode == Mode::Client,
    };
    let opaque = match (pair.git, comparison.action) {
        (Some(git), Action::Create | Action::Hook) => {
            take_live_values(&mut git.parse()?, None, unit.paired.cluster.type_of(git))
        }
        _ => comparison.not_compared.clone(),
    };
    Ok(Change {
        id: &pair.id,
        sync,
        origin: document.origin(),
        live: pair.live,
        stored: stored.as_deref(),
        api_version: document.api_version(),
        opaque,
        keeps_last_applied: is_client_side && !policy.replace,
        is_recreated: pair.live.is_some() && (comparison.recreate || policy.is_deleted_first),
        is_forced: policy.force,
    })
}

fn implicit_change<'c>(
    unit: &'c JudgedUnit,
    sync: usize,
    write: &'c ImplicitWrite,
    origin: &'c Origin,
) -> Option<Change<'c>> {
    Some(Change {
        id: &write.id,
        sync,
        origin,
        live: unit.paired.cluster.live(&write.id),
        stored: Some(write.stored.as_deref()?),
        api_version: "v1",
        opaque: Vec::new(),
        keeps_last_applied: false,
        is_recreated: false,
        is_forced: false,
    })
}

fn record<'a>(
    assessment: &mut Assessment<'a>,
    places: &[Place],
    Rulings { each, side_effects, not_covered }: Rulings,
    raised: &mut BTreeMap<Warning, Vec<&'a Pair<'a>>>,
) {
    let Assessment { units, warnings } = assessment;
    // With `--base`, what the change under review neither writes nor causes is no news.
    let is_touched = |&(unit, place): &Place| {
        place.map_or(units[unit].touched, |it| units[unit].resources[it].comparison.touched) != Some(false)
    };
    let touched: Vec<_> = places.iter().map(is_touched).collect();
    warnings.extend(side_effects.into_iter().filter(|(cause, _)| touched[*cause]).map(|(_, warning)| warning));

    // Whatever comes last is refused by a quota, so a touched change that competes for the same room is a cause too.
    let mut competing = FxHashSet::default();
    for ((&(unit, place), ruling), _) in places.iter().zip(&each).zip(&touched).filter(|(_, touched)| **touched) {
        let Some(id) = place.map(|place| &units[unit].resources[place].pair.id) else { continue };
        competing.insert((id.namespace.as_str(), id.kind.as_str()));
        competing.extend(ruling.has_pods_under_quota().then_some((id.namespace.as_str(), "Pod")));
    }
    for (index, (&(unit, place), ruling)) in places.iter().zip(each).enumerate() {
        let (unit, Ruling { rejected, pods_rejected, recreates, mut notes, .. }) = (&mut units[unit], ruling);
        unit.not_checked.append(&mut notes.unchecked);
        let Some(resource) = place.map(|place| &mut unit.resources[place]) else {
            let refused = |it: admission::Refusal| {
                format!("the Namespace that the sync creates would be refused: {}", it.rejection.message)
            };
            warnings.extend(rejected.map(|refusal| Code::WouldBeRefused.warn(refused(refusal))));
            continue;
        };
        notes.warnings.sort();
        notes.warnings.dedup();
        for warning in notes.warnings.into_iter().filter(|_| touched[index]) {
            raised.entry(warning).or_default().push(resource.pair);
        }
        resource.stored = None;
        let verdict = resource.comparison.verdict_mut();
        let id = &resource.pair.id;
        let is_caused = |(refusal, kind): (&Option<admission::Refusal>, &str)| {
            refusal.as_ref().is_some_and(|refusal| {
                refusal.causes.iter().any(|cause| touched[*cause])
                    || (refusal.rejection.by == RejectedBy::Quota && competing.contains(&(id.namespace.as_str(), kind)))
            })
        };
        if [(&rejected, id.kind.as_str()), (&pods_rejected, "Pod")].into_iter().any(is_caused) {
            verdict.touched = verdict.touched.map(|_| true);
            unit.touched = unit.touched.map(|_| true);
        }
        verdict.recreate |= recreates;
        rejected.into_iter().for_each(|refusal| verdict.reject(refusal.rejection));
        verdict.pods_rejected = pods_rejected.map(|refusal| refusal.rejection);
        if let Some(why) = notes.unknown.filter(|_| !verdict.is_refused()) {
            (verdict.sync, verdict.message) = (Some(SyncStatus::Unknown), Some(why));
        }
    }
    for (sync, kinds) in places.chunk_by(|a, b| a.0 == b.0).zip(not_covered) {
        let unit = &mut units[sync[0].0];
        unit.sync = unit.sync.max(worst(&unit.resources));
        unit.not_checked.sort();
        unit.not_checked.dedup();
        unit.not_checked
            .extend(kinds.first().map(|_| format!("kinds that the dump does not cover: {}", kinds.join(", "))));
    }
}
