//! `diff`, `status` and `explain` with only `--live`.

use serde_json::{Value, json};

use super::{config_map, dump, entry, example, names};
use crate::support::scene::fields;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// A ConfigMap that holds `data`, and to which `applied` was last applied.
fn applied(applied: Value, data: Value, managers: Value) -> Value {
    let annotations = json!({LAST_APPLIED: config_map("settings", applied, json!({})).to_string()});
    config_map("settings", data, json!({"annotations": annotations, "managedFields": managers}))
}

fn owning_annotation(manager: &str, hour: u8, data: Value) -> Value {
    entry(
        manager,
        "Update",
        hour,
        json!({"f:metadata": {"f:annotations": {format!("f:{LAST_APPLIED}"): {}}}, "f:data": data}),
    )
}

#[test]
fn a_fresh_install_shows_nothing() {
    let scratch = example();
    let outcome = scratch.run_with_stdin("diff --live -", scratch.read("fresh.yaml"));
    assert_eq!(outcome.exits(0).stdout, "Synced: 4 as last applied, 1 with no field overwritten\n");
    assert_eq!(outcome.stderr, "");
}

#[test]
fn drift_has_its_field_its_manager_and_its_time() {
    let outcome = example().run("diff --live live.yaml -o json");
    let web = outcome.exits(1).resource("Deployment/web");
    let (change, added) = (&web["changes"][0], &web["unmanaged"][0]);
    assert_eq!(fields(&web["changes"]), ["spec.template.spec.containers[name=web].image"]);
    assert_eq!([&change["from"], &change["to"], &change["cause"]], ["web:1.4-hotfix", "web:1.4", "drift"]);
    assert_eq!(added["field"], "spec.template.spec.containers[name=web].env[name=DEBUG]");
    for edit in [change, added] {
        assert_eq!(edit["manager"], "kubectl-set");
        assert!(edit["time"].as_str().unwrap().ends_with('Z'));
    }
    let expected = ["ConfigMap/cache", "ConfigMap/settings", "Namespace/shop", "Service/web", "Deployment/web"];
    assert_eq!(names(&outcome.list("resources")), expected);
}

#[test]
fn an_edit_to_what_helm_installed_says_that_the_old_value_is_lost() {
    let scratch = example();
    scratch.run("diff --live live.yaml").prints("2gb → (applied value lost)");
    let cache = scratch.run("diff --live live.yaml -o json").resource("ConfigMap/cache");
    assert_eq!((&cache["checkedAgainst"], &cache["changes"][0]["lost"]), (&json!("managed-fields"), &json!(true)));
    assert_eq!(cache["patch"], json!([]));
    let ignored =
        scratch.run("diff --live live.yaml -o json --ignore ConfigMap/cache:/data").resource("ConfigMap/cache");
    assert_eq!((&ignored["sync"], fields(&ignored["ignored"])), (&json!("Synced"), vec!["data.max-memory"]));
}

#[test]
fn an_object_with_no_record_is_not_checked_and_a_dump_of_such_is_not_synced() {
    let bare = config_map("bare", json!({"a": "1"}), json!({}));
    dump(std::slice::from_ref(&bare)).run("diff --live live.json").exits(1).prints("Unknown: 1 not checked");
    let scratch = dump(&[bare, applied(json!({"a": "1"}), json!({"a": "1"}), Value::Null)]);
    scratch.run("diff --live live.json").exits(0).prints("1 not checked").complains("--show-managed-fields");
    assert_eq!(scratch.run("diff --live live.json -o json").resource("ConfigMap/bare")["sync"], Value::Null);
    scratch.run("diff --live live.json --fail-on unknown").exits(1);
}

#[test]
fn a_removed_key_is_drift_and_a_webhooks_value_is_not() {
    let managers = json!([owning_annotation("kubectl-client-side-apply", 1, json!({"f:mutated": {}}))]);
    let live = applied(json!({"gone": "1", "mutated": "1"}), json!({"mutated": "2"}), managers);
    let outcome = dump(&[live]).run("diff --live live.json -o json");
    assert_eq!(fields(&outcome.exits(1).resource("ConfigMap/settings")["changes"]), ["data.gone"]);
}

#[test]
fn an_annotation_that_a_person_rewrote_is_not_taken_for_the_deployers() {
    for (deployer, person) in
        [("argocd-controller", "kubectl-client-side-apply"), ("kubectl-client-side-apply", "kubectl-replace")]
    {
        let managers = json!([
            entry(deployer, "Update", 1, json!({"f:data": {"f:a": {}}})),
            owning_annotation(person, 2, json!({"f:b": {}}))
        ]);
        let data = json!({"a": "1", "b": "by hand"});
        let outcome = dump(&[applied(data.clone(), data, managers)]).run("diff --live live.json -o json");
        let changes = &outcome.exits(1).resource("ConfigMap/settings")["changes"];
        assert_eq!((fields(changes), &changes[0]["manager"]), (vec!["data.b"], &json!(person)));
    }
}

#[test]
fn under_server_side_apply_a_controllers_fields_and_a_stale_annotation_are_no_drift() {
    let managers = json!([
        owning_annotation("kubectl-client-side-apply", 1, json!({"f:old": {}})),
        entry("kustomize-controller", "Apply", 2, json!({"f:data": {"f:a": {}}})),
        entry("cert-injector", "Update", 3, json!({"f:data": {"f:ca": {}}})),
        entry("kubectl-label", "Update", 4, json!({"f:metadata": {"f:labels": {".": {}, "f:team": {}}}})),
    ]);
    let mut live = applied(json!({"a": "1", "old": "1"}), json!({"a": "2", "old": "1", "ca": "x"}), managers);
    live["metadata"]["labels"] = json!({"team": "web"});
    let outcome = dump(&[live]).run("diff --live live.json -o json");
    assert_eq!(fields(&outcome.exits(0).resource("ConfigMap/settings")["unmanaged"]), ["metadata.labels.team"]);
}

#[test]
fn a_secret_that_was_edited_shows_no_value() {
    let managers = [
        entry("helm", "Update", 1, json!({"f:type": {}})),
        entry("kubectl-edit", "Update", 2, json!({"f:data": {"f:key": {}}})),
    ];
    let mut secret = config_map("token", json!({"key": "aHVudGVyMg=="}), json!({"managedFields": managers}));
    secret["kind"] = "Secret".into();
    for command in ["diff", "diff -u", "diff -o json --with-objects", "diff -o markdown", "explain"] {
        dump(std::slice::from_ref(&secret))
            .run(&format!("{command} --live live.json"))
            .exits(1)
            .prints("key")
            .never_shows("aHVudGVyMg");
    }
}

#[test]
fn status_and_explain_work_and_plan_needs_git() {
    let scratch = example();
    assert_eq!(
        scratch.run("status --live live.yaml -o json").exits(1).resource("Deployment/web")["health"]["status"],
        "Progressing"
    );
    scratch.run("explain --live live.yaml").exits(1).prints("a hand edit by kubectl-set");
    scratch.run("plan --live live.yaml").exits(2).complains("--git");
    scratch.run("diff --live live.yaml --base main").exits(2).complains("--git");
}

#[test]
fn a_copy_of_a_secret_in_any_annotation_shows_no_value() {
    let secret = |metadata| {
        let mut secret = config_map("token", json!({"key": "aHVudGVyMg=="}), metadata);
        secret["kind"] = "Secret".into();
        secret
    };
    let copy = secret(json!({})).to_string();
    for annotations in [json!({"example.com/backup": copy}), json!(format!("@{{backup={copy}}}"))] {
        let scratch = dump(&[secret(json!({"annotations": annotations}))]);
        scratch.write("git.json", secret(json!({})).to_string());
        scratch.run("normalize live.json").never_shows("aHVudGVyMg");
        scratch.run("compare git.json live.json -v").never_shows("aHVudGVyMg");
        scratch.run("diff --git git.json --live live.json -v -o json --with-objects").never_shows("aHVudGVyMg");
        scratch.run("snapshot live.json").never_shows("aHVudGVyMg");
    }
    let tracked = secret(json!({"annotations": {"argocd.argoproj.io/tracking-id": "user-data:/Secret:shop/token"}}));
    dump(&[tracked]).run("snapshot live.json").exits(0).prints("user-data:/Secret:shop/token");
}

#[test]
fn a_dump_whose_maps_were_turned_into_text_is_not_synced() {
    let flattened = config_map("settings", json!({}), json!({"annotations": "@{a=b}"}));
    dump(&[flattened]).run("diff --live live.json").exits(2).complains("metadata.annotations is not a map");

    let managers = json!([owning_annotation("kubectl-client-side-apply", 1, json!({"f:a": {}}))]);
    let outcome = dump(&[applied(json!({"a": "1"}), json!("@{a=2}"), managers)]).run("diff --live live.json -o json");
    assert_eq!(outcome.exits(1).resource("ConfigMap/settings")["sync"], "Unknown");
}

#[test]
fn an_object_that_is_being_deleted_gets_a_warning() {
    let mut live = applied(json!({"a": "1"}), json!({"a": "1"}), json!([]));
    live["metadata"]["deletionTimestamp"] = "2026-01-01T00:00:00Z".into();
    assert_eq!(dump(&[live]).run("diff --live live.json -o json").warnings("being-deleted").len(), 1);
}
