//! HorizontalPodAutoscalers.

use super::Table;
use super::resources::above_zero;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, one_alternative};

const REFERENCE: Rules = &[Needs("kind", Format::PATH_SEGMENT), Needs("name", Format::PATH_SEGMENT)];

const WITH_GROUP: Format = Format::new("a group and version, such as \"apps/v1\"", |api_version| {
    api_version.split_once('/').is_some_and(|(group, version)| !group.is_empty() && !version.contains('/'))
});

const SPEC: Rules = &[
    In("scaleTargetRef", &[Unless("kind", &["ReplicationController"], &[Needs("apiVersion", WITH_GROUP)])]),
    AtLeast("minReplicas", 1),
    AtLeast("maxReplicas", 1),
    Ordered("minReplicas", "maxReplicas"),
];

const USE_OF_RESOURCE: Rules =
    &[Required(&["name"]), In("target", &[ExactlyOne(&["averageUtilization", "averageValue"])])];

pub const RULES: Table = &[
    ("autoscaling/v1/HorizontalPodAutoscalerSpec", &[All(SPEC), AtLeast("targetCPUUtilizationPercentage", 1)]),
    ("autoscaling/v1/CrossVersionObjectReference", REFERENCE),
    ("autoscaling/v2/HorizontalPodAutoscalerSpec", SPEC),
    ("autoscaling/v2/CrossVersionObjectReference", REFERENCE),
    (
        "autoscaling/v2/MetricSpec",
        &[
            Required(&["type"]),
            OneOf("type", &["Resource", "ContainerResource", "Pods", "Object", "External"]),
            When("type", &["Resource"], &[Required(&["resource"])]),
            When("type", &["ContainerResource"], &[Required(&["containerResource"])]),
            When("type", &["Pods"], &[Required(&["pods"])]),
            When("type", &["Object"], &[Required(&["object"])]),
            When("type", &["External"], &[Required(&["external"])]),
            Custom(|metric| one_alternative(metric, &["type"])),
        ],
    ),
    ("autoscaling/v2/ResourceMetricSource", USE_OF_RESOURCE),
    ("autoscaling/v2/ContainerResourceMetricSource", &[All(USE_OF_RESOURCE), Needs("container", Format::DNS_LABEL)]),
    ("autoscaling/v2/PodsMetricSource", &[Required(&["target.averageValue"])]),
    ("autoscaling/v2/ObjectMetricSource", &[In("target", &[AtLeastOne(&["value", "averageValue"])])]),
    ("autoscaling/v2/ExternalMetricSource", &[In("target", &[ExactlyOne(&["value", "averageValue"])])]),
    ("autoscaling/v2/MetricIdentifier", &[Needs("name", Format::PATH_SEGMENT), Unchecked("selector")]),
    (
        "autoscaling/v2/MetricTarget",
        &[
            Required(&["type"]),
            OneOf("type", &["Utilization", "Value", "AverageValue"]),
            AtLeast("averageUtilization", 1),
            Custom(|target| above_zero(target.get("value")).and(above_zero(target.get("averageValue")))),
        ],
    ),
    (
        "autoscaling/v2/HPAScalingRules",
        &[
            Between("stabilizationWindowSeconds", 0, 3600),
            Filled("selectPolicy"),
            OneOf("selectPolicy", &["Max", "Min", "Disabled"]),
            Required(&["policies"]),
        ],
    ),
    (
        "autoscaling/v2/HPAScalingPolicy",
        &[
            Required(&["type"]),
            OneOf("type", &["Pods", "Percent"]),
            AtLeast("value", 1),
            Between("periodSeconds", 1, 1800),
        ],
    ),
];
