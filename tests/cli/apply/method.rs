//! `--apply auto`: how the live object was applied, and by whom.

use serde_json::{Value, json};

use super::story::*;

/// Whether a sync removes the key `old`, which Git has dropped, from a ConfigMap with this history.
fn removes_old_key(last_applied: Option<Value>, entries: &[Entry], flags: &str) -> bool {
    let live = config_map(json!({"a": "1", "old": "1"}));
    let live = last_applied.map_or_else(|| live.clone(), |data| applied(&live, &config_map(data)));
    sync(&config_map(json!({"a": "1"})), &managed(&live, entries), flags).resource["sync"] == "OutOfSync"
}

const BOTH_KEYS: &[&str] = &["data/a", "data/old"];

#[test]
fn the_manager_is_the_one_that_applied_the_fields_of_git() {
    for manager in [ARGO_CD, "kustomize-controller", "kubectl", "release-script"] {
        assert!(removes_old_key(None, &[applies(manager, BOTH_KEYS)], ""), "{manager}");
    }
}

#[test]
fn a_named_manager_removes_nothing_of_another() {
    assert!(!removes_old_key(None, &[applies("kubectl", BOTH_KEYS)], "--apply server --field-manager ci"));
}

#[test]
fn someone_else_who_applies_is_not_taken_for_the_sync() {
    let client_side = || updates("kubectl-client-side-apply", &[OWNS_LAST_APPLIED, "data/a"]);
    assert!(!removes_old_key(Some(json!({"a": "1"})), &[client_side(), applies("config-operator", BOTH_KEYS)], ""));
    assert!(!removes_old_key(Some(json!({"a": "1"})), &[client_side(), applies("script", &["data/old"])], ""));
}

#[test]
fn the_later_of_both_ways_of_applying_counts() {
    let client_side = || updates(ARGO_CD, &[OWNS_LAST_APPLIED]);
    assert!(removes_old_key(Some(json!({"a": "1"})), &[client_side(), applies(ARGO_CD, BOTH_KEYS)], ""));
    assert!(!removes_old_key(Some(json!({"a": "1"})), &[applies(ARGO_CD, BOTH_KEYS), client_side()], ""));
}

#[test]
fn a_live_object_too_big_for_last_applied_was_applied_server_side() {
    let big = config_map(json!({"dashboard": "x".repeat(300_000)}));
    sync(&big, &big, "").is_synced();
    sync(&big, &big, "--apply client").is_rejected("256 KiB");
}
