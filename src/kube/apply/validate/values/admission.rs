//! Admission webhooks and policies. Their CEL expressions are not compiled.

use super::Table;
use crate::kube::apply::validate::format::{Format, made_of};
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::Rules;
use crate::object::split_api_version;

const WEBHOOK_NAME: Format = Format::new("a domain of at least three parts, such as \"check.example.com\"", |name| {
    Format::DNS_NAME.accepts(name) && name.split('.').count() >= 3
});

const SERVICE_PATH: Format = Format::new("a path of lower-case segments, such as \"/validate\"", |path| {
    let segments = path.strip_prefix('/').map(|rest| rest.strip_suffix('/').unwrap_or(rest));
    path == "/" || segments.is_some_and(|segments| segments.split('/').all(|part| Format::DNS_NAME.accepts(part)))
});

const IDENTIFIER: Format = Format::new("letters, digits and \"_\", not beginning with a digit", |name| {
    made_of(name, "_") && !name.starts_with(|c: char| c.is_ascii_digit())
});

const API_VERSION: Format = Format::new("a version such as \"v1\" or \"example.com/v1\"", |api_version| {
    let (group, version) = split_api_version(api_version);
    (group.is_empty() || Format::DNS_NAME.accepts(group)) && Format::DNS_1035_LABEL.accepts(version)
});

const NOT_BLANK: Format = Format::new("more than white space", |text| !text.trim().is_empty());

/// Also for a CRD's conversion webhook.
pub const CLIENT_CONFIG: Rules = &[ExactlyOne(&["url", "service"]), Custom(url_is_plain_https)];
pub const SERVICE: Rules = &[Required(&["name", "namespace"]), Between("port", 1, 65535), Text("path", SERVICE_PATH)];

const WEBHOOK: Rules = &[
    Needs("name", WEBHOOK_NAME),
    Required(&["sideEffects"]),
    OneOf("sideEffects", &["None", "NoneOnDryRun"]),
    Between("timeoutSeconds", 1, 30),
    Needs("admissionReviewVersions", Format::DNS_1035_LABEL),
    Unique("admissionReviewVersions", &[]),
    Custom(|webhook| has_known_version(webhook.get("admissionReviewVersions"))),
    All(MATCH_CONDITIONS),
];

const MATCH_CONDITIONS: Rules = &[MaxItems("matchConditions", 64), Unique("matchConditions", &["name"])];

const RULE: Rules = &[
    Required(&["operations", "apiGroups", "apiVersions", "resources"]),
    Filled("apiVersions"),
    Filled("resources"),
    Filled("scope"),
    OneOf("scope", &["Cluster", "Namespaced", "*"]),
    Custom(|rule| wildcards_stand_alone(rule, &["operations", "apiGroups", "apiVersions"])),
    Custom(resources_do_not_overlap),
];

pub const RULES: Table = &[
    ("admissionregistration/v1/MutatingWebhookConfiguration", &[Unique("webhooks", &["name"])]),
    ("admissionregistration/v1/ValidatingWebhookConfiguration", &[Unique("webhooks", &["name"])]),
    ("admissionregistration/v1/MutatingWebhook", &[All(WEBHOOK), OneOf("reinvocationPolicy", &["Never", "IfNeeded"])]),
    ("admissionregistration/v1/ValidatingWebhook", WEBHOOK),
    ("admissionregistration/v1/WebhookClientConfig", CLIENT_CONFIG),
    ("admissionregistration/v1/ServiceReference", SERVICE),
    ("admissionregistration/v1/RuleWithOperations", RULE),
    (
        "admissionregistration/v1/NamedRuleWithOperations",
        &[All(RULE), Text("resourceNames", Format::PATH_SEGMENT), Unique("resourceNames", &[])],
    ),
    (
        "admissionregistration/v1/MatchCondition",
        &[Needs("name", Format::QUALIFIED_NAME), Needs("expression", NOT_BLANK)],
    ),
    (
        "admissionregistration/v1/ValidatingAdmissionPolicySpec",
        &[
            Required(&["matchConstraints.resourceRules"]),
            AtLeastOne(&["validations", "auditAnnotations"]),
            Unique("auditAnnotations", &["key"]),
            All(MATCH_CONDITIONS),
        ],
    ),
    ("admissionregistration/v1/ParamKind", &[Needs("apiVersion", API_VERSION), Needs("kind", Format::KIND)]),
    (
        "admissionregistration/v1/Validation",
        &[
            Needs("expression", NOT_BLANK),
            Text("message", NOT_BLANK),
            OneOf("reason", &["Unauthorized", "Forbidden", "Invalid", "RequestEntityTooLarge"]),
        ],
    ),
    ("admissionregistration/v1/Variable", &[Needs("name", IDENTIFIER), Needs("expression", NOT_BLANK)]),
    (
        "admissionregistration/v1/AuditAnnotation",
        &[Needs("key", Format::LABEL_VALUE), Needs("valueExpression", NOT_BLANK)],
    ),
    (
        "admissionregistration/v1/ValidatingAdmissionPolicyBindingSpec",
        &[
            Needs("policyName", Format::DNS_NAME),
            Required(&["validationActions"]),
            Unique("validationActions", &[]),
            Custom(denies_or_warns),
        ],
    ),
    (
        "admissionregistration/v1/ParamRef",
        &[
            ExactlyOne(&["name", "selector"]),
            Text("name", Format::PATH_SEGMENT),
            Required(&["parameterNotFoundAction"]),
            OneOf("parameterNotFoundAction", &["Allow", "Deny"]),
        ],
    ),
];

/// The URL is not quoted: what is wrong with it may be a password.
fn url_is_plain_https(config: Node) -> Check {
    let url = config.get("url");
    url.ensure(!url.is_set() || is_plain_https(url.text()), "must be an https URL with no user, query or fragment")
}

fn is_plain_https(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once("://") else { return false };
    let host = rest.split('/').next().unwrap_or_default();
    let has_extras = host.contains('@') || rest.trim_end_matches(['?', '#']).contains(['?', '#']);
    scheme.eq_ignore_ascii_case("https") && !host.is_empty() && !has_extras
}

pub fn has_known_version(versions: Node) -> Check {
    versions.ensure(versions.contains("v1") || versions.contains("v1beta1"), "must include \"v1\" or \"v1beta1\"")
}

pub fn wildcards_stand_alone(rule: Node, lists: &[&'static str]) -> Check {
    let mut lists = lists.iter().map(|name| rule.get(name));
    lists.try_for_each(|list| list.ensure(list.count() < 2 || !list.contains("*"), "has \"*\" beside other values"))
}

/// `*` stands for every resource, and `*/*` for their subresources too.
fn resources_do_not_overlap(rule: Node) -> Check {
    let resources = rule.get("resources");
    let last_plain = resources.items().map(Node::text).filter(|name| !name.contains('/')).last();
    let overlaps =
        resources.contains("*/*") && resources.count() > 1 || resources.contains("*") && last_plain != Some("*");
    resources.ensure(!overlaps, "has a wildcard beside resources that it covers")
}

fn denies_or_warns(binding: Node) -> Check {
    let actions = binding.get("validationActions");
    actions.ensure(
        !(actions.contains("Deny") && actions.contains("Warn")),
        "has both Deny and Warn, but may have only one",
    )
}
