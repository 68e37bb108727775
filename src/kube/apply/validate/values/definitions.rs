//! CustomResourceDefinitions and APIServices: the kinds that add to the API.

use super::Table;
use super::admission::{CLIENT_CONFIG, SERVICE, has_known_version};
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, all};

const GROUP: Format =
    Format::new("a domain such as \"example.com\"", |group| Format::DNS_NAME.accepts(group) && group.contains('.'));

const JSON_PATH: Format = Format::new("a path that begins with \".\"", |path| path.starts_with('.'));

/// What makes a schema structural, at each of its levels.
const STRUCTURAL: Rules = &[
    Custom(has_type),
    OneOf("type", &["array", "boolean", "integer", "number", "object", "string"]),
    When("type", &["array"], &[Required(&["items"])]),
    Forbidden(&["$ref", "$schema", "additionalItems", "definitions", "dependencies", "id", "patternProperties"]),
    Forbidden(&["uniqueItems"]),
    With("properties", &[Custom(has_no_schema_for_other_fields)]),
    OneOf("x-kubernetes-map-type", &["atomic", "granular"]),
    OneOf("x-kubernetes-list-type", &["atomic", "set", "map"]),
    Unless("type", &["object"], &[Forbidden(&["x-kubernetes-map-type", "x-kubernetes-embedded-resource"])]),
    Unless("type", &["array"], &[Forbidden(&["x-kubernetes-list-type"])]),
    When("x-kubernetes-list-type", &["map"], &[Required(&["x-kubernetes-list-map-keys"])]),
    Unless("x-kubernetes-list-type", &["map"], &[Forbidden(&["x-kubernetes-list-map-keys"])]),
    Custom(default_has_the_type),
    Custom(never_says_prune),
    In("allOf", ONLY_CONSTRAINS),
    In("anyOf", ONLY_CONSTRAINS),
    In("oneOf", ONLY_CONSTRAINS),
    In("not", ONLY_CONSTRAINS),
];

/// A branch may narrow the values of a field, but not define it.
const ONLY_CONSTRAINS: Rules = &[
    Forbidden(&["default", "description", "nullable", "title", "x-kubernetes-list-type", "x-kubernetes-map-type"]),
    // These two may spell out x-kubernetes-int-or-string.
    OneOf("type", &["integer", "string"]),
];

pub const RULES: Table = &[
    (
        "apiextensions/v1/CustomResourceDefinition",
        &[Custom(|crd| is_named(crd, "spec.names.plural")), Custom(protected_group_is_approved)],
    ),
    (
        "apiextensions/v1/CustomResourceDefinitionSpec",
        &[
            Needs("group", GROUP),
            Required(&["scope", "versions"]),
            OneOf("scope", &["Namespaced", "Cluster"]),
            Forbidden(&["preserveUnknownFields"]),
            Unique("versions", &["name"]),
            Custom(stores_one_version),
        ],
    ),
    (
        "apiextensions/v1/CustomResourceDefinitionNames",
        &[
            Needs("plural", Format::DNS_1035_LABEL),
            Text("singular", Format::DNS_1035_LABEL),
            Text("shortNames", Format::DNS_1035_LABEL),
            Text("categories", Format::DNS_1035_LABEL),
            Needs("kind", Format::KIND),
            Text("listKind", Format::KIND),
        ],
    ),
    (
        "apiextensions/v1/CustomResourceDefinitionVersion",
        &[
            Needs("name", Format::DNS_1035_LABEL),
            Required(&["schema.openAPIV3Schema"]),
            Unique("selectableFields", &["jsonPath"]),
            Custom(selectable_fields_exist),
            With("deprecationWarning", &[Required(&["deprecated"])]),
        ],
    ),
    (
        "apiextensions/v1/CustomResourceValidation",
        &[
            Unchecked("openAPIV3Schema"),
            In("openAPIV3Schema", &[OneOf("type", &["object"]), Forbidden(&["nullable"]), Custom(is_structural)]),
        ],
    ),
    (
        "apiextensions/v1/CustomResourceColumnDefinition",
        &[
            Required(&["name", "type"]),
            OneOf("type", &["integer", "number", "string", "boolean", "date"]),
            OneOf("format", &["int32", "int64", "float", "double", "byte", "date", "date-time", "password"]),
            Needs("jsonPath", JSON_PATH),
        ],
    ),
    (
        "apiextensions/v1/CustomResourceSubresourceScale",
        &[
            Needs("specReplicasPath", Format::new("a path under .spec", |path| path.starts_with(".spec."))),
            Needs("statusReplicasPath", Format::new("a path under .status", |path| path.starts_with(".status."))),
            Text("labelSelectorPath", JSON_PATH),
        ],
    ),
    (
        "apiextensions/v1/CustomResourceConversion",
        &[
            Required(&["strategy"]),
            OneOf("strategy", &["None", "Webhook"]),
            When("strategy", &["None"], &[Forbidden(&["webhook.clientConfig", "webhook.conversionReviewVersions"])]),
            When(
                "strategy",
                &["Webhook"],
                &[
                    Required(&["webhook.clientConfig"]),
                    Custom(|conversion| has_known_version(conversion.get("webhook.conversionReviewVersions"))),
                ],
            ),
        ],
    ),
    ("apiextensions/v1/SelectableField", &[Required(&["jsonPath"])]),
    ("apiextensions/v1/WebhookClientConfig", CLIENT_CONFIG),
    ("apiextensions/v1/ServiceReference", SERVICE),
    ("apiregistration/v1/APIService", &[Custom(|service| is_named(service, "spec.version"))]),
    (
        "apiregistration/v1/APIServiceSpec",
        &[
            Needs("version", Format::DNS_1035_LABEL),
            Between("groupPriorityMinimum", 1, 20000),
            Between("versionPriority", 1, 1000),
            AtMostOne(&["caBundle", "insecureSkipTLSVerify"]),
            Without("service", &[Forbidden(&["caBundle", "insecureSkipTLSVerify"])]),
        ],
    ),
    ("apiregistration/v1/ServiceReference", &[Required(&["name", "namespace"]), Between("port", 1, 65535)]),
];

/// The name is the value of `prefix`, a dot, and the group.
fn is_named(object: Node, prefix: &'static str) -> Check {
    let name = object.get("metadata.name");
    let expected = format!("{}.{}", object.get(prefix).text(), object.get("spec.group").text());
    name.must_be(name.is(&expected), format_args!("{expected:?}, from {prefix} and spec.group"))
}

fn protected_group_is_approved(crd: Node) -> Check {
    let group = format!(".{}", crd.get("spec.group").text());
    if !group.ends_with(".k8s.io") && !group.ends_with(".kubernetes.io") {
        return Ok(());
    }
    let approval = crd.get("metadata.annotations").entry("api-approved.kubernetes.io");
    approval.required().map_err(|violation| violation.when("in a group of the Kubernetes project"))
}

fn stores_one_version(spec: Node) -> Check {
    let versions = spec.get("versions");
    let stored = versions.items().filter(|version| version.get("storage").is_set()).count();
    versions.ensure(stored == 1, "must have exactly one version with storage: true")
}

fn selectable_fields_exist(version: Node) -> Check {
    version.get("selectableFields").items().map(|field| field.get("jsonPath")).try_for_each(|path| {
        let root = version.get("schema.openAPIV3Schema");
        let field =
            path.text().split('.').skip(1).fold(root, |schema, name| match schema.get("additionalProperties") {
                values if values.value.is_object() => values,
                _ => schema.get("properties").entry(name),
            });
        path.must_be(
            path.text().starts_with('.') && field.is_present() || path.text().contains('['),
            "the path of a field in the schema",
        )
    })
}

fn is_structural(schema: Node) -> Check {
    all(schema, STRUCTURAL)?;
    let properties = schema.get("properties").entries().map(|(_, property)| property);
    let inner = properties.chain([schema.get("items"), schema.get("additionalProperties")]);
    inner.filter(|inner| inner.value.is_object()).try_for_each(is_structural)
}

fn has_type(schema: Node) -> Check {
    let is_open = ["x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields"];
    if is_open.iter().any(|flag| schema.get(flag).is_set()) { Ok(()) } else { schema.get("type").required() }
}

fn has_no_schema_for_other_fields(schema: Node) -> Check {
    let others = schema.get("additionalProperties");
    others.ensure(!others.is_present() || others.is("true"), "must not be set")
}

fn never_says_prune(schema: Node) -> Check {
    let preserves = schema.get("x-kubernetes-preserve-unknown-fields");
    preserves.must_be(!preserves.is("false"), "true or absent")
}

fn default_has_the_type(schema: Node) -> Check {
    let (default, ty) = (schema.get("default"), schema.get("type"));
    let fits = match ty.text() {
        "array" => default.value.is_array(),
        "boolean" => default.value.is_boolean(),
        "integer" | "number" => default.value.is_number(),
        "object" => default.value.is_object(),
        "string" => default.value.is_string(),
        _ => true,
    };
    default.must_be(fits || !default.is_present(), format_args!("of type {}", ty.text()))
}
