//! The objects that a unit waits for although it does not deploy them.

use crate::cluster::Presence;
use crate::deploy::PairedUnit;
use crate::health::{CheckSource, Checker, Health, Status};
use crate::object::{ResourceId, Result};

/// Each with its health in the dump.
pub fn awaited_outside(unit: &PairedUnit, checker: &Checker) -> Result<Vec<(ResourceId, Health)>> {
    let mut all = Vec::new();
    for (id, kstatus) in unit.policy.awaited().into_iter().filter(|_| unit.unknown.is_none()) {
        if unit.pairs.iter().any(|pair| pair.id == id && pair.git.is_some()) {
            continue;
        }
        let health = match (unit.cluster.lookup(&id), unit.cluster.dump) {
            (Presence::Present(live), Some(dump)) => checker.judge_by(&kstatus, live, dump)?.health,
            (Presence::Absent, _) => Some(Health::missing()),
            _ => Some(Health::new(Status::Unknown, "the dump does not cover it", CheckSource::Kstatus)),
        };
        all.extend(health.map(|health| (id, health)));
    }
    Ok(all)
}
