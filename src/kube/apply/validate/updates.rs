//! Immutable fields: what an update may not change.

use Update::*;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::node::{Check, Node};
use super::values::BESIDE_THE_SOURCE;
use super::{Reason, Rejection};
use crate::kube::schema::Scalar;
use crate::object::Lookup;

type Fields = &'static [&'static str];

/// One demand on an update. Fields are dotted paths from the top of the object.
enum Update {
    Frozen(Fields),
    /// Nothing in the field may change but these children of it.
    FrozenExcept(&'static str, Fields),
    /// Free until it has a value.
    OnceSet(Fields),
    /// Takes the new object and the old one.
    Custom(fn(Node, Node) -> Check),
}

fn rules(type_name: &str) -> &'static [Update] {
    match type_name {
        "apps/v1/DaemonSet" | "apps/v1/Deployment" | "apps/v1/ReplicaSet" => &[Frozen(&["spec.selector"])],
        "apps/v1/StatefulSet" => {
            &[Frozen(&["spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"])]
        }
        "apps/v1/ControllerRevision" => &[Frozen(&["data"])],
        "apiextensions/v1/CustomResourceDefinition" => &[Custom(definition)],
        "batch/v1/Job" => &[
            Frozen(&["spec.selector", "spec.completionMode", "spec.backoffLimitPerIndex", "spec.managedBy"]),
            Frozen(&["spec.podFailurePolicy", "spec.successPolicy"]),
            Custom(job_completions),
            Custom(job_template),
        ],
        "core/v1/ConfigMap" => &[Custom(|new, old| sealed(new, old, &["immutable", "data", "binaryData"]))],
        "core/v1/Secret" => &[Frozen(&["type"]), Custom(|new, old| sealed(new, old, &["immutable", "data"]))],
        "core/v1/Node" => &[OnceSet(&["spec.podCIDR", "spec.podCIDRs", "spec.providerID"])],
        "core/v1/PersistentVolume" => &[
            Custom(volume_source),
            Frozen(&["spec.volumeMode"]),
            OnceSet(&["spec.nodeAffinity"]),
            Custom(keeps_attributes_class),
        ],
        "core/v1/PersistentVolumeClaim" => &[
            FrozenExcept("spec", &["resources", "storageClassName", "volumeAttributesClassName", "volumeName"]),
            FrozenExcept("spec.resources", &["requests"]),
            FrozenExcept("spec.resources.requests", &["storage"]),
            OnceSet(&["spec.volumeName"]),
            Custom(claim),
        ],
        "core/v1/Pod" => &[Custom(pod)],
        "core/v1/ResourceQuota" => &[Custom(quota_scopes)],
        "core/v1/Service" => &[Custom(service)],
        "discovery/v1/EndpointSlice" => &[Frozen(&["addressType"])],
        "networking/v1/IPAddress" => &[Frozen(&["spec.parentRef"])],
        "networking/v1/IngressClass" => &[Frozen(&["spec.controller"])],
        "networking/v1/ServiceCIDR" => &[Custom(|new, old| first_item(new.get("spec.cidrs"), old.get("spec.cidrs")))],
        "node/v1/RuntimeClass" => &[Frozen(&["handler"])],
        "rbac/v1/ClusterRoleBinding" | "rbac/v1/RoleBinding" => &[Frozen(&["roleRef"])],
        "resource/v1/ResourceClaim" | "resource/v1/ResourceClaimTemplate" => &[Frozen(&["spec"])],
        "resource/v1/ResourceSlice" => &[Frozen(&["spec.driver", "spec.nodeName", "spec.pool.name"])],
        "scheduling/v1/PriorityClass" => &[Frozen(&["value", "preemptionPolicy"])],
        "storage/v1/CSIDriver" => &[Frozen(&["spec.attachRequired", "spec.volumeLifecycleModes"])],
        "storage/v1/CSIStorageCapacity" => &[Frozen(&["nodeTopology", "storageClassName"])],
        "storage/v1/StorageClass" => &[Frozen(&["provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"])],
        "storage/v1/VolumeAttachment" => &[Frozen(&["spec"])],
        "storage/v1/VolumeAttributesClass" => &[Frozen(&["driverName", "parameters"])],
        _ => &[],
    }
}

/// Ends the advice to recreate an object. Another deployer puts its own words in its place.
pub const FORCE_HINT: &str = ", as the sync option Force=true does";

pub fn rejection(new: Node, old: Node) -> Option<Rejection> {
    let mut violation = rules(new.ty.name).iter().find_map(|rule| rule.check(new, old).err())?;
    violation.complaint += "; delete and recreate the object";
    violation.complaint += FORCE_HINT;
    violation.complaint += match new.ty.name {
        "apps/v1/StatefulSet" => " (kubectl delete --cascade=orphan keeps its pods running)",
        "apiextensions/v1/CustomResourceDefinition" => " (which deletes every resource of its kind)",
        "core/v1/PersistentVolume" | "core/v1/PersistentVolumeClaim" => " (which may delete its data)",
        _ => "",
    };
    Some(violation.reject(Reason::Immutable, new))
}

impl Update {
    fn check(&self, new: Node, old: Node) -> Check {
        match *self {
            Frozen(fields) => frozen(new, old, fields),
            FrozenExcept(field, free) => same_except(new.get(field), old.get(field), free),
            OnceSet(fields) => {
                let mut set = fields.iter().filter(|field| old.get(field).is_set());
                set.try_for_each(|field| same(new.get(field), old.get(field)))
            }
            Custom(check) => check(new, old),
        }
    }
}

fn frozen(new: Node, old: Node, fields: Fields) -> Check {
    fields.iter().try_for_each(|field| same(new.get(field), old.get(field)))
}

/// Blames the innermost field that differs. As on the server, an empty list or map equals none, and `1Gi` its bytes.
fn same(new: Node, old: Node) -> Check {
    let is_void = |node: Node| !node.is_set() && !node.value.is_string() && !node.value.is_boolean();
    match (new.value, old.value) {
        _ if new.value == old.value || is_void(new) && is_void(old) => Ok(()),
        (Value::Object(_), Value::Object(_)) => same_except(new, old, &[]),
        (Value::Array(_), Value::Array(_)) if new.count() == old.count() => {
            new.items().zip(old.items()).try_for_each(|(new, old)| same(new, old))
        }
        _ => {
            let is_same_amount = new.ty.scalar() == Some(Scalar::Quantity) && new.quantity() == old.quantity();
            new.ensure(is_same_amount, "cannot be changed")
        }
    }
}

fn same_except(new: Node, old: Node, free: &[&str]) -> Check {
    let mut names = new.entries().chain(old.entries()).map(|(name, _)| name).filter(|name| !free.contains(name));
    names.try_for_each(|name| same(new.entry(name), old.entry(name)))
}

/// For a list of addresses, which may gain or lose one of a second family.
fn first_item(new: Node, old: Node) -> Check {
    new.items().zip(old.items()).try_for_each(|(new, old)| same(new, old))
}

fn sealed(new: Node, old: Node, fields: Fields) -> Check {
    if !old.get("immutable").is_set() {
        return Ok(());
    }
    frozen(new, old, fields).map_err(|violation| violation.when("once immutable is true"))
}

fn service(new: Node, old: Node) -> Check {
    let (new, old) = (new.get("spec"), old.get("spec"));
    let both = |field: &'static str, value: &str| new.get(field).is(value) && old.get(field).is(value);
    if new.get("type").is("ExternalName") || old.get("type").is("ExternalName") {
        return Ok(());
    }
    if new.get("clusterIP").is_set() && old.get("clusterIP").is_set() {
        frozen(new, old, &["clusterIP"])?;
        first_item(new.get("clusterIPs"), old.get("clusterIPs"))?;
    }
    if !both("clusterIP", "None") {
        first_item(new.get("ipFamilies"), old.get("ipFamilies"))?;
    }
    if both("type", "LoadBalancer") {
        frozen(new, old, &["loadBalancerClass"])?;
        if both("externalTrafficPolicy", "Local") && [new, old].iter().all(|s| s.get("healthCheckNodePort").is_set()) {
            frozen(new, old, &["healthCheckNodePort"])?;
        }
    }
    Ok(())
}

/// An indexed Job may be resized, if its parallelism follows.
fn job_completions(new: Node, old: Node) -> Check {
    let is_resized = new.get("spec.completionMode").is("Indexed")
        && new.get("spec.completions").value == new.get("spec.parallelism").value;
    if is_resized { Ok(()) } else { frozen(new, old, &["spec.completions"]) }
}

/// A suspended Job that has never run may still be told where to run.
fn job_template(new: Node, old: Node) -> Check {
    if !old.get("spec.suspend").is_set() || old.get("status.startTime").is_set() {
        return frozen(new, old, &["spec.template"]);
    }
    let (new, old) = (new.get("spec.template"), old.get("spec.template"));
    same_except(new.get("metadata"), old.get("metadata"), &["labels", "annotations"])?;
    same_except(new.get("spec"), old.get("spec"), &["affinity", "nodeSelector", "schedulingGates", "tolerations"])?;
    same_except(new.get("spec.affinity"), old.get("spec.affinity"), &["nodeAffinity"])
}

fn pod(new: Node, old: Node) -> Check {
    const FREE: Fields = &["containers", "initContainers", "activeDeadlineSeconds", "tolerations", "schedulingGates"];
    let (new, old) = (new.get("spec"), old.get("spec"));
    let until_scheduled: Fields = if old.get("schedulingGates").is_set() { &["affinity", "nodeSelector"] } else { &[] };
    same_except(new, old, &[FREE, until_scheduled].concat())?;
    for list in ["containers", "initContainers"] {
        let (new, old) = (new.get(list), old.get(list));
        new.ensure(new.count() == old.count(), "cannot gain or lose a container")?;
        new.items().zip(old.items()).try_for_each(|(new, old)| same_except(new, old, &["image"]))?;
    }
    let (deadline, former) = (new.get("activeDeadlineSeconds"), old.get("activeDeadlineSeconds").int());
    let is_sooner = former.is_none_or(|former| deadline.int().is_some_and(|seconds| seconds <= former));
    deadline.ensure(is_sooner, "can only be lowered")?;
    let identities = |pod, list, keys| item_identities(Node::get(pod, list), keys);
    let toleration: Fields = &["key", "operator", "value", "effect"];
    let keeps_all = identities(old, "tolerations", toleration).is_subset(&identities(new, "tolerations", toleration));
    new.get("tolerations").ensure(keeps_all, "can only be added to")?;
    let adds_none =
        identities(new, "schedulingGates", &["name"]).is_subset(&identities(old, "schedulingGates", &["name"]));
    new.get("schedulingGates").ensure(adds_none, "can only be removed")
}

fn item_identities<'a>(list: Node<'a>, keys: Fields) -> FxHashSet<Vec<&'a Value>> {
    list.items().map(|item| keys.iter().map(|key| item.get(key).value).collect()).collect()
}

fn claim(new: Node, old: Node) -> Check {
    const SIZE: &str = "spec.resources.requests.storage";
    if old.get("spec.storageClassName").is_present() {
        frozen(new, old, &["spec.storageClassName"])?;
    }
    // A dump without status cannot show that the claim is not bound.
    let phase = old.get("status.phase");
    if phase.is_set() && !phase.is("Bound") {
        let fixed = frozen(new, old, &[SIZE, "spec.volumeAttributesClassName"]);
        return fixed.map_err(|violation| violation.when("until the claim is bound"));
    }
    // An expansion that failed may be taken back, to anything above what the volume has.
    let (size, capacity) = (new.get(SIZE).quantity(), old.get("status.capacity.storage").quantity());
    let shrinks = size < old.get(SIZE).quantity() && size <= capacity;
    new.get(SIZE).ensure(!shrinks, "cannot shrink")
}

/// The secret for expanding a volume may be named later.
fn volume_source(new: Node, old: Node) -> Check {
    let (new, old) = (new.get("spec"), old.get("spec"));
    same_except(new, old, &[BESIDE_THE_SOURCE, &["csi"]].concat())?;
    let late: Fields = &["controllerExpandSecretRef"];
    same_except(new.get("csi"), old.get("csi"), if old.get("csi").get(late[0]).is_set() { &[] } else { late })
}

fn keeps_attributes_class(new: Node, old: Node) -> Check {
    let [wanted, stored] = [new, old].map(|volume| volume.get("spec.volumeAttributesClassName"));
    wanted.ensure(wanted.is_set() || !stored.is_set(), "cannot be removed")
}

fn quota_scopes(new: Node, old: Node) -> Check {
    let [wanted, stored] =
        [new, old].map(|quota| quota.get("spec.scopes").items().map(Node::text).collect::<FxHashSet<_>>());
    new.get("spec.scopes").ensure(wanted == stored, "cannot be changed")
}

fn definition(new: Node, old: Node) -> Check {
    let is_established = |condition: &Value| condition["type"] == "Established" && condition["status"] == "True";
    if old.value.items(&["status", "conditions"]).iter().any(is_established) {
        frozen(new, old, &["spec.scope", "spec.names.kind"])?;
    }
    Ok(())
}
