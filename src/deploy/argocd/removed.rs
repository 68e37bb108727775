//! Applications that the change under review removes.

use super::application::RESOURCES_FINALIZER;
use crate::cluster::Dumps;
use crate::deploy::removed::{keep_for_pruning, removed_units, resources_of};
use crate::deploy::{Definition, Deployer, Revisions};
use crate::object::{Code, Lookup};

/// Warns of each removed Application. One whose deletion cascades stays in the head with no manifests,
/// so that all that it tracks shows as a prune.
pub fn note_removed_applications(Revisions { base, head }: &mut Revisions, dumps: &Dumps) {
    // Behind a failed render, an Application that seems gone may only be unseen.
    if head.units.iter().any(|unit| unit.manifests.is_err() && !unit.is_untouched) {
        return;
    }
    for unit in &removed_units(Deployer::ArgoCd, base, head, dumps) {
        let Some(definition) = unit.definition.as_ref().filter(|it| !it.is_failed_set) else { continue };
        let resources = resources_of(unit);
        let consequence = if cascades(definition) {
            keep_for_pruning(unit, head);
            format!("deleting it deletes its {resources}")
        } else {
            format!("it has no {RESOURCES_FINALIZER} in Git, so its {resources} would stay in the cluster")
        };
        let message = format!("this change removes the Application {}; {consequence}", definition.id.name);
        head.warnings.push(Code::ApplicationRemoved.warn(message));
    }
}

fn cascades(application: &Definition) -> bool {
    let finalizers = application.object.items(&["metadata", "finalizers"]);
    finalizers
        .iter()
        .filter_map(|finalizer| finalizer.as_str())
        .any(|finalizer| finalizer.starts_with(RESOURCES_FINALIZER))
}
