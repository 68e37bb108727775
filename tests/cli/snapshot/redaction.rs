//! `--redact`

use serde_json::{Value, json};

use super::{FLAGS, changes, diff, snapshot_of};
use crate::support::Scratch;

const RULE: &str = "--redact Pod:/spec/containers/*/env";

fn pod(image: &str, password: &str) -> Value {
    let container = json!({"name": "web", "image": image, "env": [{"name": "PASSWORD", "value": password}]});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"containers": [container]}})
}

fn live() -> String {
    let mut live = pod("web:1", "planted");
    live["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": live.to_string()});
    live.to_string()
}

#[test]
fn a_redacted_field_is_gone_from_live_and_last_applied_and_is_not_compared() {
    let scratch = snapshot_of(&live(), RULE);
    let stored = scratch.read("snapshot.yaml");
    assert!(stored.contains("PASSWORD") && !stored.contains("planted"), "{stored}");
    diff(&scratch, &pod("web:1", "other").to_string()).exits(0).complains("not compared");
    assert_eq!(changes(&diff(&scratch, &pod("web:2", "planted").to_string())), ["/spec/containers/0/image"]);
}

#[test]
fn with_digests_it_is_compared() {
    let scratch = snapshot_of(FLAGS, "--secrets hmac --redact ConfigMap/flags:/data/mode");
    assert!(!scratch.read("snapshot.yaml").contains("fast"));
    diff(&scratch, FLAGS).exits(0);
    assert_eq!(changes(&diff(&scratch, &FLAGS.replace("fast", "slow"))), ["/data/mode"]);
}

#[test]
fn managed_fields_do_not_spell_a_redacted_value() {
    let managed = json!([{"manager": "m", "fieldsV1": {"f:spec": {"f:tokens": {"v:\"planted\"": {}}}}}]);
    let metadata = json!({"name": "w", "managedFields": managed});
    let live = json!({"apiVersion": "x.io/v1", "kind": "W", "metadata": metadata, "spec": {"tokens": ["planted"]}});
    assert!(!snapshot_of(&live.to_string(), "--redact x.io/W:/spec").read("snapshot.yaml").contains("planted"));
}

#[test]
fn a_rule_that_can_do_no_good_is_reported() {
    let scratch = Scratch::with(&[("live.yaml", FLAGS)]);
    scratch.run("snapshot live.yaml --redact ConfigMap:/data/nope").exits(0).complains("[redact-matches-nothing]");
    scratch.run("snapshot live.yaml --redact ConfigMap:/metadata").exits(2).complains("identifies the object");
    scratch.run("snapshot live.yaml --redact ConfigMap:data").exits(2).complains("not a JSON pointer");
}
