//! Verification: waiting for the Stage to be Healthy is not the same as running.

use serde_json::{Value, json};

use super::fixture::{application, asking, freight, judge, patched, prod, stage};

/// The state for a Stage with `spec.verification`, an Application of `health`, and these phases, newest first.
fn state(health: &str, phases: &[&str], patch: Value) -> Value {
    let history: Vec<_> = phases.iter().map(|phase| json!({"phase": phase})).collect();
    let current = json!({"items": {"Warehouse/main": {"name": "f1"}}, "verificationHistory": history});
    let verifying = stage(json!({
        "spec": {"verification": {"analysisTemplates": [{"name": "smoke"}]}},
        "status": {"freightHistory": [current, {"verificationHistory": [{"phase": "Failed"}]}]},
    }));
    let objects = [patched(verifying, &patch), application(json!({"status": {"health": {"status": health}}}))];
    prod(&judge(&objects, ""))["verification"].clone()
}

#[test]
fn it_starts_only_once_the_stage_is_healthy() {
    assert_eq!(state("Progressing", &[], json!({})), "waiting-for-health");
    assert_eq!(state("Degraded", &[], json!({})), "waiting-for-health");
    assert_eq!(state("Healthy", &[], json!({})), "running");
    assert_eq!(state("Healthy", &[], json!({"status": {"health": {"status": "Unknown"}}})), "waiting-for-health");
}

#[test]
fn without_a_spec_it_succeeds_as_soon_as_the_stage_is_healthy() {
    let no_spec = json!({"spec": {"verification": null}});
    assert_eq!(state("Healthy", &[], no_spec.clone()), "verified");
    assert_eq!(state("Progressing", &[], no_spec), "waiting-for-health");
}

#[test]
fn any_unfinished_entry_is_running() {
    assert_eq!(state("Healthy", &["Pending"], json!({})), "running");
    assert_eq!(state("Degraded", &["Running"], json!({})), "running");
    assert_eq!(state("Healthy", &["Successful", "Running"], json!({})), "running");
}

#[test]
fn the_newest_entry_decides_and_success_needs_a_healthy_stage() {
    assert_eq!(state("Healthy", &["Successful", "Failed"], json!({})), "verified");
    assert_eq!(state("Degraded", &["Successful"], json!({})), "waiting-for-health");
    for phase in ["Failed", "Error", "Aborted", "Inconclusive"] {
        assert_eq!(state("Healthy", &[phase, "Successful"], json!({})), "failed");
    }
}

#[test]
fn there_is_none_without_current_freight() {
    assert_eq!(state("Healthy", &[], json!({"status": {"freightHistory": null}})), "none");
}

#[test]
fn control_flow_verifies_available_freight_at_once() {
    let gate = patched(asking("prod", json!({"stages": ["test"]})), &json!({"spec": {"promotionTemplate": null}}));
    let with = |status| prod(&judge(&[gate.clone(), freight(status)], ""))["verification"].clone();
    assert_eq!(with(json!({"verifiedIn": {"test": {}}})), "verified");
    assert_eq!(with(json!({})), "none");
}
