//! Why a workload is unhealthy: the Pods below it in the dump that do not run.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::PodProblem;
use super::built_in::{self, pod};
use crate::cluster::Dump;
use crate::object::{Object, ResourceId, Result};
use crate::source::Document;

/// One Pod for each reason, the first by name.
pub fn below(workload: &Document, dump: &Dump) -> Result<Vec<PodProblem>> {
    let mut by_reason = BTreeMap::<String, PodProblem>::new();
    for (pod, document) in pods_below(workload, dump) {
        // A Pod whose status cannot be read explains nothing.
        let Ok(Some(trouble)) = pod::trouble(&document.parse_parts(built_in::PARTS)?) else { continue };
        by_reason.entry(trouble.reason.clone()).and_modify(|first| first.others += 1).or_insert(PodProblem {
            pod,
            reason: trouble.reason,
            message: trouble.message,
            others: 0,
        });
    }
    Ok(by_reason.into_values().collect())
}

fn pods_below<'a>(workload: &'a Document, dump: &'a Dump) -> BTreeMap<ResourceId, &'a Document> {
    /// Enough for an operator's object, its Deployment, a ReplicaSet and a Pod. It also ends a cycle of owners.
    const GENERATIONS: usize = 4;
    let (mut pods, mut seen, mut owners) = (BTreeMap::new(), FxHashSet::default(), vec![workload]);
    for _ in 0..GENERATIONS {
        let children = owners.into_iter().flat_map(|owner| dump.owned_by(owner));
        let found: Vec<_>;
        (found, owners) = children.filter(|child| seen.insert(child.id())).partition(|child| child.is("", "Pod"));
        pods.extend(found.into_iter().map(|pod| (pod.id(), pod)));
    }
    pods
}
