//! Ignore rules stay in view: those that cannot work, and what a sync does to ignored fields.

use serde_json::{Value, json};

use crate::support::Outcome;
use crate::support::scene::Scene;

const SCALED: &str = "Deployment/scaled";

fn rule(pointer: &str) -> Value {
    json!({"group": "apps", "kind": "Deployment", "jsonPointers": [pointer]})
}

fn with(mut rule: Value, patch: Value) -> Outcome {
    json_patch::merge(&mut rule, &patch);
    Scene::app(&[SCALED]).ignoring(json!([rule])).diff()
}

#[test]
fn a_rule_that_matches_nothing_gets_its_likely_fix() {
    for (patch, fix) in [
        (json!({"group": null}), "write group: apps"),
        (json!({"group": "apps/v1"}), "write group: apps"),
        (json!({"kind": "deployment"}), "did you mean \"Deployment\""),
        (json!({"name": "scale*"}), "exactly one of scaled"),
        (json!({"namespace": "prod"}), "is in the namespace shop"),
    ] {
        let warnings = with(rule("/spec/replicas"), patch).warnings("ignore-rule-matches-nothing");
        assert!(warnings[0].contains("spec.ignoreDifferences[0]") && warnings[0].contains(fix), "{warnings:?}");
    }
}

#[test]
fn of_argocd_cms_rules_only_a_forgotten_group_is_a_warning() {
    let warnings = |key: &str| {
        let key = format!("resource.customizations.ignoreDifferences.{key}");
        Scene::app(&[SCALED])
            .setting(&key, "jsonPointers: [/spec/replicas]")
            .diff()
            .warnings("ignore-rule-matches-nothing")
    };
    assert!(warnings("Deployment")[0].contains("apps_Deployment"));
    assert!(warnings("batch_Job").is_empty());
}

#[test]
fn a_pointer_that_cannot_work_gets_its_fix() {
    for (pointer, fix) in [
        ("/spec/template/spec/containers/*/image", ".spec.template.spec.containers[]?.image"),
        ("/metadata/annotations/example.com/team", "write /metadata/annotations/example.com~1team"),
        ("/spec/template/metadata/labels/app.kubernetes.io/name", "app.kubernetes.io~1name"),
    ] {
        assert!(with(rule(pointer), json!({})).warnings("ignore-rule-bad-pointer")[0].contains(fix), "{pointer}");
    }
}

#[test]
fn a_misspelt_key_is_a_warning() {
    let outcome = with(rule("/spec/paused"), json!({"jsonPointer": ["/spec/replicas"]}));
    assert!(outcome.warnings("ignore-rule-has-no-effect")[0].contains("did you mean \"jsonPointers\""));
}

#[test]
fn a_valid_rule_that_hides_nothing_is_no_warning() {
    assert_eq!(with(rule("/spec/paused"), json!({})).list("warnings"), [Value::Null; 0]);
}

#[test]
fn an_ignored_field_that_a_sync_overwrites_is_a_warning() {
    let scene = Scene::app(&[SCALED]).ignoring(json!([rule("/spec/replicas")]));
    assert!(scene.diff().warnings("ignored-field-overwritten")[0].contains("RespectIgnoreDifferences=true"));
    assert_eq!(scene.sync_option("RespectIgnoreDifferences=true").diff().list("warnings"), [Value::Null; 0]);
}

#[test]
fn a_change_in_git_that_is_held_back_is_a_warning() {
    let scene = Scene::app(&["Deployment/web"]).git("Deployment/web", json!({"spec": {"replicas": 3}}));
    let outcome = scene.ignoring(json!([rule("/spec/replicas")])).sync_option("RespectIgnoreDifferences=true").diff();
    assert!(outcome.exits(0).warnings("ignored-change-not-applied")[0].contains("spec.replicas"));
}
