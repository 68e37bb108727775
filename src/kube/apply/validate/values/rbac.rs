//! Roles and their bindings.

use super::Table;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::Rules;

const GROUP: &[&str] = &["rbac.authorization.k8s.io"];

const NAMESPACED_RULE: Rules = &[Forbidden(&["nonResourceURLs"])];

pub const RULES: Table = &[
    ("rbac/v1/Role", &[In("rules", NAMESPACED_RULE)]),
    ("rbac/v1/AggregationRule", &[Required(&["clusterRoleSelectors"])]),
    (
        "rbac/v1/PolicyRule",
        &[
            Required(&["verbs"]),
            With("nonResourceURLs", &[Forbidden(&["apiGroups", "resources", "resourceNames"])]),
            Without("nonResourceURLs", &[Required(&["apiGroups", "resources"])]),
        ],
    ),
    ("rbac/v1/RoleBinding", &[OneOf("roleRef.kind", &["Role", "ClusterRole"])]),
    (
        "rbac/v1/ClusterRoleBinding",
        &[
            OneOf("roleRef.kind", &["ClusterRole"]),
            In("subjects", &[When("kind", &["ServiceAccount"], &[Required(&["namespace"])])]),
        ],
    ),
    ("rbac/v1/RoleRef", &[OneOf("apiGroup", GROUP), Required(&["kind"]), Needs("name", Format::PATH_SEGMENT)]),
    (
        "rbac/v1/Subject",
        &[
            Required(&["kind", "name"]),
            OneOf("kind", &["ServiceAccount", "User", "Group"]),
            When("kind", &["ServiceAccount"], &[Text("name", Format::DNS_NAME), Forbidden(&["apiGroup"])]),
            When("kind", &["User", "Group"], &[OneOf("apiGroup", GROUP)]),
        ],
    ),
];
