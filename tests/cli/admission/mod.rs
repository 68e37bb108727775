//! Admission: what the cluster's other objects make of a write, and of the Pods that follow.

mod cel;
mod crd_rules;
mod pods;
mod policies;
mod quotas;
mod releases;
mod side_effects;

use serde_json::{Value, json};

use crate::support::scene::{application, lines, list};
use crate::support::{Outcome, Scratch};

const ADMISSION: &str = "admissionregistration.k8s.io/v1";

/// An object with `fields` merged in. Its name is `NAME`, or `NAMESPACE/NAME`.
fn object(api_version: &str, kind: &str, name: &str, fields: Value) -> Value {
    let metadata = match name.split_once('/') {
        Some((namespace, name)) => json!({"namespace": namespace, "name": name}),
        None => json!({"name": name}),
    };
    with(json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}), fields)
}

fn with(mut object: Value, patch: Value) -> Value {
    json_patch::merge(&mut object, &patch);
    object
}

fn core(kind: &str, name: &str, fields: Value) -> Value {
    object("v1", kind, &format!("shop/{name}"), fields)
}

fn namespace(labels: Value) -> Value {
    object("v1", "Namespace", "shop", json!({"metadata": {"labels": labels}}))
}

/// `container` and `pod` are merged into its template.
fn deployment(name: &str, replicas: u32, container: Value, pod: Value) -> Value {
    let container = with(json!({"name": "web", "image": "web:1"}), container);
    let template =
        json!({"metadata": {"labels": {"app": name}}, "spec": with(json!({"containers": [container]}), pod)});
    let spec = json!({"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template});
    object("apps/v1", "Deployment", &format!("shop/{name}"), json!({"spec": spec}))
}

fn web() -> Value {
    deployment("web", 1, json!({}), json!({}))
}

/// A policy on every write and delete of `resource`, and its binding. `spec` and `binding` are merged into theirs.
fn policy(resource: &str, expression: &str, spec: Value, binding: Value) -> Vec<Value> {
    let rule = json!({"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": [resource]});
    let spec =
        with(json!({"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": expression}]}), spec);
    let binding = with(json!({"policyName": "rule", "validationActions": ["Deny"]}), binding);
    vec![
        object(ADMISSION, "ValidatingAdmissionPolicy", "rule", json!({"spec": spec})),
        object(ADMISSION, "ValidatingAdmissionPolicyBinding", "bound", json!({"spec": binding})),
    ]
}

/// Marks a live object as the Application `shop`'s, so that it is pruned unless Git has it.
fn tracked(object: Value) -> Value {
    let group = object["apiVersion"].as_str().unwrap().rsplit_once('/').map_or("", |(group, _)| group);
    let id = format!(
        "shop:{group}/{}:shop/{}",
        object["kind"].as_str().unwrap(),
        object["metadata"]["name"].as_str().unwrap()
    );
    with(object, json!({"metadata": {"annotations": {"argocd.argoproj.io/tracking-id": id}}}))
}

fn in_wave(wave: i32, object: Value) -> Value {
    with(object, json!({"metadata": {"annotations": {"argocd.argoproj.io/sync-wave": wave.to_string()}}}))
}

fn files(git: &[Value], live: &[Value]) -> Scratch {
    Scratch::with(&[
        ("git.json", &lines(git)),
        ("live.json", &list(live)),
        ("app.json", &application("shop").to_string()),
    ])
}

/// As kubectl would apply `git`.
fn diff(git: &[Value], live: &[Value]) -> Outcome {
    files(git, live).run("diff --git git.json --live live.json -o json")
}

/// As Argo CD would sync it.
fn sync(git: &[Value], live: &[Value]) -> Outcome {
    files(git, live).run("diff --git git.json --live live.json --app app.json -o json")
}

/// `field` is `rejected` or `podsRejected`.
#[track_caller]
fn assert_refused(resource: &Value, field: &str, by: &str, words: &str) {
    assert_eq!(resource[field]["by"], by, "{resource:#}");
    assert!(resource[field]["message"].as_str().unwrap().contains(words), "{resource:#}");
}

#[track_caller]
fn assert_admitted(resource: &Value) {
    assert_eq!((&resource["rejected"], &resource["podsRejected"]), (&Value::Null, &Value::Null));
}

#[track_caller]
fn assert_warns(outcome: &Outcome, code: &str, words: &str) {
    assert!(matches!(&outcome.warnings(code)[..], [only] if only.contains(words)), "{:#}", outcome.json()["warnings"]);
}
