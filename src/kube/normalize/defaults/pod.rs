//! Defaults of Pods and of what is in a Pod template.

use serde_json::{Value, json};

use super::image::pull_policy;
use crate::kube::normalize::edit::{inherit, items_mut, remove_keys, set, set_default};
use crate::object::Lookup;

pub const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];

/// Annotations that once declared init containers.
const OBSOLETE_ANNOTATIONS: [&str; 4] = [
    "pod.alpha.kubernetes.io/init-container-statuses",
    "pod.alpha.kubernetes.io/init-containers",
    "pod.beta.kubernetes.io/init-container-statuses",
    "pod.beta.kubernetes.io/init-containers",
];

pub fn container(container: &mut Value) {
    set_default(container, &["imagePullPolicy"], pull_policy(container.text(&["image"])));
}

pub fn image_volume(source: &mut Value) {
    set_default(source, &["pullPolicy"], pull_policy(source.text(&["reference"])));
}

pub fn volume(volume: &mut Value) {
    if volume.entries(&[]).all(|(field, _)| field == "name") {
        set(volume, &["emptyDir"], json!({}));
    }
}

/// `serviceAccount` is an old name of `serviceAccountName`. The server fills both, and the new one wins.
pub fn service_account_alias(spec: &mut Value) {
    if let Some(name) = spec.at(&["serviceAccountName"]).or(spec.at(&["serviceAccount"])).cloned() {
        set(spec, &["serviceAccount"], name.clone());
        set(spec, &["serviceAccountName"], name);
    }
}

pub fn template(template: &mut Value) {
    if let Some(Value::Object(metadata)) = template.get_mut("metadata") {
        remove_keys(metadata, "annotations", |key| OBSOLETE_ANNOTATIONS.contains(&key));
    }
}

/// What only a Pod gets: adding these to templates would have restarted every workload on an upgrade.
pub fn pod(pod: &mut Value) {
    template(pod);
    set_default(pod, &["spec", "enableServiceLinks"], true);
    let Some(spec) = pod.get_mut("spec") else { return };
    if spec["terminationGracePeriodSeconds"].as_i64().is_some_and(i64::is_negative) {
        set(spec, &["terminationGracePeriodSeconds"], 1);
    }
    let on_host_network = spec["hostNetwork"] == true;
    for list in CONTAINER_LISTS {
        for container in items_mut(spec, &[list]) {
            inherit(container, &["resources", "requests"], &["resources", "limits"]);
            if on_host_network {
                items_mut(container, &["ports"]).iter_mut().for_each(publish_on_host);
            }
        }
    }
    request_pod_limits(spec);
}

fn publish_on_host(port: &mut Value) {
    if port.at(&["hostPort"]).is_none_or(|number| *number == 0) {
        set(port, &["hostPort"], port["containerPort"].clone());
    }
}

/// A Pod's own limit is also its request, for a resource that none of its containers asks for.
fn request_pod_limits(spec: &mut Value) {
    for resource in ["cpu", "memory"] {
        let request = ["resources", "requests", resource];
        let mut containers = CONTAINER_LISTS.iter().flat_map(|list| spec.items(&[list]));
        let unrequested = containers.all(|container| container.at(&request).is_none());
        if let Some(limit) = spec.at(&["resources", "limits", resource]).filter(|_| unrequested).cloned() {
            set_default(spec, &request, limit);
        }
    }
}
