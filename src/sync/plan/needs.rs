//! What a workload's Pods cannot start without.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::object::{Lookup, ResourceId};

/// A reference in some part of a Pod: the kind that it names, the way to it, and its field that holds the name.
type Reference = (&'static str, &'static [&'static str], &'static str);

const IN_POD: [Reference; 1] = [("ServiceAccount", &[], "serviceAccountName")];
const IN_VOLUME: [Reference; 3] = [
    ("ConfigMap", &["configMap"], "name"),
    ("Secret", &["secret"], "secretName"),
    ("PersistentVolumeClaim", &["persistentVolumeClaim"], "claimName"),
];
const IN_PROJECTION: [Reference; 2] = [("ConfigMap", &["configMap"], "name"), ("Secret", &["secret"], "name")];
const IN_ENV: [Reference; 2] =
    [("ConfigMap", &["valueFrom", "configMapKeyRef"], "name"), ("Secret", &["valueFrom", "secretKeyRef"], "name")];
const IN_ENV_FROM: [Reference; 2] = [("ConfigMap", &["configMapRef"], "name"), ("Secret", &["secretRef"], "name")];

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
    let mut needed = BTreeSet::new();
    if workload.at(&["spec", "replicas"]).is_some_and(|replicas| replicas == 0) {
        return needed;
    }
    let pod = workload.at(&["spec", "template", "spec"]).unwrap_or(&workload["spec"]);
    let mut collect = |parts: &[Value], references: &[Reference]| {
        for (part, (kind, way, field)) in parts.iter().flat_map(|part| references.iter().map(move |r| (part, r))) {
            let required = part.at(way).filter(|reference| reference["optional"] != true);
            let name = required.map(|reference| reference.text(&[field])).filter(|name| !name.is_empty());
            needed.extend(name.map(|name| ResourceId::new("", kind, namespace, name)));
        }
    };
    collect(std::slice::from_ref(pod), &IN_POD);
    collect(pod.items(&["volumes"]), &IN_VOLUME);
    for volume in pod.items(&["volumes"]) {
        collect(volume.items(&["projected", "sources"]), &IN_PROJECTION);
    }
    for container in [pod.items(&["initContainers"]), pod.items(&["containers"])].into_iter().flatten() {
        collect(container.items(&["env"]), &IN_ENV);
        collect(container.items(&["envFrom"]), &IN_ENV_FROM);
    }
    // Every namespace gets these two from Kubernetes itself.
    needed.remove(&ResourceId::new("", "ServiceAccount", namespace, "default"));
    needed.remove(&ResourceId::new("", "ConfigMap", namespace, "kube-root-ca.crt"));
    needed
}
