//! Ingresses, their classes, and NetworkPolicies.

use super::Table;
use super::containers::port_or_name;
use crate::kube::apply::validate::format::{Cidr, Format};
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::Rules;

const NOT_AN_IP: Format = Format::new("a DNS name, not an IP address", |host| !Format::IP.accepts(host));

const PLAIN_PATH: Format = Format::new("an absolute path without empty, \".\" or \"..\" segments", |path| {
    let has_oddity = ["//", "/./", "/../", "%2f", "%2F"].iter().any(|oddity| path.contains(oddity));
    path.starts_with('/') && !has_oddity && !path.ends_with("/.") && !path.ends_with("/..")
});

const OBJECT_REFERENCE: Rules = &[
    Filled("apiGroup"),
    Text("apiGroup", Format::DNS_NAME),
    Needs("kind", Format::PATH_SEGMENT),
    Needs("name", Format::PATH_SEGMENT),
];

pub const RULES: Table = &[
    (
        "networking/v1/IngressSpec",
        &[
            AtLeastOne(&["rules", "defaultBackend"]),
            Filled("ingressClassName"),
            Text("ingressClassName", Format::DNS_NAME),
        ],
    ),
    ("networking/v1/IngressRule", &[Text("host", Format::HOST_PATTERN), Text("host", NOT_AN_IP)]),
    ("networking/v1/IngressTLS", &[Text("hosts", Format::HOST_PATTERN), Text("secretName", Format::DNS_NAME)]),
    ("networking/v1/HTTPIngressRuleValue", &[Required(&["paths"])]),
    (
        "networking/v1/HTTPIngressPath",
        &[
            Required(&["pathType"]),
            Text("path", Format::ABSOLUTE_PATH),
            When("pathType", &["Exact", "Prefix"], &[Needs("path", PLAIN_PATH)]),
        ],
    ),
    ("networking/v1/IngressBackend", &[ExactlyOne(&["service", "resource"]), In("resource", OBJECT_REFERENCE)]),
    ("networking/v1/IngressServiceBackend", &[Needs("name", Format::DNS_1035_LABEL)]),
    (
        "networking/v1/ServiceBackendPort",
        &[ExactlyOne(&["name", "number"]), Text("name", Format::PORT_NAME), Between("number", 1, 65535)],
    ),
    ("networking/v1/IngressClassSpec", &[Needs("controller", Format::PREFIXED_PATH)]),
    (
        "networking/v1/IngressClassParametersReference",
        &[
            All(OBJECT_REFERENCE),
            Filled("scope"),
            OneOf("scope", &["Cluster", "Namespace"]),
            When("scope", &["Namespace"], &[Needs("namespace", Format::DNS_LABEL)]),
            When("scope", &["Cluster"], &[Forbidden(&["namespace"])]),
        ],
    ),
    ("networking/v1/NetworkPolicySpec", &[MaxItems("policyTypes", 2)]),
    (
        "networking/v1/NetworkPolicyPort",
        &[
            Custom(|port| port_or_name(port.get("port"))),
            Between("endPort", 1, 65535),
            Ordered("port", "endPort"),
            With("endPort", &[Custom(|port| port.get("port").must_be(port.get("port").int().is_some(), "a number"))]),
        ],
    ),
    (
        "networking/v1/NetworkPolicyPeer",
        &[
            AtLeastOne(&["podSelector", "namespaceSelector", "ipBlock"]),
            With("ipBlock", &[Forbidden(&["podSelector", "namespaceSelector"])]),
        ],
    ),
    ("networking/v1/IPBlock", &[Needs("cidr", Format::CIDR), Custom(exceptions_lie_within)]),
];

fn exceptions_lie_within(block: Node) -> Check {
    let Some(range) = Cidr::parse(block.get("cidr").text()) else { return Ok(()) };
    block.get("except").items().try_for_each(|exception| {
        let is_within = Cidr::parse(exception.text()).is_some_and(|inner| range.strictly_contains(inner));
        exception.must_be(is_within, "a smaller range within cidr")
    })
}
