//! What a Service keeps of its addresses and ports, and what it loses when its type changes.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{keep, put};
use crate::object::Lookup;

/// Whether a Service with this spec has some feature.
type Has = fn(&Value) -> bool;

/// Fields that go when a Service loses the feature that they belong to, unless the same update changes them.
const TYPE_DEPENDENT: &[(&str, Has)] = &[
    ("allocateLoadBalancerNodePorts", is_load_balancer),
    ("clusterIP", has_cluster_ip),
    ("clusterIPs", has_cluster_ip),
    ("externalTrafficPolicy", is_reachable_from_outside),
    ("healthCheckNodePort", has_health_check),
    ("ipFamilies", has_cluster_ip),
    ("ipFamilyPolicy", has_cluster_ip),
    ("loadBalancerClass", is_load_balancer),
];

/// Fields that an update leaves as they are when it gives no value.
const ALLOCATED: &[(&str, Has)] = &[
    ("clusterIP", has_cluster_ip),
    ("clusterIPs", has_cluster_ip),
    ("healthCheckNodePort", has_health_check),
    ("ipFamilies", has_cluster_ip),
    ("ipFamilyPolicy", has_cluster_ip),
];

pub fn apply(service: &mut Value, live: Option<&Value>) {
    let Some(spec) = service.at_mut(&["spec"]).filter(|spec| spec.is_object()) else { return };
    let old = live.and_then(|live| live.at(&["spec"]));
    if let Some(old) = old {
        keep_allocations(spec, old);
        drop_type_dependent(spec, old);
    }
    match old.filter(|old| has_cluster_ip(old)) {
        _ if !has_cluster_ip(spec) => {}
        Some(old) => update_addresses(spec, old),
        None => first_addresses(spec),
    }
}

fn keep_allocations(spec: &mut Value, old: &Value) {
    for (field, has) in ALLOCATED {
        if has(old) && has(spec) {
            keep(spec, old, &[field]);
        }
    }
    if !(allocates_node_ports(old) && allocates_node_ports(spec)) {
        return;
    }
    // A node port follows the name of its port, not the number.
    let by_name: FxHashMap<_, _> = old.items(&["ports"]).iter().map(|port| (port.text(&["name"]), port)).collect();
    let taken = node_ports(spec);
    for port in ports_mut(spec) {
        let is_free = |old: &&&Value| old["nodePort"].as_i64().is_some_and(|number| !taken.contains(&number));
        if let Some(old) = by_name.get(port.text(&["name"])).filter(is_free) {
            keep(port, old, &["nodePort"]);
        }
    }
}

fn drop_type_dependent(spec: &mut Value, old: &Value) {
    for (field, has) in TYPE_DEPENDENT {
        if has(old) && !has(spec) && spec.get(field) == old.get(field) {
            spec.remove_at(&[field]);
        }
    }
    if has_node_ports(old) && !has_node_ports(spec) && node_ports(spec).is_subset(&node_ports(old)) {
        ports_mut(spec).for_each(|port| drop(port.remove_at(&["nodePort"])));
    }
}

/// The cluster's primary family is taken to be IPv4, unless an address says otherwise.
fn first_addresses(spec: &mut Value) {
    if spec.at(&["clusterIPs"]).is_none() {
        list_cluster_ip(spec);
    }
    let policy = if is_headless_without_selector(spec) { "RequireDualStack" } else { "SingleStack" };
    keep(spec, &json!({"ipFamilyPolicy": policy}), &["ipFamilyPolicy"]);
    complete_families(spec);
    keep(spec, &json!({"ipFamilies": ["IPv4"]}), &["ipFamilies"]);
    add_second_family(spec);
}

fn update_addresses(spec: &mut Value, old: &Value) {
    if spec.get("clusterIP") != old.get("clusterIP") && spec.get("clusterIPs") == old.get("clusterIPs") {
        list_cluster_ip(spec);
    }
    if spec["ipFamilyPolicy"] == "SingleStack" {
        for field in ["clusterIPs", "ipFamilies"] {
            if let Some(Value::Array(items)) = spec.get_mut(field).filter(|items| **items == old[field]) {
                items.truncate(1);
            }
        }
    }
    if spec.get("ipFamilies") != old.get("ipFamilies") || spec.get("clusterIPs") != old.get("clusterIPs") {
        complete_families(spec);
    }
    // Giving up a family under a dual-stack policy is refused, so it has to stay in sight.
    if old.items(&["ipFamilies"]).len() < 2 {
        add_second_family(spec);
    }
}

fn list_cluster_ip(spec: &mut Value) {
    put(spec, &["clusterIPs"], spec.get("clusterIP").map(|address| json!([address])));
}

/// Gives each address its family.
fn complete_families(spec: &mut Value) {
    let mut families = spec.items(&["ipFamilies"]).to_vec();
    let addresses = spec.items(&["clusterIPs"]).iter().filter_map(Value::as_str).filter(|address| *address != "None");
    let unlisted = addresses.skip(families.len());
    families.extend(unlisted.map(|address| json!(if address.contains(':') { "IPv6" } else { "IPv4" })));
    put(spec, &["ipFamilies"], (!families.is_empty()).then(|| families.into()));
}

/// A Service that needs no address gets both families, even in a cluster that has only one.
fn add_second_family(spec: &mut Value) {
    if is_headless_without_selector(spec)
        && spec["ipFamilyPolicy"] != "SingleStack"
        && let Some(Value::Array(families)) = spec.get_mut("ipFamilies")
        && let [first] = families.as_slice()
    {
        families.push(json!(if first == "IPv4" { "IPv6" } else { "IPv4" }));
    }
}

fn ports_mut(spec: &mut Value) -> impl Iterator<Item = &mut Value> {
    spec.get_mut("ports").and_then(Value::as_array_mut).into_iter().flatten()
}

fn node_ports(spec: &Value) -> FxHashSet<i64> {
    spec.items(&["ports"]).iter().filter_map(|port| port["nodePort"].as_i64()).collect()
}

fn has_cluster_ip(spec: &Value) -> bool {
    spec["type"] != "ExternalName"
}

fn is_load_balancer(spec: &Value) -> bool {
    spec["type"] == "LoadBalancer"
}

fn has_node_ports(spec: &Value) -> bool {
    spec["type"] == "NodePort" || is_load_balancer(spec)
}

fn allocates_node_ports(spec: &Value) -> bool {
    has_node_ports(spec) && !(is_load_balancer(spec) && spec["allocateLoadBalancerNodePorts"] == false)
}

fn has_health_check(spec: &Value) -> bool {
    is_load_balancer(spec) && spec["externalTrafficPolicy"] == "Local"
}

fn is_reachable_from_outside(spec: &Value) -> bool {
    has_node_ports(spec) || (spec["type"] == "ClusterIP" && spec.at(&["externalIPs"]).is_some())
}

fn is_headless_without_selector(spec: &Value) -> bool {
    spec["clusterIP"] == "None" && spec.at(&["selector"]).is_none()
}
