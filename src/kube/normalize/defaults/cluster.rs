//! Defaults of Secrets, Namespaces, RBAC, CRDs and the other kinds that configure a cluster.

use serde_json::{Value, json};

use crate::kube::normalize::edit::{inherit, items_mut, set, set_default};
use crate::kube::normalize::scalar::encode_bytes;
use crate::kube::normalize::walk::Walk;
use crate::kube::schema::built_in_type;
use crate::object::{Lookup, Object};

/// `stringData` is only ever written: its entries are stored in `data`, over any with the same key.
pub fn secret(secret: &mut Value) {
    let is_text = |value: &Value| value.is_string() || value.is_null();
    let is_valid = secret["stringData"].as_object().is_some_and(|entries| entries.values().all(is_text));
    if is_valid && let Some(Value::Object(entries)) = secret.remove_at(&["stringData"]) {
        for (key, text) in &entries {
            set(secret, &["data", key], encode_bytes(text.as_str().unwrap_or_default().as_bytes()));
        }
    }
}

pub fn service_account(account: &mut Value) {
    for reference in items_mut(account, &["secrets"]).iter_mut().filter_map(Value::as_object_mut) {
        reference.retain(|field, _| field == "name");
    }
}

pub fn namespace(namespace: &mut Value) {
    let name = namespace.name().to_owned();
    if !name.is_empty() {
        set(namespace, &["metadata", "labels", "kubernetes.io/metadata.name"], name);
    }
}

pub fn subject(subject: &mut Value) {
    if matches!(subject.text(&["kind"]), "User" | "Group") {
        set_default(subject, &["apiGroup"], "rbac.authorization.k8s.io");
    }
}

pub fn limit_range_item(item: &mut Value) {
    if item["type"] == "Container" {
        inherit(item, &["default"], &["max"]);
        inherit(item, &["defaultRequest"], &["default"]);
        inherit(item, &["defaultRequest"], &["min"]);
    }
}

pub fn device_count(request: &mut Value) {
    if matches!(request.text(&["allocationMode"]), "" | "ExactCount") {
        set_default(request, &["count"], 1);
    }
}

pub fn crd_spec(spec: &mut Value) {
    set_default(spec, &["conversion"], json!({"strategy": "None"}));
}

pub fn crd_conversion(conversion: &mut Value) {
    let is_unset = |value: &Value| value.is_null() || *value == json!([]);
    if conversion["webhook"].as_object().is_some_and(|webhook| webhook.values().all(is_unset)) {
        conversion.remove_at(&["webhook"]);
    }
}

pub fn crd_names(names: &mut Value) {
    let kind = names.text(&["kind"]).to_owned();
    if !kind.is_empty() {
        set_default(names, &["singular"], kind.to_lowercase());
        set_default(names, &["listKind"], kind + "List");
    }
}

/// OpenAPI gives these fields no type, as each takes a schema or something else. Their unknown keys are never refused.
pub fn nested_schemas(schema: &mut Value) {
    for field in ["items", "additionalProperties", "additionalItems"] {
        if let Some(nested @ Value::Object(_)) = schema.get_mut(field)
            && let Some(ty) = built_in_type("apiextensions/v1/JSONSchemaProps")
        {
            Walk::PRUNING.value(nested, ty);
        }
    }
}
