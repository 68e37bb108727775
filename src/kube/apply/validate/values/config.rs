//! ConfigMaps, Secrets and other small kinds. No rule here quotes a value from `data`.

use serde_json::{Map, Value};

use super::Table;
use super::metadata::PREFIXED_FINALIZER;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::one_of;
use crate::object::secret::decode;
use crate::object::words::byte_size;

const MAX_DATA_BYTES: usize = 1 << 20;

pub const RULES: Table = &[
    (
        "core/v1/ConfigMap",
        &[
            Keys("data", Format::DATA_KEY),
            Keys("binaryData", Format::DATA_KEY),
            Custom(keys_are_in_one_map),
            Custom(|map| fits(map, text_bytes(map.get("data")) + decoded_bytes(map.get("binaryData")))),
        ],
    ),
    (
        "core/v1/Secret",
        &[
            Keys("data", Format::DATA_KEY),
            Custom(|secret| fits(secret, decoded_bytes(secret.get("data")))),
            Custom(has_what_its_type_needs),
        ],
    ),
    ("core/v1/Namespace", &[Custom(pod_security_labels), Text("spec.finalizers", PREFIXED_FINALIZER)]),
    ("coordination/v1/LeaseSpec", &[AtLeast("leaseDurationSeconds", 1), AtLeast("leaseTransitions", 0)]),
];

const POLICY_VERSION: Format = Format::new("\"latest\" or a version such as \"v1.34\"", |version| {
    version == "latest" || version.strip_prefix("v1.").is_some_and(|minor| minor.parse::<u32>().is_ok())
});

/// Pod Security admission, which is on by default, reads these labels strictly.
fn pod_security_labels(namespace: Node) -> Check {
    namespace.get("metadata.labels").entries().try_for_each(|(key, value)| {
        match key.strip_prefix("pod-security.kubernetes.io/") {
            Some("enforce" | "audit" | "warn") => one_of(value, &["privileged", "baseline", "restricted"]),
            Some("enforce-version" | "audit-version" | "warn-version") => POLICY_VERSION.check(value),
            _ => Ok(()),
        }
    })
}

fn text_bytes(data: Node) -> usize {
    data.entries().map(|(_, value)| value.text().len()).sum()
}

fn decoded_bytes(data: Node) -> usize {
    data.entries().map(|(_, value)| value.text().trim_end_matches('=').len() * 3 / 4).sum()
}

fn fits(object: Node, bytes: usize) -> Check {
    if bytes > MAX_DATA_BYTES {
        return Err(object.get("data").violation(format!("holds more than {}", byte_size(MAX_DATA_BYTES as u64))));
    }
    Ok(())
}

fn keys_are_in_one_map(map: Node) -> Check {
    let mut binary = map.get("binaryData").entries();
    binary.try_for_each(|(key, value)| value.ensure(!map.get("data").entry(key).is_present(), "is also a key of data"))
}

fn has_what_its_type_needs(secret: Node) -> Check {
    let (data, secret_type) = (secret.get("data"), secret.get("type"));
    let has = |key: &'static str| data.value.get(key).is_some();
    let needs = |key: &'static str| data.entry(key).ensure(has(key), "is required");
    let needs_json = |key: &'static str| {
        let parse = |bytes: Vec<u8>| serde_json::from_slice::<Option<Map<String, Value>>>(&bytes).ok();
        needs(key)?;
        data.entry(key).ensure(decode(data.entry(key).text()).and_then(parse).is_some(), "must be a JSON object")
    };
    let check = match secret_type.text().strip_prefix("kubernetes.io/") {
        Some("tls") => needs("tls.crt").and(needs("tls.key")),
        Some("ssh-auth") => data.entry("ssh-privatekey").required(),
        Some("basic-auth") => data.ensure(has("username") || has("password"), "needs username or password"),
        Some("dockercfg") => needs_json(".dockercfg"),
        Some("dockerconfigjson") => needs_json(".dockerconfigjson"),
        Some("service-account-token") => {
            secret.get("metadata.annotations").entry("kubernetes.io/service-account.name").required()
        }
        _ => Ok(()),
    };
    check.map_err(|violation| violation.when(format_args!("when type is {}", secret_type.quoted())))
}
