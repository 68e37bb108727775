//! Applications that the change under review removes.

use super::application::RESOURCES_FINALIZER;
use crate::cluster::Dumps;
use crate::deploy::{Definition, Deployer, Revisions, Unit, counterparts};
use crate::object::{Code, Lookup, words};

/// Warns of each removed Application. One whose deletion cascades stays in the head with no manifests,
/// so that all that it tracks shows as a prune.
pub fn note_removed_applications(Revisions { base, head }: &mut Revisions, dumps: &Dumps) {
    // Behind a failed render, an Application that seems gone may only be unseen.
    if head.units.iter().any(|unit| unit.manifests.is_err() && !unit.is_untouched) {
        return;
    }
    let matched = counterparts(&base.units, &head.units, dumps);
    let removed: Vec<Unit> =
        matched.into_iter().filter_map(|[old, new]| old.filter(|_| new.is_none()).cloned()).collect();
    for unit in removed.iter().filter(|unit| unit.deployer == Deployer::ArgoCd) {
        let Some(definition) = unit.definition.as_ref().filter(|it| !it.is_failed_set) else { continue };
        let resources =
            unit.manifests.as_ref().map_or("resources".to_owned(), |all| words::count(all.len(), "resource"));
        let fate = if cascades(definition) {
            head.destinations.push(unit.destination.clone());
            head.units.push(Unit {
                manifests: Ok(Vec::new()),
                parent: None,
                is_untouched: false,
                is_removed: true,
                ..unit.clone()
            });
            format!("deleting it deletes its {resources}")
        } else {
            format!("it has no {RESOURCES_FINALIZER} in Git, so its {resources} would stay in the cluster")
        };
        let message = format!("this change removes the Application {}; {fate}", definition.id.name);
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
