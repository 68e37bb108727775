//! Many Applications in one run, their clusters, and those that cannot be judged.

use serde_json::{Value, json};

use crate::support::Scratch;
use crate::support::scene::{Scene, application, lines, list};

/// `shop` is in sync in `live.json`. `other` is the Application `other` after `patch`, with one new ConfigMap.
fn fleet(patch: Value) -> Scratch {
    let (scene, mut other) = (Scene::of(&["ConfigMap/settings"]), application("other"));
    json_patch::merge(&mut other, &patch);
    let scratch = scene.files();
    scratch.write("apps.json", lines(&[application("shop"), other])).write("shop/all.yaml", lines(&scene.git));
    scratch
        .write("other/new.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: new}}")
        .write("empty.json", list(&[]));
    scratch
}

const DIFF: &str = "diff --app apps.json --repo . -o json";

fn to_prod() -> Value {
    json!({"spec": {"destination": {"server": null, "name": "prod"}}})
}

#[test]
fn each_application_has_its_verdict_beside_the_reported_one() {
    let scratch = fleet(json!({}));
    let mut dumped = application("other");
    dumped["status"] = json!({"sync": {"status": "Synced"}, "health": {"status": "Healthy"}});
    scratch.write("dumped.json", list(&[dumped]));
    let outcome = scratch.run(&format!("{DIFF} --live live.json --live dumped.json"));
    assert_eq!([&outcome.application("shop")["sync"], &outcome.application("other")["sync"]], ["Synced", "OutOfSync"]);
    assert_eq!(outcome.application("other")["reported"], json!({"sync": "Synced", "health": "Healthy"}));
    scratch
        .run("diff --app apps.json --repo . --live live.json --live dumped.json")
        .prints("other: OutOfSync (Argo CD reported Synced)");
}

#[test]
fn a_cluster_with_no_dump_is_unknown() {
    let outcome = fleet(to_prod()).run(&format!("{DIFF} --live live.json"));
    assert_eq!([&outcome.application("shop")["sync"], &outcome.application("other")["sync"]], ["Synced", "Unknown"]);
    assert_eq!(outcome.exits(1).prints("--cluster prod=FILE").resource("ConfigMap/new")["action"], "none");
}

#[test]
fn each_destination_is_judged_by_its_own_dump() {
    let outcome = fleet(to_prod()).run(&format!("{DIFF} --cluster in-cluster=live.json --cluster prod=empty.json"));
    assert_eq!(outcome.application("shop")["sync"], "Synced");
    let created = outcome.resource("ConfigMap/new");
    assert_eq!([&created["action"], &created["cluster"]], ["create", "prod"]);
}

#[test]
fn live_serves_the_only_destination() {
    let outcome = fleet(to_prod()).run(&format!("{DIFF} --app-name other --live empty.json"));
    assert_eq!(outcome.application("other")["sync"], "OutOfSync");
}

#[test]
fn a_cluster_secret_joins_a_name_and_its_server() {
    let scratch = fleet(to_prod());
    let metadata =
        json!({"name": "prod", "namespace": "argocd", "labels": {"argocd.argoproj.io/secret-type": "cluster"}});
    let data = json!({"name": "cHJvZA==", "server": "aHR0cHM6Ly9wcm9kLmV4YW1wbGUuY29t"});
    scratch.write(
        "secret.json",
        list(&[json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})]),
    );
    let outcome = scratch
        .run(&format!("{DIFF} --live live.json --live secret.json --cluster https://prod.example.com=empty.json"));
    assert_eq!(outcome.application("other")["sync"], "OutOfSync");
}

#[test]
fn an_application_that_cannot_be_loaded_proposes_no_prune() {
    let scratch = fleet(json!({}));
    std::fs::remove_dir_all(scratch.path("shop")).unwrap();
    let outcome = scratch.run(&format!("{DIFF} --live live.json"));
    assert_eq!([&outcome.application("shop")["sync"], &outcome.application("other")["sync"]], ["Unknown", "OutOfSync"]);
    assert!(outcome.exits(1).list("resources").iter().all(|resource| resource["action"] != "prune"));
}

#[test]
fn a_malformed_application_is_an_error_and_the_others_are_still_judged() {
    let rules = |rule| json!({"spec": {"ignoreDifferences": [{"kind": "*"}, rule]}});
    for (patch, place) in [
        (
            rules(json!({"kind": "*", "jqPathExpressions": [".a | select("]})),
            "spec.ignoreDifferences[1]: jqPathExpressions[0]",
        ),
        (rules(json!({"kind": "*", "jsonPointers": "/spec"})), "spec.ignoreDifferences[1]: jsonPointers"),
        (rules(json!({"jsonPointers": ["/spec"]})), "spec.ignoreDifferences[1]: kind is missing"),
        (json!({"spec": {"ignoreDifferences": {"kind": "*"}}}), "spec.ignoreDifferences must be a list"),
        (json!({"spec": {"destination": null}}), "spec.destination"),
        (json!({"spec": {"syncPolicy": {"syncOptions": "Prune=false"}}}), "spec.syncPolicy.syncOptions"),
    ] {
        let outcome = fleet(patch).run(&format!("{DIFF} --live live.json"));
        outcome.exits(2).complains(&format!("apps.json:2: Application other: {place}"));
        assert_eq!(
            [&outcome.application("shop")["sync"], &outcome.application("other")["sync"]],
            ["Synced", "Unknown"]
        );
    }
}

#[test]
fn two_applications_that_define_one_resource_get_a_warning() {
    let scratch = fleet(json!({}));
    scratch.write("shop/new.yaml", scratch.read("other/new.yaml"));
    assert_eq!(scratch.run(&format!("{DIFF} --live live.json")).warnings("shared-resource").len(), 1);
}
