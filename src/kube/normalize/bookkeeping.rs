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
    "applyset.kubernetes.io/part-of",
    "argo-rollouts.argoproj.io/managed-by-rollouts",
    "argocd.argoproj.io/hydrate",
    "argocd.argoproj.io/installation-id",
    "argocd.argoproj.io/refresh",
    "argocd.argoproj.io/tracking-id",
    "batch.kubernetes.io/controller-uid",
    "batch.kubernetes.io/cronjob-scheduled-timestamp",
    "batch.kubernetes.io/job-",
    "cattle.io/status",
    "cattle.io/timestamp",
    "cloud.google.com/neg-status",
    "control-plane.alpha.kubernetes.io/leader",
    "controller-revision-hash",
    "controller-uid",
    "crossplane.io/external-create-",
    "deployment.kubernetes.io/",
    "endpoints.kubernetes.io/",
    "field.cattle.io/publicEndpoints",
    "helm.toolkit.fluxcd.io/name",
    "helm.toolkit.fluxcd.io/namespace",
    "ingress.kubernetes.io/backends",
    "ingress.kubernetes.io/forwarding-rule",
    "ingress.kubernetes.io/target-proxy",
    "ingress.kubernetes.io/url-map",
    "job-name",
    "kapp.k14s.io/identity",
    "kapp.k14s.io/original",
    "kapp.k14s.io/original-diff-md5",
    "kargo.akuity.io/refresh",
    "kubectl.kubernetes.io/restartedAt",
    "kubernetes.io/change-cause",
    "kubernetes.io/legacy-token-",
    "kubernetes.io/metadata.name",
    "kubernetes.io/service-account.uid",
    "kustomize.toolkit.fluxcd.io/name",
    "kustomize.toolkit.fluxcd.io/namespace",
    "lifecycle.cattle.io/",
    "meta.helm.sh/",
    "metallb.io/ip-allocated-from-pool",
    "metallb.universe.tf/ip-allocated-from-pool",
    "notified.notifications.argoproj.io",
    "objectset.rio.cattle.io/",
    "openshift.io/internal-registry-pull-secret-ref",
    "openshift.io/sa.scc.mcs",
    "openshift.io/sa.scc.supplemental-groups",
    "openshift.io/sa.scc.uid-range",
    "pod-template-generation",
    "pod-template-hash",
    "policies.kyverno.io/last-applied-patches",
    "pv.kubernetes.io/",
    "reconcile.fluxcd.io/",
    "reloader.stakater.com/last-reloaded-from",
    "rollout.argoproj.io/revision",
    "rollout.argoproj.io/workload-generation",
    "rollouts-pod-template-hash",
    "scaledobject.keda.sh/name",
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
