//! The comment on a pull request.

use serde_json::{Value, json};

use crate::support::Outcome;
use crate::support::scene::{Scene, annotation};

const WEB: &str = "Deployment/web";
const TUNING: &str = "ConfigMap/tuning-5d8f6g7t2c";

/// The same ConfigMap in `count` namespaces, where Git gives each the colour that `colour` picks.
fn environments(count: usize, colour: impl Fn(usize) -> String) -> Scene {
    let mut scene = Scene::of(&["ConfigMap/settings"]);
    let copies = |object: &Value| -> Vec<Value> {
        let in_namespace = |index| {
            let mut copy = object.clone();
            copy["metadata"]["namespace"] = format!("env-{index}").into();
            copy
        };
        (0..count).map(in_namespace).collect()
    };
    (scene.git, scene.live) = (copies(&scene.git[0]), copies(&scene.live[0]));
    scene.git.iter_mut().enumerate().for_each(|(index, manifest)| manifest["data"]["colour"] = colour(index).into());
    scene
}

#[track_caller]
fn assert_in_order(outcome: &Outcome, parts: &[&str]) {
    let places: Vec<_> = parts.iter().map(|part| outcome.prints(part).stdout.find(part)).collect();
    assert!(places.is_sorted(), "{}", outcome.stdout);
}

#[test]
fn the_verdict_comes_first_and_then_the_risks() {
    let scene = Scene::app(&[WEB, "Service/web", "Secret/token"])
        .only_live("PersistentVolumeClaim/data-db-0")
        .only_live("Namespace/shop")
        .live(
            "Namespace/shop",
            json!({"metadata": {"annotations": {"argocd.argoproj.io/sync-options": "PruneLast=true"}}}),
        )
        .git_at(WEB, "/spec/template/spec/containers/0/image", json!("web:2"))
        .git("Service/web", json!({"spec": {"clusterIP": "10.96.0.51"}}))
        .git("Secret/token", json!({"stringData": {"dropped": null}}));
    let risks = [
        "**Rejected**: `Service shop/web",
        "**Deleted**: `Namespace shop",
        "**Deleted**: `PersistentVolumeClaim",
        "**Pods will restart**: `Deployment",
        "**Will not take effect**: `Secret",
    ];
    assert_in_order(
        &scene.run("diff -o markdown"),
        &[&["### ❌ Fix this first", "OutOfSync: 2 to update, 2 to prune"], &risks[..], &["<details"]].concat(),
    );
}

#[test]
fn scaling_restarts_no_pods() {
    Scene::of(&["Deployment/scaled"]).run("diff -o markdown").prints("- 5\n+ 2\n").never_shows("restart");
}

#[test]
fn the_same_change_in_thirty_environments_is_shown_once() {
    let outcome = environments(30, |_| "blue".to_owned()).run("diff -o markdown");
    assert_eq!(outcome.prints("and 29 more").prints("env-29").stdout.matches("+ blue").count(), 1);
}

#[test]
fn a_hash_suffixed_config_map_is_a_rename_with_its_real_difference() {
    let renamed = |scene: Scene| {
        let new_name = "tuning-9h2kc4b7mt";
        let scene = scene.git_at(WEB, "/spec/template/spec/containers/0/envFrom/0/configMapRef/name", json!(new_name));
        scene.git(TUNING, json!({"metadata": {"name": new_name}, "data": {"threads": "8"}})).run("diff -o markdown")
    };
    for scene in [Scene::app(&[WEB, TUNING]), Scene::of(&[WEB, TUNING])] {
        renamed(scene)
            .prints("Rename <code>ConfigMap shop/tuning-9h2kc4b7mt")
            .prints("- \"4\"\n+ \"8\"")
            .never_shows("fast")
            .never_shows("Delete");
    }
}

#[test]
fn a_long_comment_is_cut_from_the_least_important_and_says_so() {
    let mut scene = environments(500, |index| format!("colour {index}"));
    scene.git[499]["data"]["no spaces"] = "refused".into();
    let scene = scene.git("ConfigMap/settings", annotation("a", "b"));
    for (flag, most) in [("", 65_536), ("--max-bytes 5000", 5_000), ("--max-bytes 1200", 1_200)] {
        let outcome = scene.run(&format!("diff -o markdown {flag}"));
        outcome.prints("500 to update").prints("**Rejected**").prints("Left out to fit");
        assert!(outcome.stdout.len() <= most);
        assert_eq!(outcome.stdout.matches("<details").count(), outcome.stdout.matches("</details>").count());
    }
    assert!(scene.run("diff -o markdown --max-bytes 6").stdout.len() <= 6);
}
