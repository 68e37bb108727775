//! Why a resource is always OutOfSync, and mends that work.

use serde_json::{Value, json};

use crate::support::Scratch;
use crate::support::scene::{Scene, application, list};

const SCALED: &str = "Deployment/scaled";
const HOTFIXED: &str = "Deployment/hotfixed";
const GUARD: &str = "ValidatingWebhookConfiguration/guard";

fn explanation(scene: &Scene, name: &str) -> Value {
    scene.run(&format!("explain {name} -o json")).resource(name)["explanation"].take()
}

fn fix(explanation: &Value, kind: &str) -> Option<String> {
    let found = explanation["mends"].as_array().unwrap().iter().find(|fix| fix["kind"] == kind);
    found.map(|fix| fix["text"].as_str().unwrap().to_owned())
}

#[test]
fn each_field_has_its_three_values_its_owner_and_a_likely_cause() {
    let scene = Scene::app(&[SCALED, HOTFIXED, GUARD, "HorizontalPodAutoscaler/scaled"]);
    let replicas = &explanation(&scene, SCALED)["fields"][0];
    assert_eq!([&replicas["git"], &replicas["lastApplied"], &replicas["live"]], [2, 2, 5]);
    assert_eq!(replicas["owners"], json!(["kube-controller-manager"]));
    assert!(replicas["message"].as_str().unwrap().contains("HorizontalPodAutoscaler shop/scaled"));
    let causes = [SCALED, HOTFIXED, GUARD].map(|name| explanation(&scene, name)["fields"][0]["likelyCause"].take());
    assert_eq!(causes, ["autoscaler", "hand-edit", "ca-bundle"]);
}

#[test]
fn a_value_that_changed_within_the_apply_itself_is_admission() {
    let scene =
        Scene::of(&["ConfigMap/settings"]).live("ConfigMap/settings", json!({"data": {"colour": "approved-red"}}));
    assert_eq!(explanation(&scene, "ConfigMap/settings")["fields"][0]["likelyCause"], "admission");
}

#[test]
fn a_pasted_ignore_rule_gives_synced() {
    for name in [SCALED, HOTFIXED, GUARD] {
        let scene = Scene::app(&[name]);
        let rule = fix(&explanation(&scene, name), "ignore-rule").unwrap();
        let spec = &application("shop")["spec"];
        let pasted = format!(
            "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: shop}}\n{rule}  destination: {}\n",
            spec["destination"]
        );
        scene
            .files()
            .write("app.json", pasted)
            .run(&format!("diff {} --fail-on change,warning", scene.flags()))
            .exits(0);

        let flags = fix(&explanation(&Scene::of(&[name]), name), "ignore-rule").unwrap();
        Scene::of(&[name]).run(&format!("diff {}", flags.replace('\'', ""))).exits(0);
    }
}

#[test]
fn an_edit_is_offered_only_where_it_gives_synced() {
    let hotfix = fix(&explanation(&Scene::of(&[HOTFIXED]), HOTFIXED), "edit");
    assert_eq!(hotfix.unwrap(), "set spec.template.spec.containers[name=web].image to \"web:hotfix\"\n");
    // Client-side apply would reset the dropped field to 1; server-side apply leaves it to its owner.
    assert_eq!(fix(&explanation(&Scene::app(&[SCALED]), SCALED), "edit"), None);
    let server_side = Scene::app(&[SCALED]).sync_option("ServerSideApply=true");
    assert_eq!(fix(&explanation(&server_side, SCALED), "edit").unwrap(), "remove spec.replicas\n");
}

#[test]
fn a_change_in_git_needs_a_sync_and_no_fix() {
    let scene = Scene::of(&[SCALED]).git(SCALED, json!({"spec": {"minReadySeconds": 5}}));
    assert_eq!(explanation(&scene, SCALED)["mends"], json!([]));
}

#[test]
fn it_says_where_argo_cd_reported_otherwise() {
    let scene = Scene::app(&[SCALED]).application(json!({"status": {"sync": {"status": "Synced"}}}));
    scene
        .run("explain")
        .exits(1)
        .prints("Argo CD reported Synced, and these files give OutOfSync")
        .prints("Progressing: ");
}

#[test]
fn a_named_resource_is_judged_alone() {
    let scene = Scene::of(&[SCALED, "ConfigMap/settings"]);
    scene.run("explain configmaps/shop/settings").exits(0).prints("It is in sync").never_shows("scaled");
    scene.run("explain Deployment/scaeld").exits(2).complains("did you mean \"Deployment/scaled\"");
}

#[test]
fn a_moved_item_is_at_its_new_place_in_git_and_at_its_old_one_in_last_applied() {
    let widget = |args: [&str; 2]| json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "w", "namespace": "shop"}, "spec": {"args": args}});
    let mut live = widget(["a", "b"]);
    live["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": live.to_string()});
    let scratch = Scratch::with(&[("git.json", &widget(["b", "a"]).to_string()), ("live.json", &live.to_string())]);
    let found = scratch.run("explain --git git.json --live live.json -o json").resource("Widget/w");
    let fields = found["explanation"]["fields"].as_array().unwrap();
    assert_eq!(fields.len(), 2);
    for field in fields {
        assert_eq!(field["lastApplied"], field["live"], "{field}");
        assert_ne!(field["git"], field["live"], "{field}");
    }
}

#[test]
fn a_list_that_is_reordered_and_changes_length_never_has_one_value_for_git_and_live() {
    let lists = ["a", "ab", "ba", "abc", "cab", "bca", "cba", "bad", "dcab", "aab", "baa", "abab"];
    let widget = |name: &str, letters: &str| {
        let args: Vec<_> = letters.chars().collect();
        let items: Vec<_> = args.iter().map(|letter| json!({"value": letter})).collect();
        let metadata = json!({"name": name, "namespace": "shop"});
        json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata, "spec": {"args": args, "items": items}})
    };
    let (mut git, mut live) = (Vec::new(), Vec::new());
    for (old, new) in lists.iter().flat_map(|old| lists.map(|new| (*old, new))).filter(|(old, new)| old != new) {
        let name = format!("{old}-{new}");
        let mut stored = widget(&name, old);
        let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": stored.to_string()});
        stored["metadata"]["annotations"] = annotations;
        live.push(stored);
        git.push(widget(&name, new));
    }
    let scratch = Scratch::with(&[("git.json", &list(&git)), ("live.json", &list(&live))]);
    let resources = scratch.run("explain --git git.json --live live.json -o json").list("resources");
    assert_eq!(resources.len(), git.len());
    for resource in resources {
        let (fields, changes) = (resource["explanation"]["fields"].as_array().unwrap(), &resource["changes"]);
        assert!(!fields.is_empty());
        for (field, change) in fields.iter().zip(changes.as_array().unwrap()) {
            let shown = [&field["git"], &field["lastApplied"], &field["live"]];
            assert_eq!(shown, [&change["to"], &change["from"], &change["from"]], "{}: {field}", resource["name"]);
            assert_ne!(field["git"], field["live"], "{}: {field}", resource["name"]);
        }
    }
}
