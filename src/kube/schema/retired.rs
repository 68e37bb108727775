//! API versions that Kubernetes no longer serves, and what replaced them.

use super::table;
use crate::object::{Release, split_api_version};

/// A version of some kinds that a release stopped serving.
#[derive(Debug)]
pub struct Retired {
    pub api_version: &'static str,
    kinds: &'static [&'static str],
    /// The first release without it, such as `1.22`.
    pub removed_in: &'static str,
    /// The `apiVersion` to use now. `None` where the kind itself is gone.
    pub successor: Option<&'static str>,
}

impl Retired {
    pub fn is_served_by(&self, release: Release) -> bool {
        self.removed_in.parse().is_ok_and(|removed_in: Release| release < removed_in)
    }

    /// Whether `kind` went on to its successor with nothing renamed or moved, and the same defaults.
    pub(super) fn has_same_fields(&self, kind: &str) -> bool {
        match kind {
            "HorizontalPodAutoscaler" => self.api_version == "autoscaling/v2beta2",
            "PriorityLevelConfiguration" => self.api_version == "flowcontrol.apiserver.k8s.io/v1beta3",
            _ if WORKLOADS.contains(&kind) => self.api_version == "apps/v1beta2",
            _ => !RESHAPED.contains(&kind) && !WEBHOOKS.contains(&kind),
        }
    }
}

const fn moved(
    api_version: &'static str,
    kinds: &'static [&'static str],
    removed_in: &'static str,
    successor: &'static str,
) -> Retired {
    Retired { api_version, kinds, removed_in, successor: Some(successor) }
}

const RESHAPED: &[&str] = &["CustomResourceDefinition", "EndpointSlice", "Ingress"];
const FLOW_CONTROL: &[&str] = &["FlowSchema", "PriorityLevelConfiguration"];
const POD_SECURITY_POLICY: &[&str] = &["PodSecurityPolicy"];
const RBAC: &[&str] = &["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"];
const WEBHOOKS: &[&str] = &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];
const WORKLOADS: &[&str] = &["ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"];
const STORAGE: &[&str] = &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"];

const POLICIES: &[&str] = &["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"];
const ADDRESSES: &[&str] = &["IPAddress", "ServiceCIDR"];
const DEVICES: &[&str] = &["DeviceClass", "ResourceClaim", "ResourceClaimTemplate", "ResourceSlice"];

/// The stable versions that came after 1.20, with the minor number of their first release.
const INTRODUCED: &[(&str, &[&str], u32)] = &[
    ("admissionregistration.k8s.io/v1", POLICIES, 30),
    ("autoscaling/v2", &["HorizontalPodAutoscaler"], 23),
    ("batch/v1", &["CronJob"], 21),
    ("discovery.k8s.io/v1", &["EndpointSlice"], 21),
    ("flowcontrol.apiserver.k8s.io/v1", FLOW_CONTROL, 29),
    ("networking.k8s.io/v1", ADDRESSES, 33),
    ("policy/v1", &["PodDisruptionBudget"], 21),
    ("resource.k8s.io/v1", DEVICES, 34),
    ("storage.k8s.io/v1", &["CSIStorageCapacity"], 24),
    ("storage.k8s.io/v1", &["VolumeAttributesClass"], 34),
];

const RETIRED: &[Retired] = &[
    moved("admissionregistration.k8s.io/v1beta1", POLICIES, "1.34", "admissionregistration.k8s.io/v1"),
    moved("networking.k8s.io/v1beta1", ADDRESSES, "1.37", "networking.k8s.io/v1"),
    moved("storage.k8s.io/v1beta1", &["VolumeAttributesClass"], "1.37", "storage.k8s.io/v1"),
    moved("admissionregistration.k8s.io/v1beta1", WEBHOOKS, "1.22", "admissionregistration.k8s.io/v1"),
    moved("apiextensions.k8s.io/v1beta1", &["CustomResourceDefinition"], "1.22", "apiextensions.k8s.io/v1"),
    moved("apiregistration.k8s.io/v1beta1", &["APIService"], "1.22", "apiregistration.k8s.io/v1"),
    moved("apps/v1beta1", WORKLOADS, "1.16", "apps/v1"),
    moved("apps/v1beta2", WORKLOADS, "1.16", "apps/v1"),
    moved("autoscaling/v2beta1", &["HorizontalPodAutoscaler"], "1.25", "autoscaling/v2"),
    moved("autoscaling/v2beta2", &["HorizontalPodAutoscaler"], "1.26", "autoscaling/v2"),
    moved("batch/v1beta1", &["CronJob"], "1.25", "batch/v1"),
    moved("certificates.k8s.io/v1beta1", &["CertificateSigningRequest"], "1.22", "certificates.k8s.io/v1"),
    moved("coordination.k8s.io/v1beta1", &["Lease"], "1.22", "coordination.k8s.io/v1"),
    moved("discovery.k8s.io/v1beta1", &["EndpointSlice"], "1.25", "discovery.k8s.io/v1"),
    moved("events.k8s.io/v1beta1", &["Event"], "1.25", "events.k8s.io/v1"),
    moved("extensions/v1beta1", &["DaemonSet", "Deployment", "ReplicaSet"], "1.16", "apps/v1"),
    moved("extensions/v1beta1", &["Ingress"], "1.22", "networking.k8s.io/v1"),
    moved("extensions/v1beta1", &["NetworkPolicy"], "1.16", "networking.k8s.io/v1"),
    moved("flowcontrol.apiserver.k8s.io/v1beta1", FLOW_CONTROL, "1.26", "flowcontrol.apiserver.k8s.io/v1"),
    moved("flowcontrol.apiserver.k8s.io/v1beta2", FLOW_CONTROL, "1.29", "flowcontrol.apiserver.k8s.io/v1"),
    moved("flowcontrol.apiserver.k8s.io/v1beta3", FLOW_CONTROL, "1.32", "flowcontrol.apiserver.k8s.io/v1"),
    moved("networking.k8s.io/v1beta1", &["Ingress", "IngressClass"], "1.22", "networking.k8s.io/v1"),
    moved("node.k8s.io/v1beta1", &["RuntimeClass"], "1.25", "node.k8s.io/v1"),
    moved("policy/v1beta1", &["PodDisruptionBudget"], "1.25", "policy/v1"),
    moved("rbac.authorization.k8s.io/v1beta1", RBAC, "1.22", "rbac.authorization.k8s.io/v1"),
    moved("scheduling.k8s.io/v1beta1", &["PriorityClass"], "1.22", "scheduling.k8s.io/v1"),
    moved("storage.k8s.io/v1beta1", STORAGE, "1.22", "storage.k8s.io/v1"),
    moved("storage.k8s.io/v1beta1", &["CSIStorageCapacity"], "1.27", "storage.k8s.io/v1"),
    Retired { api_version: "extensions/v1beta1", kinds: POD_SECURITY_POLICY, removed_in: "1.16", successor: None },
    Retired { api_version: "policy/v1beta1", kinds: POD_SECURITY_POLICY, removed_in: "1.25", successor: None },
];

/// How this version of `kind` was retired, if it was.
pub fn retired(api_version: &str, kind: &str) -> Option<&'static Retired> {
    RETIRED.iter().find(|entry| entry.api_version == api_version && entry.kinds.contains(&kind))
}

/// The first release with this version of `kind`, where that is a recent one.
pub fn introduced(api_version: &str, kind: &str) -> Option<Release> {
    INTRODUCED.iter().find(|(own, kinds, _)| *own == api_version && kinds.contains(&kind)).map(|it| Release(1, it.2))
}

/// The scope of a kind that `group` once served.
pub(super) fn is_namespaced(group: &str, kind: &str) -> Option<bool> {
    let in_group = |entry: &&Retired| split_api_version(entry.api_version).0 == group;
    let entry = RETIRED.iter().filter(in_group).find(|entry| entry.kinds.contains(&kind))?;
    let successor = entry.successor.map(|version| split_api_version(version).0);
    // The one kind without a successor was cluster-scoped.
    Some(successor.and_then(|group| table::versions(group, kind).first()).is_some_and(|now| now.namespaced))
}
