//! A folder of manifests against a dump.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::scene::{Scene, fields};
use crate::support::{Scratch, has_programs};

const WEB: &str = "Deployment/web";
const SETTINGS: &str = "ConfigMap/settings";
const SHOP: &str = "diff --git manifests --live live.yaml";

fn shop() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/shop", ".");
    scratch
}

#[test]
fn the_report_has_each_change_with_its_cause_and_a_patch() {
    let outcome = shop().run(&format!("{SHOP} -o json"));
    let web = outcome.exits(1).resource(WEB);
    assert_eq!(web["source"], json!({"file": "manifests/web.yaml", "line": 1}));
    let replicas = json!({"path": "/spec/replicas", "field": "spec.replicas", "from": 5, "to": 2, "cause": "drift", "manager": "kubectl"});
    assert_eq!(web["changes"][0], replicas);
    assert_eq!(web["changes"][1]["cause"], "git");
    assert_eq!(web["patch"][0], json!({"op": "replace", "path": "/spec/replicas", "value": 2}));
    assert_eq!(
        [&outcome.resource("Service/web")["action"], &outcome.resource("ConfigMap/flags")["action"]],
        ["none", "create"]
    );
    assert_eq!(outcome.stdout, shop().run(&format!("{SHOP} -o json")).stdout);
}

#[test]
fn a_unified_diff_is_read_by_diffstat() {
    let scratch = shop();
    let outcome = scratch.run(&format!("{SHOP} -u"));
    outcome
        .exits(1)
        .prints("--- a/apps/Deployment/shop/web.yaml\n+++ b/")
        .prints("-  replicas: 5\n+  replicas: 2\n")
        .prints("--- /dev/null");
    if has_programs(&["diffstat"]) {
        let summary = scratch.write("shop.diff", &outcome.stdout).tool("diffstat shop.diff");
        assert!(summary.contains("3 files changed, 10 insertions(+), 3 deletions(-)"), "{summary}");
    }
}

#[test]
fn list_items_are_named_by_key_and_one_insertion_is_one_change() {
    let container = "/spec/template/spec/containers/0";
    let scene = Scene::of(&[WEB])
        .git_at(WEB, &format!("{container}/args"), json!(["zeroth", "first", "second", "third"]))
        .git_at(WEB, &format!("{container}/env"), json!([{"name": "NEW", "value": "1"}, {"name": "B", "value": "2"}]));
    let resource = scene.diff().resource(WEB);
    let changed: Vec<_> =
        fields(&resource["changes"]).iter().map(|field| field.rsplit("web].").next().unwrap()).collect();
    assert_eq!(changed, ["args[0]", "env[name=A]", "env[name=B].value", "env[name=NEW]"]);
}

#[test]
fn a_new_order_is_one_change() {
    let swapped = json!([{"name": "B", "value": "b"}, {"name": "A", "value": "a"}]);
    Scene::of(&[WEB])
        .git_at(WEB, "/spec/template/spec/containers/0/env", swapped)
        .run("diff")
        .exits(1)
        .prints("order A, B → B, A");
}

#[test]
fn strings_that_look_like_other_values_are_quoted() {
    let scene = Scene::of(&[SETTINGS]).git(SETTINGS, json!({"data": {"colour": "80", "size": ""}}));
    scene.run("diff").prints(r#"red → "80""#).prints(r#"small → """#);
}

#[test]
fn the_ignore_flag_takes_a_group_a_kind_and_a_name() {
    let scene = Scene::of(&["Deployment/scaled"]);
    for (resource, code) in [
        ("Deployment", 0),
        ("apps/Deployment", 0),
        ("Deployment/scaled", 0),
        ("apps/Deployment/scaled", 0),
        ("batch/Deployment", 1),
        ("Deployment/web", 1),
    ] {
        scene.run(&format!("diff --ignore {resource}:/spec/replicas")).exits(code);
    }
    for malformed in
        ["Deployment:spec..a", "Deployment:spec[a", "Deployment:/a~b", "deployment:/spec", "/spec/replicas"]
    {
        scene.run(&format!("diff --ignore {malformed}")).exits(2).complains(malformed);
    }
}

#[test]
fn a_kind_that_the_dump_lacks_gets_the_command_that_would_settle_it() {
    let outcome = Scene::of(&[SETTINGS]).only_in_git(WEB).only_in_git("ConfigMap/untracked").diff();
    assert_eq!(outcome.resource(WEB)["action"], "create");
    let warnings = outcome.warnings("kind-not-in-dump");
    assert!(
        warnings.len() == 1 && warnings[0].contains("kubectl get deployments.apps -n shop -o yaml"),
        "{warnings:?}"
    );
}

#[test]
fn a_forgotten_namespace_flag_gets_a_hint() {
    Scene::of(&[WEB]).files().run("diff --git git.json --live live.json").exits(1).complains("pass -n shop");
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    shop().run(SHOP).never_shows("\x1b[");
    shop().run(&format!("{SHOP} --color always")).prints("\x1b[");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let data: serde_json::Map<_, _> =
        (0..5_000).map(|key| (format!("key-{key}"), "a value of some length".into())).collect();
    let scene = Scene::of(&[SETTINGS]).git(SETTINGS, json!({"data": data}));
    let scratch = scene.files();
    let mut command = scratch.command();
    let mut child = command
        .arg("diff")
        .args(scene.flags().split_whitespace())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_missing_side_is_an_error() {
    shop().run("diff --git manifests").exits(2).complains("--live");
    shop().run("plan --live live.yaml").exits(2).complains("--git");
    shop().write("none/values.yaml", "a: 1").run("diff --git none --live live.yaml").exits(2).complains("none");
}

#[test]
fn an_object_that_is_being_deleted_gets_a_warning() {
    let name = "ConfigMap/settings";
    let scene = Scene::of(&[name]).live(name, json!({"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}));
    assert_eq!(scene.diff().exits(0).warnings("being-deleted").len(), 1);
}
