//! Metadata that the server, its controllers and deploy tools keep for themselves.

use serde_json::Value;

use super::convert::autoscaler;
use super::edit::remove_keys;
use crate::object::{LAST_APPLIED, Lookup};

const SERVER_FIELDS: [&str; 6] =
    ["creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid"];

/// Annotations that no manifest can set: the first is rewritten by every apply, the rest are fields in disguise.
const SERVER_ANNOTATIONS: [&str; 4] =
    [LAST_APPLIED, "deprecated.daemonset.template.generation", autoscaler::CONDITIONS, autoscaler::CURRENT_METRICS];

/// Keys of labels and annotations. One that ends in `/` or `-` stands for all that begin with it.
const BOOKKEEPING: &[&str] = &[
    "argocd.argoproj.io/installation-id",
    "argocd.argoproj.io/tracking-id",
    "batch.kubernetes.io/controller-uid",
    "batch.kubernetes.io/cronjob-scheduled-timestamp",
    "batch.kubernetes.io/job-",
    "control-plane.alpha.kubernetes.io/leader",
    "controller-revision-hash",
    "controller-uid",
    "deployment.kubernetes.io/",
    "endpoints.kubernetes.io/",
    "job-name",
    "kubectl.kubernetes.io/restartedAt",
    "kubernetes.io/legacy-token-",
    "kubernetes.io/metadata.name",
    "kubernetes.io/service-account.uid",
    "meta.helm.sh/",
    "pod-template-generation",
    "pod-template-hash",
    "pv.kubernetes.io/",
    "volume.beta.kubernetes.io/storage-provisioner",
    "volume.kubernetes.io/selected-node",
    "volume.kubernetes.io/storage-",
];

/// Whether a label or annotation with this key is written by a program for its own use.
pub fn is_bookkeeping(key: &str) -> bool {
    let matches = |known: &&str| if known.ends_with(['/', '-']) { key.starts_with(known) } else { key == *known };
    SERVER_ANNOTATIONS.contains(&key) || BOOKKEEPING.iter().any(matches)
}

/// Removes what the server keeps about an object for itself. `status` stays.
pub fn strip_server_fields(object: &mut Value) {
    let Some(Value::Object(metadata)) = object.at_mut(&["metadata"]) else { return };
    for field in SERVER_FIELDS {
        metadata.remove(field);
    }
    remove_keys(metadata, "annotations", |key| SERVER_ANNOTATIONS.contains(&key));
}
