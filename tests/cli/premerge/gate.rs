//! `--fail-on`

use serde_json::json;

use crate::support::scene::Scene;

const SETTINGS: &str = "ConfigMap/settings";
const WEB: &str = "Deployment/web";

#[test]
fn each_condition_fails_on_its_own_finding_alone() {
    let stalled = json!({"status": {"observedGeneration": 1, "conditions": [{"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded"}]}});
    let remote = json!({"spec": {"source": {"plugin": {"name": "custom"}}}});
    let scenes = [
        (Scene::of(&[SETTINGS]), vec![]),
        (Scene::of(&[SETTINGS]).git(SETTINGS, json!({"data": {"size": "large"}})), vec!["change"]),
        (Scene::of(&["Deployment/scaled"]), vec!["change", "drift"]),
        (Scene::app(&[WEB]).only_live(SETTINGS), vec!["change", "prune"]),
        (Scene::of(&[SETTINGS]).git(SETTINGS, json!({"date": {}})), vec!["change", "rejected"]),
        (
            Scene::of(&["Secret/token"]).git("Secret/token", json!({"stringData": {"dropped": null}})),
            vec!["ineffective"],
        ),
        (
            Scene::of(&[SETTINGS]).live(SETTINGS, json!({"metadata": {"managedFields": null}, "data": {"debug": "1"}})),
            vec!["unmanaged"],
        ),
        (Scene::of(&[WEB]).live(WEB, stalled), vec!["degraded"]),
        (Scene::of(&[SETTINGS]).only_in_git(SETTINGS), vec!["warning"]),
    ];
    let all = "change,drift,prune,rejected,ineffective,unmanaged,degraded,unknown,warning";
    for (scene, expected) in scenes {
        let outcome = scene.run(&format!("diff -o json --fail-on {all}"));
        let gate = outcome.exits(i32::from(!expected.is_empty())).json()["gate"].take();
        let failed: Vec<_> =
            gate["failures"].as_array().unwrap().iter().map(|failure| failure["condition"].as_str().unwrap()).collect();
        assert_eq!(failed, expected);
        scene.run("diff --fail-on none").exits(0);
    }
    let unrenderable = Scene::app(&[SETTINGS]).application(remote).files();
    unrenderable
        .write("shop/input.txt", "")
        .run("diff --app app.json --repo . --live live.json --fail-on unknown")
        .exits(1);
}

#[test]
fn the_last_line_says_why_in_every_format() {
    let scene = Scene::of(&["Deployment/scaled"]);
    let why = "Gate failed: drift (Deployment shop/scaled)\n";
    assert!(scene.run("diff --fail-on drift").stdout.ends_with(why));
    assert!(scene.run("diff --fail-on drift -o json").stderr.ends_with(why));
    scene.run("diff --fail-on drifts").exits(2).complains("drifts");
}
