//! Small objects, and a sync of the Application `shop` that is made of them.

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch};

pub trait Change: Sized {
    /// With a JSON merge patch.
    fn with(self, patch: Value) -> Self;

    fn annotated(self, key: &str, value: &str) -> Self {
        self.with(json!({"metadata": {"annotations": {key: value}}}))
    }

    fn wave(self, wave: i32) -> Self {
        self.annotated("argocd.argoproj.io/sync-wave", &wave.to_string())
    }

    fn hook(self, phases: &str) -> Self {
        self.annotated("argocd.argoproj.io/hook", phases)
    }

    fn options(self, options: &str) -> Self {
        self.annotated("argocd.argoproj.io/sync-options", options)
    }

    /// A workload whose Pods have this in their spec.
    fn pod(self, spec: Value) -> Self {
        self.with(json!({"spec": {"template": {"spec": spec}}}))
    }
}

impl Change for Value {
    fn with(mut self, patch: Value) -> Self {
        json_patch::merge(&mut self, &patch);
        self
    }
}

pub fn object(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}})
}

pub fn cluster_object(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}})
}

pub fn config_map(name: &str) -> Value {
    object("v1", "ConfigMap", name)
}

pub fn job(name: &str) -> Value {
    object("batch/v1", "Job", name)
        .pod(json!({"restartPolicy": "Never", "containers": [{"name": "run", "image": "run:1"}]}))
}

pub fn deployment(name: &str) -> Value {
    let labels = json!({"app": name});
    object("apps/v1", "Deployment", name)
        .with(json!({"spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}}}}))
        .pod(json!({"containers": [{"name": "web", "image": "web:1"}]}))
}

/// The CRD of `kind` in the group `example.com`.
pub fn crd(kind: &str) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let version =
        json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}});
    cluster_object("apiextensions.k8s.io/v1", "CustomResourceDefinition", &format!("{plural}.example.com")).with(json!({
        "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": [version]},
    }))
}

/// `manifest` as the cluster holds it after a sync of `shop`.
pub fn synced(manifest: &Value) -> Value {
    let group = manifest["apiVersion"].as_str().unwrap().rsplit_once('/').map_or("", |(group, _)| group);
    let [kind, name] = [&manifest["kind"], &manifest["metadata"]["name"]].map(|text| text.as_str().unwrap());
    manifest.clone().annotated("argocd.argoproj.io/tracking-id", &format!("shop:{group}/{kind}:shop/{name}"))
}

/// A Deployment after a sync, with a status that gives it `health`.
pub fn running(deployment: &Value, health: &str) -> Value {
    let stuck = json!([{"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded"}]);
    let status = match health {
        "Healthy" => json!({"replicas": 1, "updatedReplicas": 1, "availableReplicas": 1}),
        "Degraded" => json!({"conditions": stuck}),
        _ => json!({"replicas": 1, "updatedReplicas": 1}),
    };
    synced(deployment).with(json!({"status": status}))
}

pub const PLAN: &str = "plan --app app.json --git git.json --live live.json";

/// `options` are the Application's `syncOptions`.
pub fn files(options: &[&str], git: &[Value], live: &[Value]) -> Scratch {
    let application = json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "shop", "namespace": "argocd"},
        "spec": {"destination": {"name": "in-cluster", "namespace": "shop"}, "syncPolicy": {"syncOptions": options}},
    });
    let list = |items| json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
    Scratch::with(&[("app.json", &application.to_string()), ("git.json", &list(git)), ("live.json", &list(live))])
}

pub fn plan_with(options: &[&str], git: &[Value], live: &[Value]) -> Outcome {
    files(options, git, live).run(&format!("{PLAN} -o json"))
}

pub fn plan(git: &[Value], live: &[Value]) -> Outcome {
    plan_with(&[], git, live)
}

/// Each step as `PHASE WAVE ACTION NAME`.
#[track_caller]
pub fn steps(outcome: &Outcome) -> Vec<String> {
    let line = |step: &Value| format!("{} {} {} {}", step["phase"], step["wave"], step["action"], step["name"]);
    outcome.list("plan").iter().map(|step| line(step).replace('"', "")).collect()
}

/// The first sync as `OUTCOME [at PHASE WAVE], PostSync STATE`.
#[track_caller]
pub fn forecast(outcome: &Outcome) -> String {
    let sync = &outcome.list("syncs")[0];
    let stop = sync["stopsAt"].as_object().map(|slot| format!(" at {} {}", slot["phase"], slot["wave"]));
    format!("{}{}, PostSync {}", sync["outcome"], stop.unwrap_or_default(), sync["postSync"]).replace('"', "")
}
