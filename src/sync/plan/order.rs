//! The order of a sync: phase, wave, kind, name.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::task::{Task, Work};
use crate::object::{GroupKind, Lookup, Result};
use crate::report::Phase;
use crate::report::plan::Slot;

/// Kinds that are not listed come last.
const KIND_ORDER: [&str; 30] = [
    "Namespace",
    "NetworkPolicy",
    "ResourceQuota",
    "LimitRange",
    "PodSecurityPolicy",
    "PodDisruptionBudget",
    "ServiceAccount",
    "Secret",
    "ConfigMap",
    "StorageClass",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "CustomResourceDefinition",
    "ClusterRole",
    "ClusterRoleBinding",
    "Role",
    "RoleBinding",
    "Service",
    "DaemonSet",
    "Pod",
    "ReplicationController",
    "ReplicaSet",
    "Deployment",
    "HorizontalPodAutoscaler",
    "StatefulSet",
    "Job",
    "CronJob",
    "IngressClass",
    "Ingress",
    "APIService",
];

/// A task at its place in the sync.
pub struct Placed<'a> {
    pub task: &'a Task<'a>,
    pub slot: Slot,
    /// Why it is not in the wave that its annotations name.
    pub moved: Option<String>,
}

pub fn place<'a>(tasks: &'a [Task<'a>]) -> Result<Vec<Placed<'a>>> {
    let mut placed: Vec<_> = tasks.iter().flat_map(as_annotated).collect();
    mirror_prunes(&mut placed);
    delay_last_prunes(&mut placed);
    placed.sort_by_cached_key(|Placed { task, slot, .. }| {
        let kind = KIND_ORDER.iter().position(|kind| *kind == task.id.kind).unwrap_or(KIND_ORDER.len());
        let rank = (if task.policy.is_ordered_by_name { name_of(task) } else { "" }, kind);
        (*slot, task.is_prune() && task.policy.prune_after_writes, !task.is_prune(), rank, name_of(task))
    });
    let placed = advance(placed, defined_namespace, |task| task.id.namespace.as_str())?;
    let mut placed = advance(placed, defined_kind, |task| task.id.group_kind())?;
    let is_skipped = |task: &Task| task.policy.only_if_out_of_sync && matches!(task.work, Work::Unchanged);
    placed.retain(|Placed { task, .. }| !is_skipped(task) || task.refusal().is_some());
    Ok(placed)
}

fn name_of<'a>(task: &'a Task<'a>) -> &'a str {
    task.document.filter(|_| task.id.name.is_empty()).map_or(&task.id.name, |manifest| manifest.generate_name())
}

fn as_annotated<'a>(task: &'a Task<'a>) -> impl Iterator<Item = Placed<'a>> {
    let phases: &[Phase] = match (task.work, task.document) {
        (Work::Hook(hook), _) => &hook.phases,
        (_, None) => &[Phase::PreSync],
        _ => &[Phase::Sync],
    };
    let wave = task.policy.wave;
    // These two run when the Application is deleted, not when it is synced.
    let phases = phases.iter().filter(|phase| !matches!(phase, Phase::PreDelete | Phase::PostDelete));
    phases.map(move |&phase| Placed { task, slot: Slot { phase, wave }, moved: None })
}

/// What was created last is deleted first: of the waves 0, 2 and 5, the prunes of 0 and 5 swap.
fn mirror_prunes(placed: &mut [Placed<'_>]) {
    let waves: BTreeSet<_> = placed.iter().filter(|each| each.task.is_prune()).map(|each| each.slot.wave).collect();
    let mirrored: FxHashMap<_, _> = waves.iter().zip(waves.iter().rev()).collect();
    for prune in placed.iter_mut().filter(|each| each.task.is_prune()) {
        let (own, mirror) = (prune.slot.wave, *mirrored[&prune.slot.wave]);
        if mirror != own {
            prune.slot.wave = mirror;
            prune.moved = Some(format!("from wave {own}: prunes run in reverse wave order"));
        }
    }
}

fn delay_last_prunes(placed: &mut [Placed<'_>]) {
    let last = placed.iter().filter(|each| each.slot.phase == Phase::Sync).map(|each| each.slot.wave).fold(0, i64::max);
    for prune in placed.iter_mut().filter(|each| each.task.is_prune() && each.task.policy.prune_last) {
        prune.slot.wave = last.saturating_add(1);
        prune.moved = Some("PruneLast=true".to_owned());
    }
}

/// Moves each task that `defines` something to just before the first task that `uses` it.
fn advance<'a, Key: Eq + Hash>(
    mut placed: Vec<Placed<'a>>,
    defines: impl Fn(&'a Task<'a>) -> Result<Option<Key>>,
    uses: impl Fn(&'a Task<'a>) -> Key,
) -> Result<Vec<Placed<'a>>> {
    let mut first_user: FxHashMap<Key, usize> = FxHashMap::default();
    let mut ranks: Vec<_> = (0..placed.len()).map(|index| (index, true)).collect();
    for index in 0..placed.len() {
        let task = placed[index].task;
        if task.is_prune() {
            continue;
        }
        let Some(defined) = defines(task)? else {
            first_user.entry(uses(task)).or_insert(index);
            continue;
        };
        if let Some(&user) = first_user.get(&defined) {
            ranks[index] = (user, false);
            if placed[index].slot != placed[user].slot {
                placed[index].moved = Some(format!("moved ahead for {}", placed[user].task.title));
                placed[index].slot = placed[user].slot;
            }
        }
    }
    let mut ranked: Vec<_> = ranks.into_iter().zip(placed).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().map(|(_, placed)| placed).collect())
}

fn defined_namespace<'a>(task: &'a Task<'a>) -> Result<Option<&'a str>> {
    Ok(Some(task.id.name.as_str()).filter(|name| task.id.is("", "Namespace") && !name.is_empty()))
}

fn defined_kind(task: &Task<'_>) -> Result<Option<GroupKind>> {
    let crd = task.document.filter(|_| task.id.is_crd()).map(|manifest| manifest.parse()).transpose()?;
    Ok(crd.map(|crd| GroupKind::new(crd.text(&["spec", "group"]), crd.text(&["spec", "names", "kind"]))))
}
