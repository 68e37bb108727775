//! The three-way strategic merge of `kubectl apply`.

use serde_json::{Value, json};

use super::story::*;

/// Git goes from `last` to `git` while the variables in live are `live`.
fn merge_env(last: &str, git: &str, live: &str) -> Sync {
    sync(&with_env(git), &applied(&with_env(live), &with_env(last)), "")
}

#[test]
fn removes_what_git_dropped_and_keeps_what_others_added() {
    let live = applied(&config_map(json!({"a": "1", "b": "2", "c": "3"})), &config_map(json!({"a": "1", "b": "2"})));
    sync(&config_map(json!({"a": "1"})), &live, "").stores("/data", json!({"a": "1", "c": "3"}));
}

#[test]
fn removes_nothing_without_last_applied() {
    sync(&with_env("A=1"), &with_env("A=1 B=2"), "--apply client").is_synced();
}

#[test]
fn a_null_removes_a_field_whoever_set_it() {
    let live = config_map(json!({"a": "1", "b": "2"}));
    sync(&config_map(json!({"a": "1", "b": null})), &live, "--apply client").stores("/data", json!({"a": "1"}));
}

#[test]
fn dropping_labels_takes_all_of_them_but_dropping_annotations_only_those_of_git() {
    let with_keys =
        |keys: Value| with(&config_map(json!({})), json!({"metadata": {"labels": keys, "annotations": keys}}));
    let live = applied(&with_keys(json!({"ours": "1", "theirs": "2"})), &with_keys(json!({"ours": "1"})));
    sync(&config_map(json!({})), &live, "")
        .stores("/metadata/labels", Value::Null)
        .stores("/metadata/annotations", json!({"theirs": "2"}));
}

#[test]
fn lists_take_the_order_of_git_around_the_items_of_others() {
    merge_env("A=1 B=1", "B=1 A=1", "A=1 B=1").stores_env("B=1 A=1");
    merge_env("A=1 B=1", "A=1 B=2", "A=1 X=1 B=1").stores_env("A=1 X=1 B=2");
    merge_env("A=1", "A=1 N=1", "A=1 X=1").stores_env("A=1 N=1 X=1");
}

#[test]
fn a_new_item_goes_last_when_it_comes_with_a_deletion() {
    merge_env("A=1 B=1", "A=1 N=1", "A=1 B=1 X=1").stores_env("A=1 X=1 N=1");
}

#[test]
fn duplicates_that_match_git_are_left_alone() {
    merge_env("A=1 B=1 A=2", "A=1 B=1 A=2", "A=1 B=1 A=2").is_synced();
}

#[test]
fn a_change_to_the_second_duplicate_lands_on_the_first() {
    merge_env("A=1 A=2", "A=1 A=3", "A=1 A=2").stores_env("A=3 A=2");
}

#[test]
fn changes_to_duplicates_around_another_change_are_refused() {
    merge_env("A=1 B=1 A=2", "A=3 B=2 A=4", "A=1 B=1 A=2").is_rejected("env[name=A] appears twice");
}

#[test]
fn an_item_without_its_merge_key_is_refused() {
    let live = applied(&with_env("A=1"), &with_env("A=1"));
    let git = with(&with_env("A=1"), json!({"spec": {"template": {"spec": {"imagePullSecrets": [{}]}}}}));
    let live = with(&live, json!({"spec": {"template": {"spec": {"imagePullSecrets": [{"name": "registry"}]}}}}));
    sync(&git, &live, "").is_rejected("imagePullSecrets[0] has no name in Git");
}

#[test]
fn a_container_that_is_gone_cannot_come_back_with_a_variable_less() {
    let live = applied(&deployment(json!({"name": "other"})), &with_env("A=1 B=2"));
    sync(&with_env("A=1"), &live, "").is_rejected("containers[name=web] is gone from the live object");
}

#[test]
fn a_new_strategy_clears_the_settings_of_the_old() {
    let last = deployment(json!({}));
    let git = with(&last, json!({"spec": {"strategy": {"type": "Recreate"}}}));
    sync(&git, &applied(&last, &last), "").stores("/spec/strategy", json!({"type": "Recreate"}));
}

#[test]
fn finalizers_merge_as_a_set() {
    let finalized = |names: &[&str]| with(&config_map(json!({})), json!({"metadata": {"finalizers": names}}));
    let live = applied(&finalized(&["x.io/a", "x.io/b", "x.io/theirs"]), &finalized(&["x.io/a", "x.io/b"]));
    sync(&finalized(&["x.io/new", "x.io/a"]), &live, "")
        .stores("/metadata/finalizers", json!(["x.io/new", "x.io/a", "x.io/theirs"]));
}

#[test]
fn an_unreadable_last_applied_is_named_and_not_quoted() {
    let live = applied(&config_map(json!({"a": "1"})), &json!("hunter2"));
    let result = sync(&config_map(json!({"a": "1"})), &live, "");
    assert_eq!(result.warning_codes(), ["unreadable-last-applied"]);
    result.outcome.never_shows("hunter2");
}

#[test]
fn a_resource_version_in_git_that_is_not_live_gets_a_warning() {
    let at = |version: &str| with(&config_map(json!({})), json!({"metadata": {"resourceVersion": version}}));
    assert_eq!(sync(&at("7"), &at("8"), "").is_synced().warning_codes(), ["stale-resource-version"]);
    assert!(sync(&at("8"), &at("8"), "").warning_codes().is_empty());
}

#[test]
fn ten_thousand_variables_are_reversed_and_changed() {
    let variables = |value: &str| (0..10_000).map(|n| format!("V{n}={value} ")).collect::<Vec<_>>();
    let (old, mut new) = (variables("1").concat(), variables("2"));
    new.reverse();
    for flags in ["--apply client", "--apply server"] {
        let result = sync(&with_env(&new.concat()), &with_env(&old), flags);
        assert_eq!(result.resource["predicted"].pointer(&format!("{CONTAINER}/env")), Some(&env(&new.concat())));
    }
}
