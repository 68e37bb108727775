//! FlowSchemas and priority levels.

use super::Table;
use super::admission::wildcards_stand_alone;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, one_alternative};

const VERBS: Rules = &[
    Required(&["verbs"]),
    OneOf("verbs", &["*", "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy"]),
];

const NAMESPACE: Format = Format::new("a namespace or \"*\"", |name| name == "*" || Format::DNS_LABEL.accepts(name));
const ACCOUNT: Format = Format::new("a ServiceAccount or \"*\"", |name| name == "*" || Format::DNS_NAME.accepts(name));
const URL: Format = Format::new("an absolute path or \"*\"", |url| url == "*" || url.starts_with('/'));

pub const RULES: Table = &[
    (
        "flowcontrol/v1/FlowSchemaSpec",
        &[Between("matchingPrecedence", 1, 10000), Needs("priorityLevelConfiguration.name", Format::DNS_NAME)],
    ),
    ("flowcontrol/v1/FlowSchema", &[Unless("metadata.name", &["exempt"], &[AtLeast("spec.matchingPrecedence", 2)])]),
    ("flowcontrol/v1/FlowDistinguisherMethod", &[Required(&["type"]), OneOf("type", &["ByUser", "ByNamespace"])]),
    (
        "flowcontrol/v1/PolicyRulesWithSubjects",
        &[Required(&["subjects"]), AtLeastOne(&["resourceRules", "nonResourceRules"])],
    ),
    (
        "flowcontrol/v1/Subject",
        &[
            Required(&["kind"]),
            OneOf("kind", &["ServiceAccount", "User", "Group"]),
            When("kind", &["ServiceAccount"], &[Required(&["serviceAccount"])]),
            When("kind", &["User"], &[Required(&["user.name"])]),
            When("kind", &["Group"], &[Required(&["group.name"])]),
            Custom(|subject| one_alternative(subject, &["kind"])),
        ],
    ),
    ("flowcontrol/v1/ServiceAccountSubject", &[Needs("name", ACCOUNT), Needs("namespace", Format::DNS_LABEL)]),
    (
        "flowcontrol/v1/ResourcePolicyRule",
        &[
            All(VERBS),
            Required(&["apiGroups", "resources"]),
            AtLeastOne(&["namespaces", "clusterScope"]),
            Text("namespaces", NAMESPACE),
            Custom(|rule| wildcards_stand_alone(rule, &["verbs", "apiGroups", "resources", "namespaces"])),
        ],
    ),
    (
        "flowcontrol/v1/NonResourcePolicyRule",
        &[
            All(VERBS),
            Needs("nonResourceURLs", URL),
            Custom(|rule| wildcards_stand_alone(rule, &["verbs", "nonResourceURLs"])),
        ],
    ),
    (
        "flowcontrol/v1/PriorityLevelConfiguration",
        &[Unless("metadata.name", &["exempt"], &[OneOf("spec.type", &["Limited"])])],
    ),
    (
        "flowcontrol/v1/PriorityLevelConfigurationSpec",
        &[Required(&["type"]), When("type", &["Limited"], &[Required(&["limited"]), Forbidden(&["exempt"])])],
    ),
    (
        "flowcontrol/v1/LimitedPriorityLevelConfiguration",
        &[
            AtLeast("nominalConcurrencyShares", 0),
            Between("lendablePercent", 0, 100),
            AtLeast("borrowingLimitPercent", 0),
        ],
    ),
    (
        "flowcontrol/v1/LimitResponse",
        &[
            Required(&["type"]),
            OneOf("type", &["Queue", "Reject"]),
            When("type", &["Queue"], &[Required(&["queuing"])]),
            When("type", &["Reject"], &[Forbidden(&["queuing"])]),
        ],
    ),
    (
        "flowcontrol/v1/QueuingConfiguration",
        &[
            Between("queues", 1, 10_000_000),
            AtLeast("queueLengthLimit", 1),
            AtLeast("handSize", 1),
            Ordered("handSize", "queues"),
        ],
    ),
];
