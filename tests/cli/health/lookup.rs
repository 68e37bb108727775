//! Which check judges an object, and with which libraries.

use serde_json::{Value, json};

use super::{WIDGET, argocd_cm, only_health, saying};
use crate::support::{Outcome, Scratch};

const CRON_JOB: &str = "{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, spec: {}, status: {}}";
const LOST_CLAIM: &str = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: p}, status: {phase: Lost}}";

/// Each of `folders` gets a script whose message is the folder's name.
fn judge(live: &str, settings: &Value, folders: &[&str]) -> Outcome {
    let scratch = Scratch::with(&[("live.yaml", live), ("cm.yaml", &argocd_cm(settings))]);
    for folder in folders {
        scratch.write(&format!("checks/{folder}/health.lua"), saying("Healthy", folder));
    }
    let folder_flag = if folders.is_empty() { "" } else { "--health-dir checks" };
    scratch.run(&format!("health live.yaml --argocd-cm cm.yaml -o json {folder_flag}"))
}

fn older_key(entries: &Value) -> Value {
    json!({"resource.customizations": entries.to_string()})
}

#[test]
fn the_first_check_found_decides() {
    let message =
        |settings: &Value, folders: &[&str]| only_health(&judge(CRON_JOB, settings, folders))["message"].clone();
    let wildcard = older_key(&json!({"bat*/*": {"health.lua": saying("Healthy", "wildcard")}}));
    let mut exact = wildcard.clone();
    exact["resource.customizations.health.batch_CronJob"] = saying("Healthy", "exact").into();
    let folders = ["batch/CronJob", "_/CronJob", "batch/_"];

    assert_eq!(message(&exact, &folders), "exact");
    assert_eq!(message(&wildcard, &folders), "wildcard");
    assert_eq!(message(&json!({}), &folders), "batch/CronJob");
    assert_eq!(message(&json!({}), &folders[1..]), "_/CronJob");
    assert_eq!(message(&json!({}), &folders[2..]), "batch/_");
    assert_eq!(only_health(&judge(CRON_JOB, &json!({}), &["other.io/Thing"]))["source"], "bundled");
}

#[test]
fn a_script_beats_a_built_in_check_in_both_spellings() {
    let script = saying("Suspended", "");
    let newer = json!({"resource.customizations.health.PersistentVolumeClaim": script});
    for settings in [newer, older_key(&json!({"PersistentVolumeClaim": {"health.lua": script}}))] {
        let health = only_health(&judge(LOST_CLAIM, &settings, &[]));
        assert_eq!((&health["status"], &health["source"]), (&json!("Suspended"), &json!("argocd-cm")));
    }
    assert_eq!(only_health(&judge(LOST_CLAIM, &json!({}), &["PersistentVolumeClaim"]))["source"], "health-dir");
}

#[test]
fn a_wildcard_with_a_slash_misses_the_core_group() {
    let settings = older_key(&json!({"*/*": {"health.lua": saying("Healthy", "")}}));
    assert_eq!(only_health(&judge(WIDGET, &settings, &[]))["status"], "Healthy");
    assert_eq!(only_health(&judge(LOST_CLAIM, &settings, &["_/_"]))["status"], "Degraded");
    assert!(only_health(&judge(WIDGET, &json!({}), &["_"])).is_null());
}

#[test]
fn no_status_does_not_fall_back_to_the_built_in_check() {
    let settings = json!({"resource.customizations.health.PersistentVolumeClaim": "return {}"});
    assert!(only_health(judge(LOST_CLAIM, &settings, &[]).exits(0)).is_null());
}

#[test]
fn the_string_library_needs_use_open_libs() {
    const KEY: &str = "resource.customizations.health.example.com_Widget";
    for expression in ["string.upper('a')", "('a'):upper()", "math.floor(1) .. ''", "os.date('%Y')"] {
        let script = format!("local text = {expression}\nreturn {{status = 'Healthy', message = text}}");
        let refusal = only_health(&judge(WIDGET, &json!({KEY: script}), &[]))["message"].as_str().unwrap().to_owned();
        assert!(refusal.starts_with(&format!("{KEY}:1: ")) && refusal.contains("useOpenLibs"), "{refusal}");

        let newer = json!({KEY: script, "resource.customizations.useOpenLibs.example.com_Widget": "true"});
        let older = older_key(&json!({"example.com/Widget": {"health.lua": script, "health.lua.useOpenLibs": true}}));
        for settings in [newer, older] {
            judge(WIDGET, &settings, &[]).exits(0);
        }
    }
}

#[test]
fn tables_and_the_clock_need_no_open_libs() {
    let script =
        "local os = require('os') return {status = 'Healthy', message = table.concat({os.date('%Y', 0), 'x'})}";
    let settings = json!({"resource.customizations.health.example.com_Widget": script});
    assert_eq!(only_health(&judge(WIDGET, &settings, &[]))["message"], "1970x");
}

#[test]
fn a_folder_shares_modules_between_its_scripts() {
    let scratch = Scratch::with(&[
        ("live.yaml", WIDGET),
        ("checks/lib/team/rules.lua", "return {status = 'Suspended'}"),
        ("checks/example.com/Widget/health.lua", "return require('team.rules')"),
    ]);
    assert_eq!(only_health(&scratch.run("health live.yaml --health-dir checks -o json"))["status"], "Suspended");
}

#[test]
fn checks_that_cannot_be_used_are_errors() {
    let switch = json!({"resource.customizations.useOpenLibs.example.com_Widget": "maybe"});
    judge(WIDGET, &switch, &[]).exits(2).complains("useOpenLibs.example.com_Widget").complains("maybe");
    let scratch = Scratch::with(&[("live.yaml", WIDGET), ("checks/Widget.lua", "")]);
    scratch.run("health live.yaml --health-dir checks").exits(2).complains("GROUP/KIND/health.lua");
    scratch.run("health live.yaml --script absent.lua").exits(2).complains("absent.lua");
}

#[test]
fn a_script_that_just_misses_its_kind_is_pointed_out() {
    const CODE: &str = "script-misnamed";
    let key = |name: &str| format!("resource.customizations.health.{name}");
    let warnings = |live, name| judge(live, &json!({key(name): saying("Degraded", "")}), &[]).warnings(CODE);
    for name in ["example.com_widget", "example.com.Widget", "Widget"] {
        let fix = format!(
            "{} never runs on example.com/Widget; to fix that, name it {}",
            key(name),
            key("example.com_Widget")
        );
        assert_eq!(warnings(WIDGET, name), [fix]);
    }
    assert!(judge(CRON_JOB, &json!({}), &["CronJob"]).warnings(CODE)[0].ends_with("name it batch/CronJob/health.lua"));

    let knative = "{apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: s}}";
    for (live, name) in [(WIDGET, "example.com_Widget"), (WIDGET, "other.io_Widget"), (knative, "Service")] {
        assert_eq!(warnings(live, name), [""; 0], "{name}");
    }
}

#[test]
fn a_script_that_returns_nothing_is_told_apart_from_no_script() {
    let scratch = Scratch::with(&[("live.yaml", WIDGET), ("check.lua", "hs = {status = 'Degraded'}")]);
    scratch.run("health live.yaml --script check.lua").exits(0).prints("its script returned no status");
    scratch.run("health live.yaml -v").exits(0).never_shows("its script");
}
