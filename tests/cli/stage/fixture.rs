//! A Healthy Stage over a Healthy Application, for each test to change in one respect.

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch};

pub const FINISHED: &str = "2026-03-01T10:00:00Z";
pub const NOW: &str = "2026-03-01T12:00:00Z";

/// One release of each range whose rules differ.
pub const RELEASES: [&str; 2] = ["1.9", "1.10"];

/// A JSON merge patch: null takes a field out.
pub fn patched(mut object: Value, patch: &Value) -> Value {
    json_patch::merge(&mut object, patch);
    object
}

/// The Application `web`, Synced and Healthy at the revision `abc`.
pub fn application(patch: Value) -> Value {
    let healthy = json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "Application",
        "metadata": {"name": "web", "namespace": "argocd", "annotations": {"kargo.akuity.io/authorized-stage": "shop:prod"}},
        "spec": {"destination": {"name": "in-cluster", "namespace": "shop"}, "source": {"repoURL": "https://example.com/shop.git"}},
        "status": {
            "health": {"status": "Healthy"},
            "sync": {"status": "Synced", "revision": "abc"},
            "operationState": {"phase": "Succeeded", "finishedAt": FINISHED},
            "reconciledAt": "2026-03-01T10:00:05Z",
        },
    });
    patched(healthy, &patch)
}

/// The Stage `prod`, which promoted `web` to the revision `abc`.
pub fn stage(patch: Value) -> Value {
    let promoted = json!({
        "apiVersion": "kargo.akuity.io/v1alpha1", "kind": "Stage",
        "metadata": {"name": "prod", "namespace": "shop"},
        "spec": {"promotionTemplate": {"spec": {"steps": [{"uses": "argocd-update"}]}}},
        "status": {"lastPromotion": {"name": "prod.01", "status": {"phase": "Succeeded"}}},
    });
    patched(patched(promoted, &checks(json!([{"name": "web", "desiredRevisions": ["abc"]}]))), &patch)
}

/// The patch for a Stage whose one check has these `apps`.
pub fn checks(apps: Value) -> Value {
    json!({"status": {"lastPromotion": {"status": {"healthChecks": [{"uses": "argocd-update", "config": {"apps": apps}}]}}}})
}

/// The Stage `name`, which asks for the Freight of the Warehouse `main` from `sources`.
pub fn asking(name: &str, sources: Value) -> Value {
    let request = json!({"origin": {"kind": "Warehouse", "name": "main"}, "sources": sources});
    patched(stage(checks(json!([]))), &json!({"metadata": {"name": name}, "spec": {"requestedFreight": [request]}}))
}

/// The Freight `f1` of the Warehouse `main`.
pub fn freight(status: Value) -> Value {
    json!({
        "apiVersion": "kargo.akuity.io/v1alpha1", "kind": "Freight", "metadata": {"name": "f1", "namespace": "shop"},
        "origin": {"kind": "Warehouse", "name": "main"}, "status": status,
    })
}

pub fn dump(objects: &[Value]) -> Scratch {
    Scratch::with(&[("live.json", &json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string())])
}

/// The JSON report, at [`NOW`] unless `flags` name a time.
pub fn judge(objects: &[Value], flags: &str) -> Outcome {
    let now = if flags.contains("--now") { String::new() } else { format!("--now {NOW}") };
    dump(objects).run(&format!("stage --live live.json -o json {now} {flags}"))
}

/// The report's entry for the Stage `prod`.
#[track_caller]
pub fn prod(outcome: &Outcome) -> Value {
    outcome.list("stages").into_iter().find(|stage| stage["name"] == "prod").expect("the Stage prod")
}

/// Asserts the health of `prod`, the exit code that goes with it, and a finding of `rule` that says `text`.
#[track_caller]
pub fn assert_verdict(outcome: &Outcome, health: &str, rule: &str, text: &str) {
    let stage = prod(outcome.exits(i32::from(health != "Healthy")));
    assert_eq!(stage["health"], health, "{stage:#}");
    let finding = stage["findings"].as_array().unwrap().iter().find(|finding| finding["rule"] == rule);
    let message = &finding.unwrap_or_else(|| panic!("no {rule} in {stage:#}"))["message"];
    assert_says(message, text);
    assert_eq!(stage["issues"].as_array().unwrap().contains(message), health != "Healthy");
}

#[track_caller]
pub fn assert_says(message: &Value, text: &str) {
    assert!(message.as_str().is_some_and(|message| message.contains(text)), "no {text:?} in {message}");
}
