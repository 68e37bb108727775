//! Fields whose feature gate is off on a stock server.

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch};

fn pod_template(spec: Value) -> String {
    let metadata = json!({"name": "web", "namespace": "shop"});
    json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": metadata, "template": {"spec": spec}}).to_string()
}

fn diff(git: Value, live: Value) -> Outcome {
    let scratch = Scratch::with(&[("git.json", &pod_template(git)), ("live.json", &pod_template(live))]);
    scratch.run("diff --git git.json --live live.json -o json")
}

fn with_image_volume(reference: &str) -> Value {
    json!({
        "containers": [{"name": "web", "image": "web:1", "volumeMounts": [{"name": "model", "mountPath": "/model"}]}],
        "volumes": [{"name": "model", "image": {"reference": reference}}],
    })
}

#[test]
fn an_image_volume_is_dropped_with_its_mounts() {
    let outcome = diff(with_image_volume("model:1"), json!({"containers": [{"name": "web", "image": "web:1"}]}));
    assert!(outcome.exits(0).warnings("feature-gate")[0].contains("ImageVolume"));
}

#[test]
fn a_gate_that_live_uses_is_on() {
    let outcome = diff(with_image_volume("model:2"), with_image_volume("model:1"));
    assert_eq!(outcome.exits(1).resource("PodTemplate/web")["changes"][0]["to"], "model:2");
}

#[test]
fn only_a_sidecar_keeps_its_restart_policy() {
    let spec = |policy: Value| {
        json!({
            "containers": [{"name": "web", "image": "web:1"}],
            "initContainers": [{"name": "proxy", "image": "proxy:1", "restartPolicy": policy}],
        })
    };
    diff(spec(json!("Never")), spec(Value::Null)).exits(0);
    diff(spec(json!("Always")), spec(Value::Null)).exits(1);
}
