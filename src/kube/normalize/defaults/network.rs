//! Defaults of Services, NetworkPolicies and a Node's address ranges.

use serde_json::{Value, json};

use crate::kube::normalize::edit::{set, set_default};
use crate::object::Lookup;

pub const SERVICE_FILLS: &[&str] =
    &["allocateLoadBalancerNodePorts", "externalTrafficPolicy", "internalTrafficPolicy", "sessionAffinityConfig"];

pub fn service(spec: &mut Value) {
    match spec.text(&["sessionAffinity"]) {
        "" | "None" => drop(spec.remove_at(&["sessionAffinityConfig"])),
        "ClientIP" => set_default(spec, &["sessionAffinityConfig"], json!({})),
        _ => {}
    }
    let (is_balanced, is_external) = match spec.text(&["type"]) {
        "LoadBalancer" => (true, true),
        "NodePort" => (false, true),
        "" | "ClusterIP" => (false, spec.at(&["externalIPs"]).is_some()),
        // The server validates this policy before it hides it, so a wrong one has to stay.
        "ExternalName" if matches!(spec.text(&["internalTrafficPolicy"]), "Cluster" | "Local") => {
            return drop(spec.remove_at(&["internalTrafficPolicy"]));
        }
        _ => return,
    };
    set_default(spec, &["internalTrafficPolicy"], "Cluster");
    if is_external {
        set_default(spec, &["externalTrafficPolicy"], "Cluster");
    }
    if is_balanced {
        set_default(spec, &["allocateLoadBalancerNodePorts"], true);
    }
}

pub fn service_port(port: &mut Value) {
    if port.at(&["targetPort"]).is_none_or(|target| *target == 0 || target == "") {
        set(port, &["targetPort"], port.at(&["port"]).cloned().unwrap_or(json!(0)));
    }
}

pub fn endpoint(endpoint: &mut Value) {
    endpoint.remove_at(&["deprecatedTopology"]);
}

pub fn policy_types(spec: &mut Value) {
    let types: &[&str] = if spec.at(&["egress"]).is_some() { &["Ingress", "Egress"] } else { &["Ingress"] };
    set_default(spec, &["policyTypes"], types);
}

/// `podCIDR` is the first of `podCIDRs`, and wins where they disagree.
pub fn node_ranges(spec: &mut Value) {
    match (spec.at(&["podCIDR"]).cloned(), spec.items(&["podCIDRs"]).first().cloned()) {
        (Some(range), first) if first.as_ref() != Some(&range) => set(spec, &["podCIDRs"], [range]),
        (None, Some(first)) if first != "" && !first.is_null() => set(spec, &["podCIDR"], first),
        _ => {}
    }
}
