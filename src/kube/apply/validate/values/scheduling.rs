//! Where a pod may run: affinity, tolerations, spread, priority and runtime classes.

use super::metadata::VALUES_FIT_OPERATOR;
use super::{Table, resources};
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::Rules;

const LABEL_KEYS: Rules =
    &[Text("matchLabelKeys", Format::QUALIFIED_NAME), With("matchLabelKeys", &[Required(&["labelSelector"])])];

const BY_LABEL: Rules = &[
    Needs("key", Format::QUALIFIED_NAME),
    All(VALUES_FIT_OPERATOR),
    When("operator", &["Gt", "Lt"], &[Required(&["values"]), MaxItems("values", 1)]),
];

const BY_FIELD: Rules = &[
    Required(&["key"]),
    OneOf("key", &["metadata.name"]),
    OneOf("operator", &["In", "NotIn"]),
    Needs("values", Format::DNS_NAME),
    MaxItems("values", 1),
];

pub const RULES: Table = &[
    (
        "core/v1/NodeSelector",
        &[
            Required(&["nodeSelectorTerms"]),
            In("nodeSelectorTerms", &[In("matchExpressions", &[Text("values", Format::LABEL_VALUE)])]),
        ],
    ),
    ("core/v1/NodeSelectorTerm", &[In("matchExpressions", BY_LABEL), In("matchFields", BY_FIELD)]),
    ("core/v1/PreferredSchedulingTerm", &[Between("weight", 1, 100)]),
    ("core/v1/WeightedPodAffinityTerm", &[Between("weight", 1, 100)]),
    (
        "core/v1/PodAffinityTerm",
        &[
            Needs("topologyKey", Format::QUALIFIED_NAME),
            Text("namespaces", Format::DNS_LABEL),
            All(LABEL_KEYS),
            Text("mismatchLabelKeys", Format::QUALIFIED_NAME),
            With("mismatchLabelKeys", &[Required(&["labelSelector"])]),
        ],
    ),
    (
        "core/v1/Toleration",
        &[
            Text("key", Format::QUALIFIED_NAME),
            Text("value", Format::LABEL_VALUE),
            When("operator", &["Exists"], &[Forbidden(&["value"])]),
            Unless("operator", &["Exists"], &[Required(&["key"])]),
            Unless("effect", &["NoExecute"], &[Forbidden(&["tolerationSeconds"])]),
        ],
    ),
    (
        "core/v1/TopologySpreadConstraint",
        &[
            AtLeast("maxSkew", 1),
            Required(&["topologyKey"]),
            AtLeast("minDomains", 1),
            Unless("whenUnsatisfiable", &["DoNotSchedule"], &[Forbidden(&["minDomains"])]),
            All(LABEL_KEYS),
        ],
    ),
    ("scheduling/v1/PriorityClass", &[Custom(priority_is_allowed), UncheckedOnUpdate("preemptionPolicy")]),
    ("node/v1/RuntimeClass", &[Needs("handler", Format::DNS_LABEL)]),
    ("node/v1/Overhead", &[Custom(|overhead| resources::of_container(overhead.get("podFixed")))]),
    ("node/v1/Scheduling", &[Labels("nodeSelector"), Unique("tolerations", &["key", "operator", "value", "effect"])]),
];

fn priority_is_allowed(class: Node) -> Check {
    const HIGHEST: i64 = 1_000_000_000;
    let (name, value) = (class.get("metadata.name"), class.get("value"));
    match name.text() {
        "system-cluster-critical" | "system-node-critical" => Ok(()),
        other if other.starts_with("system-") => Err(name.violation("begins with \"system-\", which is reserved")),
        _ => value.must_be(value.int().is_none_or(|value| value <= HIGHEST), format_args!("at most {HIGHEST}")),
    }
}
