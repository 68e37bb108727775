//! Verification: waiting for the Stage to be Healthy is not the same as running.

use serde_json::{Value, json};

use super::fixture::{application, asking, dump, freight, judge, patched, prod, stage};

/// A Stage with `spec.verification`, an Application of `health`, and these phases, newest first. The newest is `v0`.
fn verifying(health: &str, phases: &[&str], patch: Value) -> Vec<Value> {
    let record = |(index, phase)| json!({"id": format!("v{index}"), "phase": phase, "analysisRun": {"namespace": "shop", "name": "run"}});
    let history: Vec<_> = phases.iter().enumerate().map(record).collect();
    let current = json!({"items": {"Warehouse/main": {"name": "f1"}}, "verificationHistory": history});
    let verifying = stage(json!({
        "spec": {"verification": {"analysisTemplates": [{"name": "smoke"}]}},
        "status": {"freightHistory": [current, {"verificationHistory": [{"phase": "Failed"}]}]},
    }));
    vec![patched(verifying, &patch), application(json!({"status": {"health": {"status": health}}}))]
}

fn state(health: &str, phases: &[&str], patch: Value) -> Value {
    prod(&judge(&verifying(health, phases, patch), ""))["verification"].clone()
}

fn state_beside(other: Value, health: &str, phases: &[&str]) -> Value {
    prod(&judge(&[verifying(health, phases, json!({})), vec![other]].concat(), ""))["verification"].clone()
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
    assert_eq!(state("Healthy", &["Failed", "Running"], json!({})), "running");
}

#[test]
fn freight_that_was_verified_stays_so() {
    assert_eq!(state("Healthy", &["Successful", "Failed"], json!({})), "verified");
    assert_eq!(state("Degraded", &["Successful"], json!({})), "verified");
    assert_eq!(state("Healthy", &["Successful"], json!({"status": {"currentPromotion": {"name": "p"}}})), "verified");
    for phase in ["Failed", "Error", "Aborted", "Inconclusive"] {
        assert_eq!(state("Healthy", &[phase], json!({})), "failed");
        assert_eq!(state("Healthy", &[phase, "Successful"], json!({})), "verified");
    }
}

#[test]
fn the_mark_on_the_freight_beats_the_history() {
    assert_eq!(state_beside(freight(json!({"verifiedIn": {"prod": {}}})), "Degraded", &["Failed"]), "verified");
    assert_eq!(state_beside(freight(json!({})), "Degraded", &["Successful"]), "waiting-for-health");
    assert_eq!(state_beside(freight(json!({})), "Healthy", &["Successful"]), "verified");
}

#[test]
fn a_request_counts_for_the_verification_that_it_names() {
    let asks = |what: &str, id: &str| json!({"metadata": {"annotations": {format!("kargo.akuity.io/{what}"): id}}});
    assert_eq!(state("Healthy", &["Failed"], asks("reverify", "v0")), "running");
    assert_eq!(state("Degraded", &["Failed"], asks("reverify", r#"{"id": "v0"}"#)), "waiting-for-health");
    assert_eq!(state("Healthy", &["Failed"], asks("reverify", "v1")), "failed");
    assert_eq!(state("Healthy", &["Running"], asks("abort", "v0")), "failed");
    assert_eq!(state("Healthy", &["Running"], asks("abort", "v1")), "running");
}

#[test]
fn an_analysis_run_that_has_ended_decides() {
    let run = json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "AnalysisRun", "metadata": {"name": "run", "namespace": "shop"},
        "status": {"phase": "Failed"},
    });
    assert_eq!(state_beside(run, "Healthy", &["Running"]), "failed");
}

#[test]
fn the_gate_can_fail_on_the_newest_verification() {
    let exit = |phases| {
        dump(&verifying("Healthy", phases, json!({}))).run("stage --live live.json --fail-on verification").code
    };
    assert_eq!(
        [exit(&["Failed"]), exit(&["Failed", "Successful"]), exit(&["Successful", "Failed"])],
        [1, 1, 0].map(Some)
    );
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
