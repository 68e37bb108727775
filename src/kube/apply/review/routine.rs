//! Fields that are in a live object and not in Git in the ordinary course of things.

use serde_json::Value;

use crate::kube::apply::Request;
use crate::kube::apply::trail::Trail;
use crate::kube::normalize::is_bookkeeping;
use crate::kube::schema::Type;
use crate::object::{Lookup, Object};

/// Labels that deploy tools add. Manifests have them too, so they are not mere bookkeeping.
const TRACKING_LABELS: &[&str] =
    &["app.kubernetes.io/instance", "app.kubernetes.io/managed-by", "argocd.argoproj.io/instance"];

/// Whether a field that the map at `trail` lacks in `git` is no edit, whoever wrote it.
pub fn is_never_an_edit(parent: &Type, key: &str, git: &Value, trail: &Trail) -> bool {
    match trail {
        Trail::Field(_, "labels") => is_bookkeeping(key) || TRACKING_LABELS.contains(&key),
        Trail::Field(_, "annotations") => is_bookkeeping(key),
        _ if parent.name != "core/v1/PodSpec" => false,
        // The server keeps both spellings equal, so one speaks for the other.
        _ => key == "serviceAccount" || (key == "serviceAccountName" && git.get("serviceAccount").is_some()),
    }
}

/// Whether the server or a controller usually sets this field. Only `managedFields` can show that a person did.
pub fn is_routine(parent: &Type, field: &str, value: &Value, request: &Request) -> bool {
    match (parent.name, field) {
        // Allocations.
        ("core/v1/ServiceSpec", "clusterIP" | "clusterIPs" | "healthCheckNodePort" | "ipFamilies" | "ipFamilyPolicy")
        | ("core/v1/ServicePort", "nodePort")
        | ("batch/v1/JobSpec", "selector")
        // Admission plugins and the scheduler.
        | ("core/v1/Pod" | "core/v1/Namespace" | "core/v1/Node", "spec")
        | ("networking/v1/IngressSpec", "ingressClassName")
        | ("core/v1/PersistentVolumeClaimSpec", "storageClassName" | "volumeName")
        // Controllers.
        | ("core/v1/PersistentVolumeSpec", "claimRef")
        | ("core/v1/ServiceAccount", "secrets")
        | ("core/v1/Endpoints", "subsets")
        | ("coordination/v1/Lease", "spec")
        | ("meta/v1/ObjectMeta", "deletionGracePeriodSeconds" | "deletionTimestamp" | "finalizers" | "generateName" | "ownerReferences")
        | (_, "caBundle")
        // Defaults that stay when the field that they came from changes.
        | ("core/v1/Container", "imagePullPolicy")
        | ("networking/v1/NetworkPolicySpec", "policyTypes") => true,
        ("apps/v1/StatefulSetUpdateStrategy", "rollingUpdate") => value["partition"] == 0,
        ("core/v1/ServiceAccount", "imagePullSecrets") => is_generated_pull_secret(value),
        ("core/v1/Secret", "data") => is_placeholder_secret(request.git),
        ("rbac/v1/ClusterRole", "rules") => is_aggregated(request.git),
        (_, "replicas") => request.autoscaled,
        (_, "operation") => request.git.is("argoproj.io", "Application"),
        _ => false,
    }
}

pub fn is_aggregated(role: &Value) -> bool {
    role.is("rbac.authorization.k8s.io", "ClusterRole") && role.at(&["aggregationRule"]).is_some()
}

/// OpenShift gives one to every service account.
fn is_generated_pull_secret(references: &Value) -> bool {
    references.items(&[]).iter().all(|reference| reference.text(&["name"]).contains("-dockercfg-"))
}

/// A Secret that Git gives no value is there for a program to fill.
fn is_placeholder_secret(secret: &Value) -> bool {
    secret.entries(&["data"]).chain(secret.entries(&["stringData"])).next().is_none()
}
