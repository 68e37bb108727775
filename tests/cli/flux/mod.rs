//! Flux's Kustomizations and HelmReleases.

mod charts;
mod commands;
mod mixed;
mod releases;
mod rendering;
mod secrets;
mod settings;
mod sources;
mod sync;
mod waiting;

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch, has_programs};

const GROUP: &str = "kustomize.toolkit.fluxcd.io";

/// A repository whose root, `cluster/`, has the Kustomization `web` for the folder `web/`.
struct Fleet(Scratch);

impl Fleet {
    /// `None` where the programs are missing.
    fn new(spec: Value) -> Option<Self> {
        let fleet = has_programs(&["kustomize", "helm", "git"]).then(|| Self(Scratch::new()))?;
        fleet.put("cluster/source.yaml", &[fleet_source(json!({}))]);
        fleet.put("cluster/web.yaml", &[kustomization("web", spec)]);
        fleet.put("live.yaml", &[json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}})]);
        Some(fleet)
    }

    fn put(&self, file: &str, objects: &[Value]) -> &Self {
        self.0.write(file, objects.iter().map(|object| format!("---\n{object}\n")).collect::<String>());
        self
    }

    fn run(&self, command: &str) -> Outcome {
        let live = if command.starts_with("compare") { "" } else { "--live live.yaml" };
        self.0.run(&format!("{command} --app cluster --repo . --chart-cache cache {live} -o json"))
    }

    fn rendered(&self, name: &str) -> Value {
        let outcome = self.run("render --show-secrets");
        let all: Value = serde_json::from_str(&outcome.exits(0).stdout).unwrap();
        let mut objects = all["items"].as_array().cloned().unwrap_or(vec![all]).into_iter();
        objects.find(|object| object["metadata"]["name"] == name).unwrap_or_default()
    }

    /// Those of `names` that are rendered.
    fn rendered_of<'a>(&self, names: &[&'a str]) -> Vec<&'a str> {
        let outcome = self.run("render");
        names
            .iter()
            .copied()
            .filter(|name| outcome.exits(0).stdout.contains(&format!("\"name\": \"{name}\"")))
            .collect()
    }

    /// The forecast of `plan` for one unit.
    fn forecast(&self, name: &str) -> Value {
        self.run("plan").list("syncs").into_iter().find(|sync| sync["application"] == name).unwrap()
    }
}

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}, "spec": spec})
}

fn source(kind: &str, name: &str, spec: Value) -> Value {
    object("source.toolkit.fluxcd.io/v1", kind, name, spec)
}

fn fleet_source(spec: Value) -> Value {
    source(
        "GitRepository",
        "fleet",
        with(json!({"url": "https://git.example.com/fleet", "ref": {"branch": "main"}}), spec),
    )
}

fn with(mut object: Value, patch: Value) -> Value {
    json_patch::merge(&mut object, &patch);
    object
}

fn kustomization(name: &str, spec: Value) -> Value {
    let usual =
        json!({"interval": "1h", "path": name, "prune": true, "sourceRef": {"kind": "GitRepository", "name": "fleet"}});
    json!({"apiVersion": format!("{GROUP}/v1"), "kind": "Kustomization",
        "metadata": {"name": name, "namespace": "shop"}, "spec": with(usual, spec)})
}

fn config(name: &str, data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "namespace": "shop"}, "data": data})
}

fn secret(name: &str, data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": "shop"}, "stringData": data})
}

fn switched(object: Value, name: &str, value: &str) -> Value {
    with(object, json!({"metadata": {"annotations": {format!("{GROUP}/{name}"): value}}}))
}

fn entry(manager: &str, operation: &str, data: &Value) -> Value {
    let keys: serde_json::Map<_, _> =
        data.as_object().unwrap().keys().map(|key| (format!("f:{key}"), json!({}))).collect();
    json!({"manager": manager, "operation": operation, "apiVersion": "v1", "fieldsType": "FieldsV1", "fieldsV1": {"f:data": keys}})
}

/// A ConfigMap as the Kustomization `web` applied it.
fn applied(name: &str, data: Value) -> Value {
    let labels = json!({format!("{GROUP}/name"): "web", format!("{GROUP}/namespace"): "shop"});
    let metadata = json!({"labels": labels, "managedFields": [entry("kustomize-controller", "Apply", &data)]});
    with(config(name, data), json!({"metadata": metadata}))
}

fn edited(live: Value, manager: &str, data: Value) -> Value {
    let entries = json!([live["metadata"]["managedFields"][0], entry(manager, "Update", &data)]);
    with(live, json!({"metadata": {"managedFields": entries}, "data": data}))
}
