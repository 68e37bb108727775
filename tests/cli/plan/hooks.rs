//! Which hooks run, and when.

use serde_json::json;

use super::fixture::{Change, config_map, forecast, job, plan, steps, synced};

const DELETE_POLICY: &str = "argocd.argoproj.io/hook-delete-policy";

#[test]
fn a_hook_has_a_step_in_each_of_its_phases() {
    assert_eq!(
        steps(plan(&[job("all").hook("SyncFail, PostSync,Sync,PreSync")], &[]).exits(0)),
        ["PreSync 0 hook all", "Sync 0 hook all", "PostSync 0 hook all", "SyncFail 0 hook all"]
    );
}

#[test]
fn helms_install_and_upgrade_hooks_run_once_and_argo_cds_annotation_wins() {
    let helm = |name, types| job(name).annotated("helm.sh/hook", types);
    let git = [
        helm("before", "pre-install,pre-upgrade"),
        helm("after", "post-upgrade"),
        helm("both", "pre-install").hook("PostSync"),
        helm("plain", "crd-install"),
    ];
    assert_eq!(
        steps(&plan(&git, &[])),
        ["PreSync 0 hook before", "Sync 0 create plain", "PostSync 0 hook after", "PostSync 0 hook both"]
    );
}

#[test]
fn skipped_manifests_and_hooks_for_deletion_tests_and_rollbacks_are_no_part_of_a_sync() {
    let argo = ["Skip", "PreDelete", "PostDelete"].map(|phase| job(&phase.to_lowercase()).hook(phase));
    let helm =
        ["test", "pre-rollback", "pre-delete", "post-delete"].map(|name| job(name).annotated("helm.sh/hook", name));
    assert_eq!(steps(plan(&[&argo[..], &helm, &[config_map("a")]].concat(), &[]).exits(0)), ["Sync 0 create a"]);
}

#[test]
fn a_live_hook_that_git_lacks_is_not_pruned() {
    assert_eq!(steps(&plan(&[config_map("a")], &[synced(&job("old").hook("PreSync"))])), ["Sync 0 create a"]);
}

#[test]
fn a_hook_may_have_only_a_generate_name() {
    let hook = job("").hook("PreSync").with(json!({"metadata": {"name": null, "generateName": "migrate-"}}));
    let step = &plan(&[hook], &[]).exits(0).list("plan")[0];
    assert_eq!((&step["generateName"], &step["waitsFor"]), (&json!("migrate-"), &json!("completion")));
}

#[test]
fn delete_policies_add_up_and_default_to_before_creation() {
    let both =
        job("b").annotated(DELETE_POLICY, "HookFailed").annotated("helm.sh/hook-delete-policy", "hook-succeeded");
    let planned = plan(&[job("a").hook("Sync"), both.hook("Sync")], &[]).list("plan");
    assert_eq!(planned[0]["notes"], json!(["deleted on BeforeHookCreation"]));
    assert_eq!(planned[1]["notes"], json!(["deleted on HookSucceeded, HookFailed"]));
}

#[test]
fn a_failed_hook_fails_the_next_sync_unless_it_is_deleted_first() {
    let after_failure = |hook: serde_json::Value| {
        let failed = synced(&hook).with(json!({"status": {"conditions": [{"type": "Failed", "status": "True"}]}}));
        forecast(&plan(&[hook], &[failed]))
    };
    let hook = job("migrate").hook("PreSync");
    assert_eq!(after_failure(hook.clone()), "rolls-out, PostSync none");
    assert_eq!(after_failure(hook.annotated(DELETE_POLICY, "HookSucceeded")), "fails at PreSync 0, PostSync none");
}

#[test]
fn a_wave_hook_or_policy_that_argo_cd_cannot_read_gets_a_warning() {
    for (name, good, bad, culprit) in [
        ("sync-wave", "-1", "1.5", "1.5"),
        ("hook", "PreSync, Skip", "presync", "presync"),
        ("hook", "PostDelete", "PreSync,Postsync", "Postsync"),
        ("hook-delete-policy", "HookFailed", "HookSucceded", "HookSucceded"),
    ] {
        let key = format!("argocd.argoproj.io/{name}");
        let warnings = |value| plan(&[job("a").annotated(&key, value)], &[]).warnings("sync-annotation-ignored");
        assert_eq!(warnings(good), [""; 0]);
        assert!(warnings(bad)[0].starts_with(&format!("Job shop/a: Argo CD ignores {culprit:?} in {key}")));
    }
}
