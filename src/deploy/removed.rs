//! What every deployer does with a unit that the change under review removes.

use super::{Dependencies, Deployer, Desired, Unit, counterparts};
use crate::cluster::Dumps;
use crate::object::words;

/// The units of `deployer` that only `base` has.
pub(super) fn removed_units(deployer: Deployer, base: &Desired, head: &Desired, dumps: &Dumps) -> Vec<Unit> {
    let matched = counterparts(&base.units, &head.units, dumps).into_iter();
    let removed = matched.filter_map(|[old, new]| old.filter(|_| new.is_none()));
    removed.filter(|unit| unit.deployer == deployer).cloned().collect()
}

/// "3 resources", or "resources" where the render failed.
pub(super) fn resources_of(unit: &Unit) -> String {
    unit.manifests.as_ref().map_or("resources".to_owned(), |all| words::count(all.len(), "resource"))
}

/// Keeps `unit` in `head` with no manifests, so that all that it deployed shows as a prune.
pub(super) fn keep_for_pruning(unit: &Unit, head: &mut Desired) {
    head.destinations.push(unit.destination.clone());
    head.units.push(Unit {
        manifests: Ok(Vec::new()),
        dependencies: Dependencies::default(),
        parent: None,
        is_untouched: false,
        is_removed: true,
        ..unit.clone()
    });
}
