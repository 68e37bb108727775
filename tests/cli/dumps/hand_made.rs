//! Objects that no deployer, controller or manifest accounts for.

use serde_json::{Value, json};

use super::{config_map, dump, entry, example, names};

fn made_by(name: &str, manager: &str, metadata: Value) -> Value {
    let mut object = config_map(name, json!({"a": "1"}), metadata);
    object["metadata"]["managedFields"] = json!([entry(manager, "Update", 1, json!({"f:data": {".": {}, "f:a": {}}}))]);
    object
}

#[test]
fn they_are_listed_apart_with_git_and_without() {
    for desired in ["", "--git manifests -n shop"] {
        let outcome = example().run(&format!("diff --live live.yaml -o json {desired}"));
        assert_eq!(names(&outcome.list("handMade")), ["Secret/debug-token"]);
        assert_eq!(outcome.list("handMade")[0]["manager"], "kubectl-create");
        assert!(!names(&outcome.list("resources")).contains(&"Secret/debug-token".to_owned()));
        assert_eq!(example().run(&format!("diff --live fresh.yaml -o json {desired}")).list("handMade").len(), 0);
    }
}

#[test]
fn only_their_own_condition_fails_the_gate() {
    let scratch = dump(&[made_by("in-git", "helm", json!({})), made_by("stray", "kubectl-create", json!({}))]);
    scratch.write("git.json", config_map("in-git", json!({"a": "1"}), json!({})).to_string());
    for desired in ["", "--git git.json"] {
        let run = |flags: &str| scratch.run(&format!("diff --live live.json {desired} {flags}"));
        run("").exits(0).prints("Made by hand").prints("1 made by hand");
        run("--fail-on change,drift,unmanaged,unknown,warning").exits(0);
        run("-o markdown").prints("Made by hand").prints("`ConfigMap shop/stray`");
        run("--fail-on hand-made").exits(1).prints("hand-made (ConfigMap shop/stray)");
    }
}

#[test]
fn what_something_accounts_for_is_not_listed() {
    let owner = json!([{"apiVersion": "example.com/v1", "kind": "Widget", "name": "w", "uid": "1"}]);
    let scratch = dump(&[
        made_by("in-git", "kubectl-create", json!({})),
        made_by("owned", "kubectl-create", json!({"ownerReferences": owner})),
        made_by("by-operator", "widget-operator", json!({})),
        made_by("by-helm", "helm", json!({})),
        made_by("elsewhere", "kubectl-create", json!({"namespace": "other"})),
        config_map("tracked", json!({}), json!({"annotations": {"meta.helm.sh/release-name": "x"}})),
        config_map("kube-root-ca.crt", json!({}), json!({})),
        made_by("copied-labels", "kubectl-expose", json!({"labels": {"app.kubernetes.io/managed-by": "Helm"}})),
        made_by("applied", "kubectl-client-side-apply", json!({})),
    ]);
    scratch.write("git.json", config_map("in-git", json!({"a": "1"}), json!({})).to_string());
    let outcome = scratch.run("diff --git git.json --live live.json -o json");
    assert_eq!(names(&outcome.list("handMade")), ["ConfigMap/applied", "ConfigMap/copied-labels"]);
}
