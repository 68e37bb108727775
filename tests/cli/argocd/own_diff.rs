//! Where Argo CD's own diff misleads, and how far its ignore rules reach.

use std::slice;

use serde_json::{Value, json};

use crate::support::scene::{application, argocd_cm, fields, list};
use crate::support::{Outcome, Scratch};

fn patched(mut object: Value, patch: Value) -> Value {
    json_patch::merge(&mut object, &patch);
    object
}

fn object(api_version: &str, kind: &str, content: Value) -> Value {
    let group = api_version.rsplit_once('/').map_or("", |(group, _)| group);
    let annotations = json!({"argocd.argoproj.io/tracking-id": format!("shop:{group}/{kind}:shop/a")});
    let metadata = json!({"name": "a", "namespace": "shop", "annotations": annotations});
    patched(json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}), content)
}

fn widget(spec: Value) -> Value {
    object("example.com/v1", "Widget", json!({"spec": spec}))
}

fn last_applied(live: Value, manifest: &Value) -> Value {
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": manifest.to_string()});
    patched(live, json!({"metadata": {"annotations": annotations}}))
}

fn owned(live: Value, manager: &str, operation: &str, fields: Value) -> Value {
    let entry =
        json!({"manager": manager, "operation": operation, "apiVersion": live["apiVersion"], "fieldsV1": fields});
    patched(live, json!({"metadata": {"managedFields": [entry]}}))
}

fn options(options: &[&str]) -> Value {
    json!({"spec": {"syncPolicy": {"syncOptions": options}}})
}

/// `patch` is for the Application.
fn diff(patch: Value, git: &Value, live: &[Value]) -> Outcome {
    let application = patched(application("shop"), patch).to_string();
    Scratch::with(&[("app.json", &application), ("git.json", &git.to_string()), ("live.json", &list(live))])
        .run("diff --app app.json --git git.json --live live.json -o json")
}

/// What a sync would find, and what Argo CD shows.
fn statuses(outcome: &Outcome) -> [String; 2] {
    let application = outcome.application("shop");
    let shown = application.get("deployerSync").unwrap_or(&application["sync"]);
    [&application["sync"], shown].map(|status| status.as_str().unwrap().to_owned())
}

#[test]
fn a_key_dropped_from_string_data_shows_as_out_of_sync_until_the_next_sync() {
    let secret = |content| object("v1", "Secret", content);
    let live = secret(json!({"data": {"a": "MQ==", "b": "Mg=="}}));
    let live = last_applied(live, &secret(json!({"stringData": {"a": "1", "b": "2"}})));
    let outcome = diff(json!({}), &secret(json!({"stringData": {"a": "1"}})), &[live]);
    assert_eq!(statuses(&outcome), ["Synced", "OutOfSync"]);
    assert_eq!(["deployer-diff-misleads", "out-of-sync-for-good"].map(|code| outcome.warnings(code).len()), [1, 0]);
}

#[test]
fn new_claim_templates_under_server_side_apply_are_out_of_sync_for_good() {
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    let pod = json!({"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "db", "image": "db:1"}]}});
    let templates = json!([{"metadata": {"name": "data"}, "spec": claim}]);
    let spec = json!({"selector": {"matchLabels": {"a": "b"}}, "template": pod, "volumeClaimTemplates": templates});
    let (git, live) = (object("apps/v1", "StatefulSet", json!({"spec": spec})), [argocd_cm(json!({}))]);
    let warnings = |patch| diff(patch, &git, &live).warnings("out-of-sync-for-good");
    assert!(warnings(options(&["ServerSideApply=true"]))[0].contains("ServerSideDiff=true"));
    assert_eq!(warnings(json!({})), [""; 0]);
    let asks = json!({"metadata": {"annotations": {"argocd.argoproj.io/compare-options": "ServerSideDiff=true"}}});
    assert_eq!(warnings(patched(options(&["ServerSideApply=true"]), asks)), [""; 0]);
}

#[test]
fn a_field_added_inside_a_custom_list_is_missed_and_then_not_synced_either() {
    let git = widget(json!({"parts": [{"name": "x"}]}));
    let live = [last_applied(widget(json!({"parts": [{"name": "x", "weight": 7}]})), &git)];
    assert_eq!(statuses(&diff(json!({}), &git, &live)), ["OutOfSync", "Synced"]);
    let skipped = diff(options(&["ApplyOutOfSyncOnly=true"]), &git, &live);
    assert_eq!(statuses(&skipped), ["Synced", "Synced"]);
    assert_eq!(fields(&skipped.resource("Widget/a")["ineffective"]), ["spec.parts[name=x].weight"]);
}

#[test]
fn respecting_a_field_in_a_custom_list_loses_gits_other_edits_to_it() {
    let rule = json!({"group": "example.com", "kind": "Widget", "jsonPointers": ["/spec/parts/0/image"]});
    let patch = patched(options(&["RespectIgnoreDifferences=true"]), json!({"spec": {"ignoreDifferences": [rule]}}));
    let git = widget(json!({"parts": [{"name": "x", "image": "1", "note": "new"}], "size": 2}));
    let outcome = diff(patch, &git, &[widget(json!({"parts": [{"name": "x", "image": "7"}], "size": 1}))]);
    let resource = outcome.resource("Widget/a");
    assert_eq!(fields(&resource["changes"]), ["spec.size"]);
    assert_eq!(fields(&resource["ineffective"]), ["spec.parts[name=x].note"]);
    assert_eq!(outcome.warnings("out-of-sync-for-good").len(), 1);
}

#[test]
fn string_data_is_neither_hidden_nor_held_back_by_a_rule_on_data() {
    let (git, live) = (json!({"stringData": {"a": "1"}}), json!({"data": {"a": "Mg=="}}));
    let run = |pointer: &str, listed: &[&str]| {
        let rules = json!({"spec": {"ignoreDifferences": [{"kind": "Secret", "jsonPointers": [pointer]}]}});
        diff(
            patched(options(listed), rules),
            &object("v1", "Secret", git.clone()),
            &[object("v1", "Secret", live.clone())],
        )
    };
    run("/stringData", &[]).exits(1);
    assert_eq!(
        run("/data", &["RespectIgnoreDifferences=true"]).exits(0).warnings("ignored-field-overwritten").len(),
        1
    );
}

#[test]
fn a_child_application_loses_its_nulls_and_its_empty_blocks() {
    let child = |source| object("argoproj.io/v1alpha1", "Application", json!({"spec": {"source": source}}));
    let git = child(json!({"path": "a", "directory": {"recurse": false}}));
    let outcome = diff(json!({}), &git, &[last_applied(child(json!({"path": "a"})), &git)]);
    assert_eq!(statuses(&outcome), ["Synced", "OutOfSync"]);
    assert_eq!(outcome.warnings("out-of-sync-for-good").len(), 1);

    let mut git = child(json!({"helm": {"valuesObject": {"size": 1}}}));
    let live = [git.clone()];
    git["spec"]["source"]["helm"]["valuesObject"]["cpu"] = Value::Null;
    let unsent = diff(json!({}), &git, &live).resource("Application/a");
    assert_eq!(fields(&unsent["ineffective"]), ["spec.source.helm.valuesObject.cpu"]);
}

#[test]
fn pointers_and_keys_are_read_as_leniently_as_argo_cd_reads_them() {
    let (git, live) = (widget(json!({"a~b": 1, "list": [1, 2]})), widget(json!({"a~b": 2, "list": [1, 3]})));
    let run = |text: &str| {
        let settings = argocd_cm(json!({"resource.customizations.ignoreDifferences.example.com_Widget": text}));
        diff(json!({}), &git, &[live.clone(), settings])
    };
    run("JSONpointers: [/spec/a~b, /spec/list/-1]").exits(0);
    assert_eq!(run("jsonPointers: [spec/a~b, spec]").exits(1).warnings("ignore-rule-bad-pointer").len(), 2);
}

#[test]
fn managers_are_looked_up_only_under_an_exact_group_and_kind() {
    let map = |value| object("v1", "ConfigMap", json!({"data": {"a": value}}));
    let live = owned(map("2"), "tuner", "Update", json!({"f:data": {"f:a": {}}}));
    for (key, code) in [("_ConfigMap", 0), ("all", 0), ("ConfigMap", 1), ("_Config*", 1)] {
        let key = format!("resource.customizations.ignoreDifferences.{key}");
        diff(json!({}), &map("1"), &[live.clone(), argocd_cm(json!({key: "managedFieldsManagers: [tuner]"}))])
            .exits(code);
    }
}

#[test]
fn a_manager_excuses_only_values_that_git_gives_too() {
    let rules =
        json!({"spec": {"ignoreDifferences": [{"group": "*", "kind": "*", "managedFieldsManagers": ["tuner"]}]}});
    let live = owned(widget(json!({"size": 5})), "tuner", "Update", json!({"f:spec": {"f:size": {}}}));
    let live = [last_applied(live, &widget(json!({"size": 1})))];
    diff(rules.clone(), &widget(json!({"size": 1})), &live).exits(0);
    diff(rules, &widget(json!({})), &live).exits(1);
}

#[test]
fn known_types_need_an_exact_kind_and_replace_the_default_for_rollouts() {
    let rollout = |cpu| {
        let pod = json!({"containers": [{"name": "a", "resources": {"limits": {"cpu": cpu}}}]});
        object("argoproj.io/v1alpha1", "Rollout", json!({"spec": {"template": {"spec": pod}}}))
    };
    let other = "[{field: spec.other, type: core/Quantity}]";
    for (key, code) in [("argoproj.io_Rollout", 1), ("argoproj.io_*", 0)] {
        let settings = argocd_cm(json!({format!("resource.customizations.knownTypeFields.{key}"): other}));
        diff(json!({}), &rollout("0.5"), &[rollout("500m"), settings]).exits(code);
    }
}

#[test]
fn a_misspelt_customization_is_an_error_live_and_a_warning_in_git() {
    let broken = argocd_cm(json!({"resource.customizations.ignoreDifference.all": "jsonPointers: [/a]"}));
    diff(json!({}), &widget(json!({})), slice::from_ref(&broken))
        .exits(2)
        .complains("did you mean \"ignoreDifferences\"?");
    assert_eq!(diff(json!({}), &broken, &[argocd_cm(json!({}))]).warnings("invalid-setting").len(), 1);
}

#[test]
fn a_map_that_a_rule_empties_still_differs_from_no_map() {
    let map = |labels: Value| object("v1", "ConfigMap", json!({"metadata": {"labels": labels}}));
    let rules = json!({"spec": {"ignoreDifferences": [{"kind": "*", "jsonPointers": ["/metadata/labels/team"]}]}});
    let dropping = |labels: Value| [last_applied(map(labels.clone()), &map(labels))];
    assert_eq!(
        statuses(&diff(rules.clone(), &map(Value::Null), &dropping(json!({"team": "a"})))),
        ["Synced", "OutOfSync"]
    );
    let once_by_label = dropping(json!({"app.kubernetes.io/instance": "shop"}));
    assert_eq!(statuses(&diff(rules, &map(Value::Null), &once_by_label)), ["Synced", "Synced"]);
}
