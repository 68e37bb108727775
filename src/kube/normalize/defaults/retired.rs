//! Where the defaults of a retired version were not those of its successor. They are filled in first.

use serde_json::{Value, json};

use crate::kube::normalize::edit::{inherit, is_vacant, items_mut, set, set_default};
use crate::object::{Lookup, Object};

const TEMPLATE_LABELS: &[&str] = &["spec", "template", "metadata", "labels"];

pub fn fill(object: &mut Value) {
    let is_extensions = object.group() == "extensions";
    match object.kind() {
        "Deployment" if is_extensions => extensions_deployment(object),
        "Deployment" => set_default(object, &["spec", "revisionHistoryLimit"], 2),
        "DaemonSet" | "StatefulSet" => set_default(object, &["spec", "updateStrategy", "type"], "OnDelete"),
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => {
            items_mut(object, &["webhooks"]).iter_mut().for_each(webhook);
        }
        "Ingress" => {
            for rule in items_mut(object, &["spec", "rules"]) {
                let paths = items_mut(rule, &["http", "paths"]).iter_mut();
                paths.for_each(|path| set_default(path, &["pathType"], "ImplementationSpecific"));
            }
        }
        "CustomResourceDefinition" => definition(object),
        _ => {}
    }
    // A workload took its selector and its labels from its template.
    if object.at(TEMPLATE_LABELS).is_some() {
        if object.at(&["spec", "selector"]).is_none() {
            inherit(object, &["spec", "selector", "matchLabels"], TEMPLATE_LABELS);
        }
        if is_vacant(object, &["metadata", "labels"]) {
            inherit(object, &["metadata", "labels"], TEMPLATE_LABELS);
        }
    }
}

fn extensions_deployment(deployment: &mut Value) {
    for unlimited in ["progressDeadlineSeconds", "revisionHistoryLimit"] {
        set_default(deployment, &["spec", unlimited], i32::MAX);
    }
    if matches!(deployment.text(&["spec", "strategy", "type"]), "" | "RollingUpdate") {
        for limit in ["maxSurge", "maxUnavailable"] {
            set_default(deployment, &["spec", "strategy", "rollingUpdate", limit], 1);
        }
    }
}

fn webhook(webhook: &mut Value) {
    set_default(webhook, &["admissionReviewVersions"], json!(["v1beta1"]));
    set_default(webhook, &["failurePolicy"], "Ignore");
    set_default(webhook, &["matchPolicy"], "Exact");
    set_default(webhook, &["sideEffects"], "Unknown");
    set_default(webhook, &["timeoutSeconds"], 30);
}

fn definition(crd: &mut Value) {
    set_default(crd, &["spec", "preserveUnknownFields"], true);
    set_default(crd, &["spec", "scope"], "Namespaced");
    match (crd.at(&["spec", "version"]).cloned(), crd.items(&["spec", "versions"]).first().cloned()) {
        (Some(name), None) => set(crd, &["spec", "versions"], json!([{"name": name, "served": true, "storage": true}])),
        (None, Some(first)) => set(crd, &["spec", "version"], first["name"].clone()),
        _ => {}
    }
}
