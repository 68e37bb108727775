//! Manifests, live objects with a history, and one run of `diff` over a pair of them.

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch};

pub const CONTAINER: &str = "/spec/template/spec/containers/0";
pub const ARGO_CD: &str = "argocd-controller";
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// `object` with an RFC 7386 patch laid over it.
pub fn with(object: &Value, patch: Value) -> Value {
    let mut object = object.clone();
    json_patch::merge(&mut object, &patch);
    object
}

pub fn object(api_version: &str, kind: &str, body: Value) -> Value {
    let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "web", "namespace": "shop"}});
    for (key, value) in body.as_object().unwrap() {
        object[key] = if key == "metadata" { with(&object[key], value.clone()) } else { value.clone() };
    }
    object
}

pub fn config_map(data: Value) -> Value {
    object("v1", "ConfigMap", json!({"data": data}))
}

pub fn service(spec: Value) -> Value {
    object("v1", "Service", json!({"spec": with(&json!({"selector": {"app": "web"}}), spec)}))
}

/// A Deployment whose one container has these fields too.
pub fn deployment(container: Value) -> Value {
    let containers = [with(&json!({"name": "web", "image": "web:1"}), container)];
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": containers}});
    object(
        "apps/v1",
        "Deployment",
        json!({"spec": {"selector": {"matchLabels": {"app": "web"}}, "template": template}}),
    )
}

/// A Deployment with variables written as `A=1 B=2`.
pub fn with_env(variables: &str) -> Value {
    deployment(json!({"env": env(variables)}))
}

pub fn env(variables: &str) -> Value {
    let pairs = variables.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.map(|(name, value)| json!({"name": name, "value": value})).collect()
}

/// `live` as it is after `kubectl apply` of `last` and any edits since.
pub fn applied(live: &Value, last: &Value) -> Value {
    with(live, json!({"metadata": {"annotations": {LAST_APPLIED: last.to_string()}}}))
}

/// One entry of `managedFields`. `paths` are `/`-separated; a step with `{` is an item's key, and one with `"` a set's value.
pub struct Entry<'a> {
    pub manager: &'a str,
    pub operation: &'a str,
    pub paths: &'a [&'a str],
}

pub fn applies<'a>(manager: &'a str, paths: &'a [&'a str]) -> Entry<'a> {
    Entry { manager, operation: "Apply", paths }
}

pub fn updates<'a>(manager: &'a str, paths: &'a [&'a str]) -> Entry<'a> {
    Entry { manager, operation: "Update", paths }
}

/// `live` with `managedFields`, each entry a second later than the one before.
pub fn managed(live: &Value, entries: &[Entry]) -> Value {
    let entry = |(second, entry): (usize, &Entry)| {
        json!({
            "manager": entry.manager, "operation": entry.operation, "apiVersion": live["apiVersion"],
            "time": format!("2026-01-01T00:00:{second:02}Z"), "fieldsType": "FieldsV1", "fieldsV1": fields_v1(entry.paths),
        })
    };
    with(live, json!({"metadata": {"managedFields": Value::from_iter(entries.iter().enumerate().map(entry))}}))
}

/// The path of the last-applied annotation, for an [`Entry`].
pub const OWNS_LAST_APPLIED: &str = "metadata/annotations/LAST_APPLIED";

fn fields_v1(paths: &[&str]) -> Value {
    let mut root = json!({});
    for path in paths {
        path.split('/').fold(&mut root, |node, step| {
            let (prefix, is_item) = match step.as_bytes()[0] {
                b'{' => ("k", true),
                b'"' => ("v", false),
                _ => ("f", false),
            };
            let child = &mut node[format!("{prefix}:{}", step.replace("LAST_APPLIED", LAST_APPLIED))];
            if child.is_null() {
                *child = if is_item { json!({".": {}}) } else { json!({}) };
            }
            child
        });
    }
    root
}

/// The report of `diff` on one resource.
pub struct Sync {
    pub outcome: Outcome,
    pub resource: Value,
}

pub fn sync(git: &Value, live: &Value, flags: &str) -> Sync {
    let outcome = diff_all(std::slice::from_ref(git), std::slice::from_ref(live), flags);
    let resource =
        outcome.resource(&format!("{}/{}", git["kind"].as_str().unwrap(), git["metadata"]["name"].as_str().unwrap()));
    Sync { outcome, resource }
}

pub fn create(git: &Value, flags: &str) -> Sync {
    sync(git, &object("v1", "Namespace", json!({})), flags)
}

pub fn diff_all(git: &[Value], live: &[Value], flags: &str) -> Outcome {
    let list = |items: &[Value]| json!({"apiVersion": "v1", "items": items, "kind": "List"}).to_string();
    let scratch = Scratch::with(&[("git.json", &list(git)), ("live.json", &list(live))]);
    scratch.run(&format!("diff --git git.json --live live.json -o json --with-objects {flags}"))
}

impl Sync {
    #[track_caller]
    pub fn is_synced(&self) -> &Self {
        assert_eq!(self.resource["sync"], "Synced", "{:#}", self.resource);
        self
    }

    /// The sync goes through and stores `expected` at `pointer`. A null stands for no value.
    #[track_caller]
    pub fn stores(&self, pointer: &str, expected: Value) -> &Self {
        assert_eq!(self.resource["rejected"], Value::Null);
        assert_eq!(self.resource["predicted"].pointer(pointer).unwrap_or(&Value::Null), &expected);
        self
    }

    #[track_caller]
    pub fn stores_env(&self, variables: &str) -> &Self {
        self.stores(&format!("{CONTAINER}/env"), env(variables))
    }

    #[track_caller]
    pub fn is_rejected(&self, words: &str) -> &Self {
        let message = self.resource["rejected"]["message"].as_str().unwrap_or_default();
        assert!(message.contains(words), "expected a refusal with {words:?}, got {message:?}");
        self
    }

    /// The report's list `name`, each entry cut down to the values of `keys` and joined by spaces.
    pub fn rows(&self, name: &str, keys: &[&str]) -> Vec<String> {
        let row = |entry: &Value| keys.iter().filter_map(|key| entry[key].as_str()).collect::<Vec<_>>().join(" ");
        self.resource[name].as_array().into_iter().flatten().map(row).collect()
    }

    pub fn warning_codes(&self) -> Vec<String> {
        self.outcome.list("warnings").iter().map(|warning| warning["code"].as_str().unwrap().to_owned()).collect()
    }
}
