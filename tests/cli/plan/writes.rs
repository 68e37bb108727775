//! How Argo CD makes each write, and what fails one.

use std::slice;

use serde_json::{Value, json};

use super::fixture::*;
use crate::support::scene::{argocd_cm, fields};

fn settings(data: Value) -> Value {
    config_map("a").with(json!({"data": data}))
}

fn namespace(name: &str) -> Value {
    cluster_object("v1", "Namespace", name)
}

/// A Job as the server stores it, with the selector that it made up.
fn stored(job: &Value) -> Value {
    let uid = json!({"batch.kubernetes.io/controller-uid": "1"});
    let labels = uid.clone().with(json!({"job-name": "a", "batch.kubernetes.io/job-name": "a"}));
    synced(job).with(json!({"spec": {"selector": {"matchLabels": uid}, "template": {"metadata": {"labels": labels}}}}))
}

#[test]
fn a_replace_removes_what_git_lacks_although_argo_cd_shows_synced() {
    let live = synced(&settings(json!({"a": "1", "by-hand": "2"}))).annotated("deployment.kubernetes.io/revision", "3");
    let outcome = plan_with(&["Replace=true"], &[settings(json!({"a": "1"}))], &[live]);
    let resource = outcome.resource("ConfigMap/a");
    assert_eq!(fields(&resource["changes"]), ["data.by-hand"]);
    assert_eq!([&resource["sync"], &resource["deployerSync"]], ["OutOfSync", "Synced"]);
    assert_eq!(outcome.application("shop")["deployerSync"], "Synced");
}

#[test]
fn an_unchanged_job_cannot_be_replaced_unless_it_is_forced_or_skipped() {
    let run = |options, own| plan_with(options, &[job("a").options(own)], &[stored(&job("a").options(own))]);
    let refused = run(&[], "Replace=true");
    assert_eq!(forecast(&refused), "fails at Sync 0, PostSync none");
    assert_eq!(refused.resource("Job/a")["sync"], "Synced");
    assert_eq!(forecast(&run(&["ApplyOutOfSyncOnly=true"], "Replace=true")), "passes, PostSync none");
    let forced = run(&[], "Force=true,Replace=true").exits(0).resource("Job/a");
    assert_eq!([&forced["sync"], &forced["recreate"]], [&json!("Synced"), &json!(true)]);
}

#[test]
fn a_forced_replace_with_an_invalid_manifest_leaves_nothing() {
    let invalid = settings(json!({"no spaces": "1"})).options("Force=true,Replace=true");
    plan(&[invalid], &[synced(&config_map("a"))]).exits(1).prints("it is then gone");
}

#[test]
fn force_does_not_go_with_server_side_apply() {
    let outcome = plan_with(&["ServerSideApply=true"], &[config_map("a").options("Force=true")], &[config_map("b")]);
    assert_eq!(outcome.exits(1).resource("ConfigMap/a")["rejected"]["by"], "deployer");
}

#[test]
fn a_binding_gets_another_role_unless_it_is_replaced_or_protected() {
    let binding = |role: &str| {
        let role = json!({"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": role});
        object("rbac.authorization.k8s.io/v1", "RoleBinding", "a").with(json!({"roleRef": role}))
    };
    let (git, live) = ([binding("new")], synced(&binding("old")));
    assert_eq!(
        fields(&plan(&git, slice::from_ref(&live)).exits(0).resource("RoleBinding/a")["changes"]),
        ["roleRef.name"]
    );
    plan_with(&["Replace=true"], &git, slice::from_ref(&live)).exits(1);
    let server_side = files(&["ServerSideApply=true"], &git, slice::from_ref(&live));
    server_side.run(&format!("{PLAN} --argocd-version 3.4")).exits(0);
    server_side.run(&format!("{PLAN} --argocd-version 3.5")).exits(1);
    plan(&git, &[live.annotated("rbac.authorization.kubernetes.io/autoupdate", "false")]).exits(1);
}

#[test]
fn an_unknown_field_is_dropped_by_a_sync_that_succeeds_and_still_fails_the_gate() {
    let (git, live) = ([config_map("a").with(json!({"imutable": true}))], [synced(&config_map("a"))]);
    let outcome = plan(&git, &live);
    assert_eq!(forecast(outcome.exits(0)), "passes, PostSync none");
    assert!(outcome.list("plan")[0]["notes"][0].as_str().unwrap().contains("did you mean \"immutable\""));
    assert_eq!(outcome.warnings("out-of-sync-for-good").len(), 1);
    files(&[], &git, &live).run(&format!("{PLAN} --fail-on rejected")).exits(1);
    let server_side = plan_with(&["ServerSideApply=true"], &git, &live);
    assert_eq!(forecast(&server_side), "fails, PostSync none");
    assert_eq!(server_side.application("shop")["deployerSync"], "Unknown");
}

#[test]
fn a_kind_that_cannot_exist_fails_the_sync_before_it_starts() {
    for (api_version, kind, hint) in [
        ("v1", "Configmap", "did you mean \"ConfigMap\"?"),
        ("v1", "Deployment", "did you mean \"Deployment\" in apps/v1?"),
        ("networking.k8s.io/v1", "Ingres", "did you mean \"Ingress\"?"),
        ("apps/v1", "Gadget", "does not exist in apps/v1"),
        ("example.com/v1", "widget", "did you mean \"Widget\"?"),
    ] {
        let outcome = plan(&[object(api_version, kind, "a"), crd("Widget")], &[config_map("b")]);
        assert_eq!(forecast(&outcome), "fails, PostSync none");
        let message = outcome.resource(&format!("{kind}/a"))["rejected"]["message"].clone();
        assert!(message.as_str().unwrap().ends_with(hint), "{message}");
    }
    let possible = [object("serving.knative.dev/v1", "Service", "a"), object("storage.k8s.io/v1", "Novelty", "a")];
    plan(&possible, &[config_map("b")]).exits(0);
}

#[test]
fn skipping_the_dry_run_helps_only_if_something_could_install_the_crd() {
    let (options, widget) = (["SkipDryRunOnMissingResource=true"], object("example.com/v1", "Widget", "a").wave(1));
    assert_eq!(
        forecast(&plan_with(&options, slice::from_ref(&widget), &[crd("Other")])),
        "fails at Sync 1, PostSync none"
    );
    let with_operator = plan_with(&options, &[widget, deployment("operator")], &[crd("Other")]);
    assert_eq!(with_operator.exits(0).warnings("crd-not-seen").len(), 1);
}

#[test]
fn a_namespace_is_missing_only_where_the_dump_lists_them_all() {
    let (git, all) = ([config_map("a")], [namespace("kube-system")]);
    plan(&git, &[namespace("other")]).exits(0);
    plan(&git, &[namespace("default")]).exits(0);
    plan(&git, &[namespace("default"), namespace("other")]).exits(1);
    assert_eq!(plan(&git, &all).exits(1).resource("ConfigMap/a")["rejected"]["by"], "missing-object");
    plan_with(&["CreateNamespace=true"], &git, &all).exits(0);
    plan(&[config_map("a"), namespace("shop")], &all).exits(0);
}

#[test]
fn a_terminating_namespace_takes_updates_and_nothing_new() {
    let terminating = namespace("shop").with(json!({"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}));
    let live = [terminating, synced(&config_map("a"))];
    plan(&[settings(json!({"a": "1"}))], &live).exits(0);
    plan(&[config_map("a"), config_map("b")], &live).exits(1).prints("is being deleted");
}

#[test]
fn metadata_that_argo_cd_cannot_use_fails_the_sync() {
    let unnamed = config_map("a").with(json!({"metadata": {"name": null, "generateName": "a-"}}));
    assert_eq!(forecast(&plan(&[unnamed], &[config_map("b")])), "fails, PostSync none");
    let mut odd = config_map("a");
    odd["metadata"]["labels"] = json!({"tier": null});
    let files = files(&[], &[odd], &[config_map("b")]);
    files.run(PLAN).exits(0);
    files.run(&format!("{PLAN} --tracking label")).exits(1).prints("metadata.labels.tier has no value");
}

#[test]
fn a_shared_resource_fails_the_sync_only_on_request() {
    let live = [config_map("a").annotated("argocd.argoproj.io/tracking-id", "other:/ConfigMap:shop/a")];
    assert_eq!(forecast(&plan(&[config_map("a")], &live)), "passes, PostSync none");
    assert_eq!(forecast(&plan_with(&["FailOnSharedResource=true"], &[config_map("a")], &live)), "fails, PostSync none");
}

#[test]
fn a_health_script_that_fails_keeps_the_sync_from_starting() {
    for (script, expected) in
        [("error('no')", "fails"), ("return 1", "fails"), ("return {status = 'Healthy'}", "passes")]
    {
        let live = [synced(&config_map("a")), argocd_cm(json!({"resource.customizations.health.ConfigMap": script}))];
        assert_eq!(forecast(&plan(&[config_map("a")], &live)), format!("{expected}, PostSync none"));
    }
}

#[test]
fn a_finalizer_is_named_as_something_to_wait_for() {
    let held = synced(&config_map("old")).with(json!({"metadata": {"finalizers": ["example.com/hold"]}}));
    let outcome = plan(&[config_map("a").wave(1)], &[held]);
    assert_eq!(forecast(&outcome), "rolls-out, PostSync none");
    assert!(outcome.list("syncs")[0]["reasons"][0].as_str().unwrap().ends_with("example.com/hold"));
}

#[test]
fn a_kept_hook_is_applied_over_its_last_run() {
    let hook = |policy| job("a").hook("PreSync").annotated("argocd.argoproj.io/hook-delete-policy", policy);
    let changed = |policy| hook(policy).pod(json!({"containers": [{"name": "run", "image": "run:2"}]}));
    plan(&[changed("BeforeHookCreation")], &[stored(&hook("BeforeHookCreation"))]).exits(0);
    let kept = plan(&[changed("HookFailed")], &[stored(&hook("HookFailed"))]);
    assert_eq!(kept.exits(1).resource("Job/a")["rejected"]["reason"], "immutable");
}

#[test]
fn a_resource_can_become_a_hook_and_the_reverse() {
    let (plain, hook) = (config_map("a"), config_map("a").hook("PostSync"));
    assert_eq!(steps(&plan(slice::from_ref(&hook), &[synced(&plain)])), ["Sync 0 prune a", "PostSync 0 hook a"]);
    let back = plan(&[settings(json!({"a": "1"}))], &[synced(&hook)]).application("shop");
    assert_eq!([&back["sync"], &back["deployerSync"]], ["OutOfSync", "Synced"]);
}
