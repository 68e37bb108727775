//! `jqPathExpressions`: the same results as gojq, which Argo CD uses, and no way out of the limits.

mod against_gojq;
mod sandbox;

use serde_json::{Value, json};

use crate::support::Scratch;

const DIFF: &str = "diff --app app.json --git git.json --live live.json --tracking none -o json";

fn widget(namespace: &str, name: &str, spec: &Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"namespace": namespace, "name": name}, "spec": spec})
}

/// An Application with one rule for each namespace and expression.
fn scratch(rules: &[(String, &str)], git: &[Value], live: &[Value]) -> Scratch {
    let rule = |(namespace, expression): &(String, &str)| json!({"group": "example.com", "kind": "Widget", "namespace": namespace, "jqPathExpressions": [expression]});
    let application = json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "shop", "namespace": "argocd"},
        "spec": {"destination": {"name": "in-cluster"}, "ignoreDifferences": rules.iter().map(rule).collect::<Vec<_>>()},
    });
    let list = |items| json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
    Scratch::with(&[("app.json", &application.to_string()), ("git.json", &list(git)), ("live.json", &list(live))])
}
