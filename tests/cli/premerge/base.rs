//! A pull request is blamed only for what it changes.

use serde_json::{Value, json};

use crate::support::scene::{Scene, application, lines};
use crate::support::{Outcome, Scratch, has_programs};

const SCALED: &str = "Deployment/scaled";
const SETTINGS: &str = "ConfigMap/settings";

fn base() -> Scene {
    Scene::of(&[SCALED, SETTINGS, "Secret/token"])
}

fn against(base: &Scene, head: &Scene, flags: &str) -> Outcome {
    head.files().write("base.json", lines(&base.git)).run(&format!("diff {} --base base.json {flags}", head.flags()))
}

fn recoloured() -> Scene {
    base().git(SETTINGS, json!({"data": {"colour": "blue"}}))
}

#[test]
fn the_change_comes_first_and_older_drift_passes_the_gate() {
    let outcome = against(&base(), &recoloured(), "");
    let (current, older) = outcome.exits(0).stdout.split_once("Older drift").unwrap();
    assert!(current.contains("red → blue") && !current.contains("replicas") && older.contains("spec.replicas"));
    outcome.prints("1 to update, 1 with older drift");
    against(&base(), &recoloured(), "--fail-on drift").exits(1).prints("Gate failed: drift (Deployment shop/scaled)\n");
    against(&base(), &recoloured(), "--fail-on change")
        .exits(1)
        .prints("Gate failed: change (ConfigMap shop/settings)\n");
    against(&base(), &base(), "--fail-on change").exits(0);
}

#[test]
fn one_resource_can_have_both() {
    let head = base().git(SCALED, json!({"spec": {"minReadySeconds": 5}}));
    let changes = against(&base(), &head, "-o json").resource(SCALED)["changes"].take();
    assert_eq!(
        [&changes[0]["field"], &changes[0]["older"], &changes[1]["older"]],
        [&json!("spec.minReadySeconds"), &Value::Null, &json!(true)]
    );
    let rescaled = against(&base(), &base().git(SCALED, json!({"spec": {"replicas": 3}})), "-o json");
    assert_eq!(rescaled.resource(SCALED)["changes"][0]["older"], Value::Null);
}

#[test]
fn a_new_secret_value_is_not_taken_for_the_older_one() {
    let with = |value: &str| base().git("Secret/token", json!({"stringData": {"changed": value}}));
    against(&with("one"), &with("two"), "--fail-on change").exits(1);
}

#[test]
fn only_a_refusal_that_it_touches_fails_the_gate() {
    let refused = |scene: Scene| scene.git(SCALED, json!({"spec": {"replica": 1}}));
    against(&base(), &refused(base()), "").exits(1).prints("Gate failed: rejected (Deployment shop/scaled)");
    against(&refused(base()), &refused(recoloured()), "").exits(0);
}

#[test]
fn a_manifest_that_it_drops_is_a_prune() {
    let head = Scene::of(&[SCALED, "Secret/token"]).only_live(SETTINGS).only_live("Service/web");
    against(&base(), &head, "--fail-on prune").exits(1).prints("Gate failed: prune (ConfigMap shop/settings)\n");
}

#[test]
fn a_dropped_manifest_that_the_dump_cannot_show_is_a_warning() {
    let outcome = against(&base().only_in_git("PersistentVolumeClaim/data-db-0"), &base(), "-o json");
    assert!(outcome.warnings("removal-not-in-dump")[0].contains("data-db-0"));
}

#[test]
fn a_stricter_crd_touches_the_resources_that_it_refuses() {
    let crd = "CustomResourceDefinition/widgets.example.com";
    let before = Scene::of(&[crd]).only_in_git("Widget/small");
    let stricter = json!({"type": "object", "required": ["size"], "x-kubernetes-preserve-unknown-fields": true});
    let after = before.clone().git_at(crd, "/spec/versions/0/schema/openAPIV3Schema", stricter);
    against(&before, &after, "").exits(1).prints("Gate failed: rejected (Widget shop/small)");
}

/// A repository whose `main` has the Applications `shop` and `plugin`, which cannot be rendered offline.
fn repository() -> Scratch {
    let scratch = base().files();
    let (mut shop, mut plugin) = (application("shop"), application("plugin"));
    shop["metadata"]["finalizers"] = json!(["resources-finalizer.argocd.argoproj.io"]);
    plugin["spec"]["source"]["plugin"] = json!({"name": "custom"});
    scratch.write("apps/shop.json", shop.to_string()).write("apps/plugin.json", plugin.to_string());
    scratch.write("shop/all.yaml", lines(&base().git)).write("plugin/input.txt", "a").commit();
    scratch.tool("git checkout --quiet -b change");
    scratch
}

const CHECK: &str = "diff --app apps --repo . --live live.json --base main";

#[test]
fn an_application_that_is_unknown_fails_the_gate_only_when_touched() {
    if !has_programs(&["git"]) {
        return;
    }
    let scratch = repository();
    scratch.write("shop/all.yaml", lines(&recoloured().git)).run(CHECK).exits(0).prints("red → blue");
    scratch.write("plugin/input.txt", "b").run(CHECK).exits(1).prints("Gate failed: unknown (Application plugin)");
}

#[test]
fn a_removed_application_takes_its_resources_with_it() {
    if !has_programs(&["git"]) {
        return;
    }
    let scratch = repository();
    scratch.tool("git rm --quiet apps/shop.json");
    scratch.run(CHECK).prints("3 to prune").complains("removes the Application shop");
}

#[test]
fn what_the_target_branch_gained_meanwhile_is_not_its_doing() {
    if !has_programs(&["git"]) {
        return;
    }
    let scratch = repository();
    scratch.tool("git checkout --quiet main");
    scratch.write("shop/all.yaml", lines(&recoloured().git)).commit().tool("git checkout --quiet change");
    assert_eq!(scratch.run(&format!("{CHECK} -o json")).resource(SETTINGS)["touched"], false);
}

#[test]
fn an_edit_to_a_value_that_the_snapshot_left_out_is_a_change() {
    let check = |head: Scene, flags: &str| {
        let scratch = head.files();
        scratch.write("base.json", lines(&base().git)).run("snapshot live.json --out snapshot.yaml").exits(0);
        scratch.run(&format!("diff --git git.json --base base.json --live snapshot.yaml -n shop {flags}"))
    };
    let rotated = || base().git("Secret/token", json!({"stringData": {"changed": "MARKED-rotated"}}));
    check(rotated(), "").exits(0).prints("edited, not compared with live: data.changed").never_shows("MARKED");
    check(rotated(), "-o markdown").prints("1 edited value not compared").prints("`data.changed`");
    check(rotated(), "-o github").prints("has an edit that was not compared with live");
    let failed = check(rotated(), "--fail-on change -o json");
    assert_eq!(failed.exits(1).resource("Secret/token")["editedNotCompared"][0]["field"], "data.changed");
    let relabelled = base().git("Secret/token", json!({"metadata": {"labels": {"team": "shop"}}}));
    check(relabelled, "").prints("metadata.labels.team").never_shows("edited, not compared");
}
