//! Fields behind a feature gate that is off by default. The server accepts them and silently drops them.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::defaults::CONTAINER_LISTS;
use super::edit::{item_paths, remove};
use super::{normalize, schema_of};
use crate::kube::schema::{Registry, Shape, Type};
use crate::object::{FieldPath, ItemKey, Lookup, Object, Step};

const RESTART_RULES: &str = "ContainerRestartRules";

/// A field that was dropped, and the gate that would have kept it.
#[derive(Debug)]
pub struct Gated {
    pub path: FieldPath,
    pub gate: &'static str,
}

/// The gate of a field, if it is off in Kubernetes 1.34.
fn gate(type_name: &str, field: &str, value: &Value) -> Option<&'static str> {
    Some(match (type_name, field) {
        ("apps/v1/RollingUpdateStatefulSetStrategy", "maxUnavailable") => "MaxUnavailableStatefulSet",
        ("autoscaling/v2/HPAScalingRules", "tolerance") => "HPAConfigurableTolerance",
        ("coordination/v1/LeaseSpec", "preferredHolder" | "strategy") => "CoordinatedLeaderElection",
        ("core/v1/Container", "restartPolicyRules") => RESTART_RULES,
        ("core/v1/EnvVarSource", "fileKeyRef") => "EnvFiles",
        ("core/v1/Lifecycle", "stopSignal") => "ContainerStopSignals",
        ("core/v1/Container", "lifecycle") if has_only(value, "stopSignal") => "ContainerStopSignals",
        ("core/v1/PodSpec", "hostnameOverride") => "HostnameOverride",
        ("core/v1/VolumeProjection", "clusterTrustBundle") => "ClusterTrustBundleProjection",
        ("core/v1/VolumeProjection", "podCertificate") => "PodCertificateRequest",
        ("resource/v1/Device", "allNodes" | "consumesCounters" | "nodeName" | "nodeSelector")
        | ("resource/v1/ResourceSliceSpec", "perDeviceNodeSelection" | "sharedCounters") => "DRAPartitionableDevices",
        ("resource/v1/Device", "bindingConditions" | "bindingFailureConditions" | "bindsToNode") => {
            "DRADeviceBindingConditions"
        }
        ("resource/v1/Device", "taints") => "DRADeviceTaints",
        ("resource/v1/Device", "allowMultipleAllocations")
        | ("resource/v1/DeviceCapacity", "requestPolicy")
        | ("resource/v1/DeviceConstraint", "distinctAttribute")
        | ("resource/v1/DeviceSubRequest" | "resource/v1/ExactDeviceRequest", "capacity") => "DRAConsumableCapacity",
        ("resource/v1/DeviceClassSpec", "extendedResourceName") => "DRAExtendedResource",
        ("storage/v1/CSIDriverSpec", "nodeAllocatableUpdatePeriodSeconds") => "MutableCSINodeAllocatableCount",
        _ => return None,
    })
}

fn has_only(value: &Value, field: &str) -> bool {
    value.as_object().is_some_and(|map| map.len() == 1 && map.contains_key(field))
}

/// Drops the gated fields of a normalized `object`, except those of a gate that `live` shows to be in use.
pub fn drop_gated_fields(object: &mut Value, live: Option<&Value>, registry: &Registry) -> Vec<Gated> {
    let mut gated = gated_fields(object, registry);
    if let Some(live) = live.filter(|_| !gated.is_empty()) {
        let mut in_use: Vec<_> = gated_fields(live, registry).iter().map(|field| field.gate).collect();
        in_use.sort_unstable();
        gated.retain(|field| in_use.binary_search(&field.gate).is_err());
    }
    for field in gated.iter().rev() {
        remove(object, &field.path);
    }
    if !gated.is_empty() {
        // A list may have lost its last item.
        normalize(object, registry);
    }
    gated
}

fn gated_fields(object: &Value, registry: &Registry) -> Vec<Gated> {
    let schema = schema_of(object, registry).filter(|schema| !schema.custom);
    let mut found = schema.map_or_else(Vec::new, |schema| find(object, schema.root(), &[]));
    if object.is("", "PersistentVolumeClaim") && !object.text(&["spec", "dataSourceRef", "namespace"]).is_empty() {
        found.push(Gated { path: FieldPath::of(&["spec", "dataSourceRef"]), gate: "CrossNamespaceVolumeDataSource" });
    }
    found
}

/// What a Pod's spec loses beyond single fields: image volumes with their mounts, and restart policies that are
/// not a sidecar's. Items come in ascending order.
fn in_pod_spec(spec: &Value) -> Vec<Gated> {
    let root = FieldPath::default();
    let is_image = |volume: &Value| volume.at(&["image"]).is_some();
    let images: FxHashSet<_> =
        spec.items(&["volumes"]).iter().filter(|v| is_image(v)).map(|v| v.text(&["name"])).collect();
    let mut volumes_and_mounts = item_paths(spec, &root.field("volumes"), "name", is_image);
    for list in CONTAINER_LISTS.iter().filter(|_| !images.is_empty()) {
        for container in item_paths(spec, &root.field(list), "name", |_| true) {
            let mounts_image = |mount: &Value| images.contains(mount.text(&["name"]));
            volumes_and_mounts.extend(item_paths(spec, &container.field("volumeMounts"), "mountPath", mounts_image));
        }
    }
    let restarts = |container: &Value| container.at(&["restartPolicy"]).is_some();
    let is_no_sidecar = |container: &Value| restarts(container) && container["restartPolicy"] != "Always";
    let mut restarting = item_paths(spec, &root.field("containers"), "name", restarts);
    restarting.extend(item_paths(spec, &root.field("initContainers"), "name", is_no_sidecar));
    let policies = restarting.iter().map(|path| Gated { path: path.field("restartPolicy"), gate: RESTART_RULES });
    volumes_and_mounts.into_iter().map(|path| Gated { path, gate: "ImageVolume" }).chain(policies).collect()
}

/// Paths are built on the way back up, as nearly every walk finds nothing.
fn find(value: &Value, ty: &Type, item_keys: &[String]) -> Vec<Gated> {
    let mut found = if ty.name == "core/v1/PodSpec" { in_pod_spec(value) } else { Vec::new() };
    let mut add = |below: Vec<Gated>, step: &dyn Fn() -> Step| {
        let prefixed = |path: FieldPath| [step()].into_iter().chain(path.steps().iter().cloned()).collect();
        found.extend(below.into_iter().map(|Gated { path, gate }| Gated { path: prefixed(path), gate }));
    };
    match (value, &ty.shape) {
        (Value::Object(map), Shape::Struct(_) | Shape::Map(_)) => {
            for (name, child) in map {
                let below = match (gate(ty.name, name, child), ty.field(name)) {
                    (Some(gate), _) => vec![Gated { path: FieldPath::default(), gate }],
                    (None, Some(field)) => find(child, &field.ty, field.item_keys()),
                    (None, None) => ty.child(name).map_or_else(Vec::new, |ty| find(child, ty, &[])),
                };
                add(below, &|| Step::Field(name.clone()));
            }
        }
        (Value::Array(items), Shape::List(list)) => {
            for (index, item) in items.iter().enumerate() {
                add(find(item, &list.item, &[]), &|| Step::Item { index, key: ItemKey::of(item, item_keys) });
            }
        }
        _ => {}
    }
    found
}
