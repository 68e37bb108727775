//! What a new Pod takes from other objects: defaults for its resources, its ServiceAccount, its priority and its runtime.

use serde_json::{Value, json};

use super::limit_range;
use super::request::{Operation, RANDOM, Request, push, put, put_if_absent};
use super::resources::amounts;
use super::review::{Check, Refusal, Review};
use super::timeline::{Entry, Found, View};
use crate::kube::apply::RejectedBy;
use crate::lang::cel::unknown_value;
use crate::object::{FieldPath, Lookup, Object, ResourceId};

pub const PRIORITY_CLASS: (&str, &str) = ("scheduling.k8s.io", "PriorityClass");
pub const RUNTIME_CLASS: (&str, &str) = ("node.k8s.io", "RuntimeClass");
const TOKEN_FOLDER: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const SYSTEM_PRIORITIES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

pub fn complete(review: &mut Review, request: &mut Request) -> Check {
    if !request.is("", "Pod") || request.operation != Operation::Create {
        return Ok(());
    }
    let (view, pod) = (review.view, &mut request.object);
    let defaulted = limit_range::add_defaults(view, pod);
    service_account(view, pod)?;
    priority(view, pod)?;
    runtime(view, pod)?;
    defaulted
}

/// The object that a field of the Pod's spec names. `None` where the files do not show it.
fn named<'t, 'a>(
    view: View<'t, 'a>,
    (group, kind): (&str, &str),
    pod: &Value,
    field: &str,
) -> Result<Option<&'t Entry<'a>>, Refusal> {
    let (namespace, name) = (if group.is_empty() { pod.namespace() } else { "" }, pod.text(&["spec", field]));
    // Kubernetes makes these by itself, and a name that is no valid one is a placeholder.
    let is_given = (kind, name) == ("ServiceAccount", "default") || SYSTEM_PRIORITIES.iter().any(|(it, _)| *it == name);
    match view.find(group, kind, namespace, name) {
        Found::Present(entry) => Ok(Some(entry)),
        Found::Absent(pruned) if !is_given && is_name(name) => {
            let state = if pruned.is_some() { "is pruned" } else { "does not exist" };
            let message = format!("{field} names {}, which {state}", ResourceId::new(group, kind, namespace, name));
            Err(Refusal::new(RejectedBy::MissingObject, message).at(FieldPath::of(&["spec", field])).caused_by(pruned))
        }
        Found::Absent(_) | Found::NotCovered => Ok(None),
    }
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
}

fn service_account(view: View, pod: &mut Value) -> Check {
    let account = named(view, ("", "ServiceAccount"), pod, "serviceAccountName")?.map(|account| view.value(account));
    if let Some(secrets) = account.and_then(|account| account.at(&["imagePullSecrets"])) {
        put_if_absent(pod, &["spec", "imagePullSecrets"], secrets.clone());
    }
    let choice = pod
        .at(&["spec", "automountServiceAccountToken"])
        .or(account.and_then(|it| it.at(&["automountServiceAccountToken"])));
    if choice.is_none_or(|mounts| mounts == true) {
        mount_token(pod);
    }
    Ok(())
}

fn mount_token(pod: &mut Value) {
    let (name, mut is_needed) = (format!("kube-api-access-{RANDOM}"), false);
    for list in ["initContainers", "containers"] {
        for container in pod.at_mut(&["spec", list]).and_then(Value::as_array_mut).into_iter().flatten() {
            if container.items(&["volumeMounts"]).iter().all(|mount| mount["mountPath"] != TOKEN_FOLDER) {
                push(container, &["volumeMounts"], json!({"name": name, "readOnly": true, "mountPath": TOKEN_FOLDER}));
                is_needed = true;
            }
        }
    }
    let namespace = json!({"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}});
    let sources = json!([
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
        {"downwardAPI": {"items": [namespace]}},
    ]);
    if is_needed {
        push(pod, &["spec", "volumes"], json!({"name": name, "projected": {"defaultMode": 420, "sources": sources}}));
    }
}

fn priority(view: View, pod: &mut Value) -> Check {
    let ((group, kind), name) = (PRIORITY_CLASS, pod.text(&["spec", "priorityClassName"]).to_owned());
    let class = if name.is_empty() {
        let defaults = view.list(group, kind, None).filter(|class| view.value(class)["globalDefault"] == true);
        defaults.min_by_key(|class| view.value(class)["value"].as_i64())
    } else {
        named(view, PRIORITY_CLASS, pod, "priorityClassName")?
    };
    let (value, preemption) =
        match (class.map(|class| view.value(class)), SYSTEM_PRIORITIES.iter().find(|it| it.0 == name)) {
            (Some(class), _) => (class["value"].as_i64().unwrap_or(0), class.text(&["preemptionPolicy"])),
            (None, Some((_, value))) => (*value, "PreemptLowerPriority"),
            (None, None) if name.is_empty() && view.covers(group, kind, "") => (0, "PreemptLowerPriority"),
            (None, None) => {
                put_if_absent(pod, &["spec", "priority"], unknown_value("the PriorityClass, which the dump lacks"));
                return Ok(());
            }
        };
    for (field, computed, predicted) in
        [("priority", json!(value), json!(0)), ("preemptionPolicy", json!(preemption), json!("PreemptLowerPriority"))]
    {
        // A prediction has filled these in where no class is named.
        let given = pod.at(&["spec", field]).filter(|given| !(name.is_empty() && **given == predicted));
        if let Some(given) = given.filter(|given| **given != computed) {
            let message = format!("{field} is {given}, but the server computes {computed} from the PriorityClass");
            return Err(Refusal::new(RejectedBy::Server, message).at(FieldPath::of(&["spec", field])));
        }
        put(pod, &["spec", field], computed);
    }
    class.into_iter().for_each(|class| put(pod, &["spec", "priorityClassName"], class.name.into()));
    Ok(())
}

pub fn add_overhead(view: View, pod: &mut Value) {
    let class = view.get(RUNTIME_CLASS.0, RUNTIME_CLASS.1, "", pod.text(&["spec", "runtimeClassName"]));
    if let Some(overhead) = class.and_then(|class| view.value(class).at(&["overhead", "podFixed"])) {
        put(pod, &["spec", "overhead"], overhead.clone());
    }
}

fn runtime(view: View, pod: &mut Value) -> Check {
    let own_overhead = amounts(pod, &["spec", "overhead"]);
    let Some(entry) = named(view, RUNTIME_CLASS, pod, "runtimeClassName")? else {
        if !own_overhead.is_empty() && pod.at(&["spec", "runtimeClassName"]).is_none() {
            let message = "overhead is set, but only a RuntimeClass may give one".to_owned();
            return Err(Refusal::new(RejectedBy::Server, message).at(FieldPath::of(&["spec", "overhead"])));
        }
        return Ok(());
    };
    let class = view.value(entry);
    let refusal =
        |field, words: String| Refusal::from(entry, RejectedBy::Server, words).at(FieldPath::of(&["spec", field]));
    if !own_overhead.is_empty() && own_overhead != amounts(class, &["overhead", "podFixed"]) {
        return Err(refusal("overhead", "the Pod's overhead is not that of the class".to_owned()));
    }
    add_overhead(view, pod);
    for (key, value) in class.entries(&["scheduling", "nodeSelector"]) {
        if let Some(own) = pod.at(&["spec", "nodeSelector", key]).filter(|own| *own != value) {
            return Err(refusal("nodeSelector", format!("the nodeSelector {key} is {own}, but the class has {value}")));
        }
        put(pod, &["spec", "nodeSelector", key], value.clone());
    }
    for toleration in class.items(&["scheduling", "tolerations"]) {
        if !pod.items(&["spec", "tolerations"]).contains(toleration) {
            push(pod, &["spec", "tolerations"], toleration.clone());
        }
    }
    Ok(())
}
