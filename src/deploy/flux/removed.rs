//! Kustomizations and HelmReleases that the change under review removes.

use super::{HELM_RELEASE, KUSTOMIZATION, KUSTOMIZE_GROUP, has_switch};
use crate::cluster::Dumps;
use crate::deploy::removed::{keep_for_pruning, removed_units, resources_of};
use crate::deploy::{Definition, Deployer, Desired, Revisions, Unit};
use crate::object::{Code, Lookup};

pub fn note_removed_units(Revisions { base, head }: &mut Revisions, dumps: &Dumps) {
    // Behind a failed build, a unit that seems gone may only be unseen.
    let is_release = |unit: &Unit| unit.definition.as_ref().is_some_and(|it| it.id.kind == HELM_RELEASE);
    if head.units.iter().any(|unit| unit.manifests.is_err() && !unit.is_untouched && !is_release(unit)) {
        return;
    }
    removed_units(Deployer::Flux, base, head, dumps).iter().for_each(|unit| note_removed(unit, base, head));
}

/// Warns of `unit`, which only `base` has. If its deletion cascades, it stays in `head` with no manifests, so that all
/// that it deployed shows as a prune.
fn note_removed(unit: &Unit, base: &Desired, head: &mut Desired) {
    let Some(definition) = &unit.definition else { return };
    let resources = resources_of(unit);
    let fate = if !is_deleted(unit, base, head) {
        format!("nothing prunes it, so it stays in the cluster with its {resources}")
    } else if cascades(definition) {
        keep_for_pruning(unit, head);
        format!("deleting it deletes its {resources}")
    } else {
        format!("its {resources} would stay in the cluster")
    };
    head.warnings.push(Code::ApplicationRemoved.warn(format!("this change removes the {}; {fate}", definition.id)));
}

/// Whether its parent deletes its definition. One that has none is taken to be deleted.
fn is_deleted(unit: &Unit, base: &Desired, head: &Desired) -> bool {
    let parent = unit.parent.map(|parent| &base.units[parent]);
    let Some((parent, before)) = parent.and_then(|parent| Some((parent, parent.definition.as_ref()?))) else {
        return true;
    };
    let is_kept = unit.definition.iter().any(|it| has_switch(&*it.object, KUSTOMIZE_GROUP, "prune", "disabled"));
    let mut remaining = head.units.iter().filter(|it| !it.is_removed).filter_map(|it| it.definition.as_ref());
    !is_kept
        && match remaining.find(|now| now.id == before.id) {
            Some(now) => now.id.kind != KUSTOMIZATION || now.object["spec"]["prune"] == true,
            None => cascades(before) && is_deleted(parent, base, head),
        }
}

fn cascades(definition: &Definition) -> bool {
    let spec = &definition.object["spec"];
    spec["suspend"] != true
        && match spec.text(&["deletionPolicy"]) {
            "" | "MirrorPrune" => definition.id.kind != KUSTOMIZATION || spec["prune"] == true,
            policy => policy != "Orphan",
        }
}
