//! What a workload's Pods cannot start without.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::cluster::admission::needed_by_pods;
use crate::object::ResourceId;

/// Whether applying this kind starts Pods at once. A CronJob does not.
pub fn starts_pods(id: &ResourceId) -> bool {
    matches!(
        (id.group.as_str(), id.kind.as_str()),
        ("", "Pod")
            | ("apps", "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet")
            | ("batch", "Job")
            | ("argoproj.io", "Rollout")
    )
}

/// The objects that the Pods of `workload` require, which leaves out those marked `optional`.
pub fn needs(workload: &Value, namespace: &str) -> BTreeSet<ResourceId> {
    needed_by_pods(workload, namespace).into_iter().map(|need| need.id).collect()
}
