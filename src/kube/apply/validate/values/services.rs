//! Services and their endpoints.

use std::net::IpAddr;

use super::Table;
use super::containers::port_or_name;
use crate::kube::apply::validate::format::{Format, parse_ip};
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, all, unique};

const ROUTABLE_IP: Format = Format::new("an IP address that is neither loopback nor link-local", |text| {
    parse_ip(text).is_some_and(|ip| {
        let is_link_local = match ip {
            IpAddr::V4(ip) => ip.is_link_local(),
            IpAddr::V6(ip) => ip.is_unicast_link_local(),
        };
        !(ip.is_unspecified() || ip.is_loopback() || is_link_local)
    })
});
const IPV4: Format = Format::new("an IPv4 address", |text| parse_ip(text).is_some_and(|ip| ip.is_ipv4()));
const IPV6: Format = Format::new("an IPv6 address", |text| parse_ip(text).is_some_and(|ip| ip.is_ipv6()));
const CLUSTER_IP: Format = Format::new("an IP address or \"None\"", |text| text == "None" || Format::IP.accepts(text));
const EXTERNAL_NAME: Format =
    Format::new("a lower-case DNS name", |name| Format::DNS_NAME.accepts(name.strip_suffix('.').unwrap_or(name)));

const PORT: Rules =
    &[Text("name", Format::DNS_LABEL), Filled("appProtocol"), Text("appProtocol", Format::QUALIFIED_NAME)];

const HOST: Rules =
    &[Filled("hostname"), Text("hostname", Format::DNS_LABEL), Filled("nodeName"), Text("nodeName", Format::DNS_NAME)];

pub const RULES: Table = &[
    (
        "core/v1/ServiceSpec",
        &[
            Custom(has_ports),
            Custom(several_ports_have_names),
            Unique("ports", &["name"]),
            Unique("ports", &["port", "protocol"]),
            Custom(node_ports_differ),
            Labels("selector"),
            Text("clusterIP", CLUSTER_IP),
            Text("clusterIPs", CLUSTER_IP),
            MaxItems("clusterIPs", 2),
            Custom(cluster_ips_begin_with_cluster_ip),
            Filled("ipFamilies"),
            Unique("ipFamilies", &[]),
            Text("externalIPs", ROUTABLE_IP),
            Text("loadBalancerSourceRanges", Format::CIDR),
            Text("loadBalancerClass", Format::QUALIFIED_NAME),
            Filled("trafficDistribution"),
            OneOf("trafficDistribution", &["PreferClose", "PreferSameZone", "PreferSameNode"]),
            Between("sessionAffinityConfig.clientIP.timeoutSeconds", 1, 86400),
            Between("healthCheckNodePort", 0, 65535),
            When("clusterIP", &["None"], &[OneOf("type", &["ClusterIP", "ExternalName"]), MaxItems("clusterIPs", 1)]),
            When("type", &["ClusterIP"], &[In("ports", &[Forbidden(&["nodePort"])])]),
            When(
                "type",
                &["ExternalName"],
                &[Needs("externalName", EXTERNAL_NAME), Forbidden(&["clusterIP", "ipFamilies", "ipFamilyPolicy"])],
            ),
            Unless("type", &["LoadBalancer"], &[Forbidden(FOR_LOAD_BALANCERS), Custom(no_node_port_switch)]),
            Unless("externalTrafficPolicy", &["Local"], &[Forbidden(&["healthCheckNodePort"])]),
            Custom(external_policy_has_external_traffic),
        ],
    ),
    (
        "core/v1/ServicePort",
        &[
            All(PORT),
            Between("port", 1, 65535),
            Between("nodePort", 0, 65535),
            Custom(|port| port_or_name(port.get("targetPort"))),
        ],
    ),
    ("core/v1/EndpointSubset", &[AtLeastOne(&["addresses", "notReadyAddresses"]), Custom(several_ports_have_names)]),
    ("core/v1/EndpointAddress", &[Needs("ip", ROUTABLE_IP), All(HOST)]),
    ("core/v1/EndpointPort", &[All(PORT), Between("port", 1, 65535)]),
    (
        "discovery/v1/EndpointSlice",
        &[
            MaxItems("endpoints", 1000),
            Unique("ports", &["name"]),
            When(
                "addressType",
                &["IPv4"],
                &[In("endpoints", &[Text("addresses", IPV4), Text("addresses", ROUTABLE_IP)])],
            ),
            When(
                "addressType",
                &["IPv6"],
                &[In("endpoints", &[Text("addresses", IPV6), Text("addresses", ROUTABLE_IP)])],
            ),
        ],
    ),
    ("discovery/v1/Endpoint", &[Required(&["addresses"]), MaxItems("addresses", 100), All(HOST)]),
    ("discovery/v1/EndpointHints", &[Unique("forZones", &["name"]), Unique("forNodes", &["name"])]),
    ("discovery/v1/ForNode", &[Needs("name", Format::DNS_NAME)]),
    ("discovery/v1/ForZone", &[Text("name", Format::LABEL_VALUE)]),
    ("discovery/v1/EndpointPort", PORT),
];

const FOR_LOAD_BALANCERS: &[&str] = &["loadBalancerClass", "loadBalancerSourceRanges", "healthCheckNodePort"];

fn has_ports(spec: Node) -> Check {
    if spec.get("clusterIP").is("None") || spec.get("type").is("ExternalName") {
        return Ok(());
    }
    spec.get("ports").required()
}

fn cluster_ips_begin_with_cluster_ip(spec: Node) -> Check {
    let first = spec.get("clusterIPs").items().next();
    first.map_or(Ok(()), |first| first.must_be(first.value == spec.get("clusterIP").value, "the same as clusterIP"))
}

fn several_ports_have_names(owner: Node) -> Check {
    if owner.get("ports").count() < 2 {
        return Ok(());
    }
    all(owner, &[In("ports", &[Required(&["name"])])])
        .map_err(|violation| violation.when("when there are several ports"))
}

fn node_ports_differ(spec: Node) -> Check {
    unique(spec.get("ports").items().filter(|port| port.get("nodePort").is_set()), &["nodePort", "protocol"])
}

fn no_node_port_switch(spec: Node) -> Check {
    let switch = spec.get("allocateLoadBalancerNodePorts");
    switch.ensure(!switch.is_present(), "must not be set")
}

fn external_policy_has_external_traffic(spec: Node) -> Check {
    let is_external = match spec.get("type").text() {
        "ClusterIP" => spec.get("externalIPs").is_set(),
        other => other != "ExternalName",
    };
    let policy = spec.get("externalTrafficPolicy");
    policy.ensure(is_external || !policy.is_set(), "is only for a Service that is reached from outside the cluster")
}
