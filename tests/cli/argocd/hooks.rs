//! Hooks and skipped resources have no sync status.

use serde_json::{Value, json};

use crate::support::scene::{Scene, annotation};

const JOB: &str = "Job/migrate";
const HOOK: &str = "argocd.argoproj.io/hook";

fn job_annotated(annotations: Value) -> Value {
    let scene = Scene::app(&["ConfigMap/settings"]).only_in_git(JOB).git(JOB, annotation(HOOK, Value::Null));
    scene.git(JOB, json!({"metadata": {"annotations": annotations}})).diff().resource(JOB)
}

#[test]
fn a_hook_that_ran_and_was_deleted_is_neither_missing_nor_out_of_sync() {
    let outcome = Scene::app(&["ConfigMap/settings"]).only_in_git(JOB).run("status -o json");
    let job = outcome.exits(0).resource(JOB);
    assert_eq!([&job["sync"], &job["health"], &job["action"]], [&Value::Null, &Value::Null, &json!("hook")]);
    assert!(outcome.warnings("kind-not-in-dump").is_empty());
}

#[test]
fn a_live_hook_is_neither_compared_nor_pruned() {
    Scene::app(&[JOB]).git_at(JOB, "/spec/template/spec/containers/0/image", json!("web:2")).diff().exits(0);
    Scene::app(&["ConfigMap/settings"]).only_live(JOB).diff().exits(0);
}

#[test]
fn phases_come_from_argo_cds_annotation_or_else_helms() {
    for (annotations, phases) in [
        (json!({HOOK: "PostSync, PreSync,SyncFail"}), json!(["PreSync", "PostSync", "SyncFail"])),
        (json!({HOOK: "Sync", "helm.sh/hook": "pre-install"}), json!(["Sync"])),
        (json!({"helm.sh/hook": "pre-install,pre-upgrade"}), json!(["PreSync"])),
        (
            json!({"helm.sh/hook": "post-upgrade,pre-delete,post-delete"}),
            json!(["PostSync", "PreDelete", "PostDelete"]),
        ),
        (json!({"helm.sh/hook": "test,pre-rollback"}), json!([])),
    ] {
        assert_eq!(job_annotated(annotations)["hook"]["phases"], phases);
    }
}

#[test]
fn crd_install_is_no_hook() {
    assert_eq!(job_annotated(json!({"helm.sh/hook": "crd-install"}))["action"], "create");
}

#[test]
fn skip_alone_is_never_applied() {
    let job = job_annotated(json!({HOOK: "Skip"}));
    assert_eq!([&job["sync"], &job["action"]], [&Value::Null, &json!("none")]);
    assert_eq!(job_annotated(json!({HOOK: "Skip,PreSync"}))["action"], "hook");
}

#[test]
fn delete_policies_add_up() {
    assert_eq!(job_annotated(json!({HOOK: "Sync"}))["hook"]["deletePolicies"], json!(["BeforeHookCreation"]));
    let both = json!({HOOK: "Sync", "argocd.argoproj.io/hook-delete-policy": "HookFailed", "helm.sh/hook-delete-policy": "hook-succeeded"});
    assert_eq!(job_annotated(both)["hook"]["deletePolicies"], json!(["HookSucceeded", "HookFailed"]));
}

#[test]
fn a_hook_that_the_server_would_refuse_fails_the_gate() {
    let scene = Scene::app(&[JOB]).git(JOB, json!({"spec": {"backofLimit": 1}}));
    scene.run("diff --fail-on rejected").exits(1).prints("backoffLimit");
}
