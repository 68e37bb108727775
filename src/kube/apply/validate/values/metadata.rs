//! Names, labels, annotations and label selectors.

use super::Table;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::Rules;
use crate::kube::schema::KindSchema;
use crate::object::words::byte_size;

pub const MAX_ANNOTATION_BYTES: usize = 256 << 10;

const ANNOTATION_KEY: Format = Format::new("a name such as \"owner\" or \"example.com/owner\"", |key| {
    Format::QUALIFIED_NAME.accepts(&key.to_lowercase())
});

/// All that is checked of a template's metadata.
pub const LABELS_AND_ANNOTATIONS: Rules =
    &[Labels("labels"), Keys("annotations", ANNOTATION_KEY), Custom(annotations_fit)];

pub const OF_EVERY_OBJECT: Rules = &[
    All(LABELS_AND_ANNOTATIONS),
    Text("namespace", Format::DNS_LABEL),
    In("ownerReferences", &[Required(&["apiVersion", "kind", "name", "uid"])]),
];

pub const PREFIXED_FINALIZER: Format = Format::new("a name with a domain, such as \"example.com/clean-up\"", |name| {
    let is_standard = matches!(name, "kubernetes" | "orphan" | "foregroundDeletion");
    is_standard || name.contains('/') && Format::QUALIFIED_NAME.accepts(name)
});

pub const RULES: Table = &[
    ("meta/v1/LabelSelector", &[Labels("matchLabels")]),
    (
        "meta/v1/LabelSelectorRequirement",
        &[
            Needs("key", Format::QUALIFIED_NAME),
            Required(&["operator"]),
            OneOf("operator", &["In", "NotIn", "Exists", "DoesNotExist"]),
            All(VALUES_FIT_OPERATOR),
            Text("values", Format::LABEL_VALUE),
        ],
    ),
];

pub const VALUES_FIT_OPERATOR: Rules = &[
    When("operator", &["In", "NotIn"], &[Required(&["values"])]),
    When("operator", &["Exists", "DoesNotExist"], &[Forbidden(&["values"])]),
];

/// Of a kind that is not known, only what holds for every URL is checked.
pub fn name(object: Node, schema: Option<&KindSchema>) -> Check {
    let name = object.get("metadata.name");
    let format = match object.ty.name {
        "core/v1/Namespace" | "apps/v1/StatefulSet" => Format::DNS_LABEL,
        "core/v1/Service" => Format::DNS_1035_LABEL,
        "apiregistration/v1/APIService"
        | "certificates/v1/CertificateSigningRequest"
        | "core/v1/Event"
        | "networking/v1/IPAddress"
        | "policy/v1/PodDisruptionBudget" => Format::PATH_SEGMENT,
        other if other.starts_with("rbac/") || schema.is_none() => Format::PATH_SEGMENT,
        _ => Format::DNS_NAME,
    };
    if name.is_set() { format.check(name) } else { Ok(()) }
}

/// Most built-in groups want a domain before a finalizer.
pub fn finalizers(object: Node) -> Check {
    let group = object.ty.name.split('/').next().unwrap_or_default();
    let is_lenient = matches!(group, "" | "admissionregistration" | "apiextensions" | "apiregistration")
        || matches!(group, "coordination" | "events" | "node" | "policy")
        || object.ty.name == "core/v1/Event";
    let format = if is_lenient { Format::QUALIFIED_NAME } else { PREFIXED_FINALIZER };
    object.get("metadata.finalizers").items().try_for_each(|finalizer| format.check(finalizer))
}

fn annotations_fit(metadata: Node) -> Check {
    let annotations = metadata.get("annotations");
    if annotations.entries().map(|(key, value)| key.len() + value.text().len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        return Err(annotations.violation(format!("hold more than {}", byte_size(MAX_ANNOTATION_BYTES as u64))));
    }
    Ok(())
}
