//! The defaults that depend on other fields, by type. The fixed ones are in the schema's table.
//!
//! A rule runs on a struct whose own nulls and empties are gone, and whose fields have not been walked yet.

mod cluster;
mod image;
mod network;
mod pod;
pub mod retired;
mod storage;
mod workload;

pub use pod::CONTAINER_LISTS;
use serde_json::Value;

use super::convert::autoscaler::drop_v1_annotations;

pub struct Rule {
    pub apply: fn(&mut Value),
    fills: &'static [&'static str],
}

impl Rule {
    /// The places that a short manifest may leave to this rule. The third key may have dots of its own.
    pub fn fills(&self) -> impl Iterator<Item = Vec<&'static str>> {
        self.fills.iter().map(|path| path.splitn(3, '.').collect())
    }
}

pub fn rule(type_name: &str) -> Option<Rule> {
    let (apply, fills): (fn(&mut Value), &[&str]) = match type_name {
        "apiextensions/v1/CustomResourceConversion" => (cluster::crd_conversion, &[]),
        "apiextensions/v1/CustomResourceDefinitionNames" => (cluster::crd_names, &["listKind", "singular"]),
        "apiextensions/v1/CustomResourceDefinitionSpec" => (cluster::crd_spec, &["conversion"]),
        "apiextensions/v1/JSONSchemaProps" => (cluster::nested_schemas, &[]),
        "apps/v1/DaemonSetUpdateStrategy" | "apps/v1/DeploymentStrategy" => (workload::strategy, &["rollingUpdate"]),
        "apps/v1/StatefulSetUpdateStrategy" => (workload::stateful_strategy, &["rollingUpdate"]),
        "autoscaling/v2/HorizontalPodAutoscaler" => (drop_v1_annotations, &[]),
        "autoscaling/v2/HorizontalPodAutoscalerBehavior" => (workload::scaling_behavior, workload::BEHAVIOR_FILLS),
        "batch/v1/Job" => (workload::job, workload::JOB_FILLS),
        "core/v1/Container" | "core/v1/EphemeralContainer" => (pod::container, &["imagePullPolicy"]),
        "core/v1/ImageVolumeSource" => (pod::image_volume, &["pullPolicy"]),
        "core/v1/LimitRangeItem" => (cluster::limit_range_item, &["default", "defaultRequest"]),
        "core/v1/Namespace" => {
            (cluster::namespace, &["metadata.labels", "metadata.labels.kubernetes.io/metadata.name"])
        }
        "core/v1/NodeSpec" => (network::node_ranges, &["podCIDR"]),
        "core/v1/PersistentVolume" => (storage::volume, &["spec.persistentVolumeReclaimPolicy", "spec.volumeMode"]),
        "core/v1/PersistentVolumeClaim" => (storage::claim_type, &["apiVersion", "kind"]),
        "core/v1/Pod" => (pod::pod, &["spec.enableServiceLinks"]),
        "core/v1/PodSpec" => (pod::service_account_alias, &["serviceAccount"]),
        "core/v1/PodTemplateSpec" => (pod::template, &[]),
        "core/v1/ReplicationController" => (workload::replication_controller, &["metadata.labels"]),
        "core/v1/Secret" => (cluster::secret, &[]),
        "core/v1/ServiceAccount" => (cluster::service_account, &[]),
        "core/v1/ServicePort" => (network::service_port, &["targetPort"]),
        "core/v1/ServiceSpec" => (network::service, network::SERVICE_FILLS),
        "core/v1/Volume" => (pod::volume, &[]),
        "discovery/v1/Endpoint" => (network::endpoint, &[]),
        "networking/v1/NetworkPolicySpec" => (network::policy_types, &["policyTypes"]),
        "rbac/v1/Subject" => (cluster::subject, &["apiGroup"]),
        "resource/v1/DeviceSubRequest" | "resource/v1/ExactDeviceRequest" => (cluster::device_count, &["count"]),
        _ => return None,
    };
    Some(Rule { apply, fills })
}

/// The rules of a whole object that do not hold where its type is a template in another.
pub fn for_stored(object: &mut Value, type_name: &str) {
    if type_name == "core/v1/PersistentVolumeClaim" {
        storage::claim(object);
    }
}
