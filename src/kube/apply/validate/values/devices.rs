//! Claims for devices, and device classes.

use rustc_hash::FxHashSet;

use super::Table;
use super::metadata::LABELS_AND_ANNOTATIONS;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::Rules;

const REQUEST: Rules = &[
    Needs("deviceClassName", Format::DNS_NAME),
    OneOf("allocationMode", &["ExactCount", "All"]),
    When("allocationMode", &["All"], &[Forbidden(&["count"])]),
    AtLeast("count", 1),
];

pub const RULES: Table = &[
    ("resource/v1/DeviceClassConfiguration", &[Required(&["opaque"])]),
    ("resource/v1/DeviceSelector", &[Required(&["cel.expression"])]),
    (
        "resource/v1/OpaqueDeviceConfiguration",
        &[Needs("driver", Format::ANY_CASE_DNS_NAME), Custom(parameters_are_a_map)],
    ),
    (
        "resource/v1/ResourceClaimTemplateSpec",
        &[In("metadata", LABELS_AND_ANNOTATIONS), In("metadata", &[Forbidden(&["name", "namespace", "finalizers"])])],
    ),
    (
        "resource/v1/DeviceClaim",
        &[MaxItems("requests", 32), Unique("requests", &["name"]), Custom(names_its_own_requests)],
    ),
    ("resource/v1/DeviceClaimConfiguration", &[Required(&["opaque"])]),
    (
        "resource/v1/DeviceRequest",
        &[
            Needs("name", Format::DNS_LABEL),
            ExactlyOne(&["exactly", "firstAvailable"]),
            Unique("firstAvailable", &["name"]),
        ],
    ),
    ("resource/v1/DeviceToleration", &[Text("key", Format::QUALIFIED_NAME), Text("value", Format::LABEL_VALUE)]),
    ("resource/v1/ExactDeviceRequest", REQUEST),
    ("resource/v1/DeviceSubRequest", &[Needs("name", Format::DNS_LABEL), All(REQUEST)]),
    (
        "resource/v1/DeviceConstraint",
        &[ExactlyOne(&["matchAttribute", "distinctAttribute"]), Text("matchAttribute", Format::PREFIXED_PATH)],
    ),
];

fn names_its_own_requests(claim: Node) -> Check {
    let requests: FxHashSet<&str> = claim.get("requests").items().map(|request| request.get("name").text()).collect();
    let users = claim.get("config").items().chain(claim.get("constraints").items());
    users.flat_map(|user| user.get("requests").items()).try_for_each(|name| {
        let request = name.text().split('/').next().unwrap_or_default();
        name.must_be(requests.contains(request), "the name of a request")
    })
}

fn parameters_are_a_map(configuration: Node) -> Check {
    let parameters = configuration.get("parameters");
    parameters.ensure(parameters.value.is_object(), "must be a map")
}
