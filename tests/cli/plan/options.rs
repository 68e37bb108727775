//! The sync options that bear on order and on refusal.

use serde_json::{Value, json};

use super::fixture::{
    Change, cluster_object, config_map, crd, deployment, forecast, job, object, plan, plan_with, running, steps, synced,
};

/// A Deployment in Git, and in the cluster with another selector, which cannot change.
fn reselected() -> (Value, Value) {
    (deployment("web"), running(&deployment("old").with(json!({"metadata": {"name": "web"}})), "Healthy"))
}

#[test]
fn prune_last_follows_the_highest_sync_wave_and_precedes_post_sync() {
    let git = [config_map("a").wave(3), job("notify").hook("PostSync").wave(9)];
    let expected = ["Sync 3 create a", "Sync 4 prune old", "PostSync 9 hook notify"];
    assert_eq!(steps(&plan_with(&["PruneLast=true"], &git, &[synced(&config_map("old"))])), expected);
    assert_eq!(steps(&plan(&git, &[synced(&config_map("old").options("PruneLast=true"))])), expected);
}

#[test]
fn prune_false_keeps_the_object() {
    let expected = ["Sync 0 none old", "Sync 0 create a"];
    let kept = plan(&[config_map("a")], &[synced(&config_map("old").options("Prune=false"))]);
    assert_eq!(steps(kept.prints("kept: Prune=false")), expected);
    assert_eq!(steps(&plan_with(&["Prune=false"], &[config_map("a")], &[synced(&config_map("old"))])), expected);
}

#[test]
fn prune_confirm_waits_for_approval() {
    let outcome = plan(&[job("notify").hook("PostSync")], &[synced(&config_map("old").options("Prune=confirm"))]);
    assert_eq!(forecast(outcome.exits(0)), "waits at Sync 0, PostSync held-back");
    assert_eq!(outcome.list("plan")[0]["waitsFor"], "confirmation");
}

#[test]
fn create_namespace_adds_a_pre_sync_step_unless_git_or_the_cluster_has_it() {
    let namespace = || cluster_object("v1", "Namespace", "shop");
    let with = |git: &[Value], live: &[Value]| steps(&plan_with(&["CreateNamespace=true"], git, live));
    assert_eq!(with(&[config_map("a")], &[]), ["PreSync 0 create shop", "Sync 0 create a"]);
    assert_eq!(with(&[config_map("a"), namespace()], &[]), ["Sync 0 create shop", "Sync 0 create a"]);
    assert_eq!(with(&[config_map("a")], &[namespace()]), ["Sync 0 create a"]);
    assert_eq!(with(&[config_map("a")], &[synced(&config_map("a"))]), ["PreSync 0 none shop", "Sync 0 none a"]);
    assert_eq!(
        with(&[job("early").hook("PreSync").wave(-5)], &[]),
        ["PreSync -5 create shop", "PreSync -5 hook early"]
    );
}

#[test]
fn a_rejected_step_fails_its_wave_and_gives_exit_1() {
    let (git, live) = reselected();
    let outcome = plan(&[config_map("a").wave(-1), git, job("notify").hook("PostSync")], &[live]);
    assert_eq!(forecast(outcome.exits(1)), "fails at Sync 0, PostSync never");
    assert!(outcome.list("plan")[1]["rejected"].as_str().unwrap().contains("spec.selector"));
}

#[test]
fn force_recreates_what_replace_alone_cannot_change() {
    let (git, live) = reselected();
    let with = |options| plan(&[git.clone().options(options)], std::slice::from_ref(&live));
    with("Replace=true").exits(1).prints("replaced, not applied");
    with("Force=true").exits(0).prints("deleted and created again");
    with("Force=true,Replace=true").exits(0).prints("deleted and created again");
    plan_with(&["Force=true"], &[git], &[live]).exits(1);
}

#[test]
fn a_kind_with_no_crd_fails_the_whole_sync_unless_its_dry_run_is_skipped() {
    let widget = || object("example.com/v1", "Widget", "w").wave(5);
    let live = [crd("Gadget")];
    let outcome = plan(&[config_map("a"), widget(), job("alert").hook("SyncFail")], &live);
    assert_eq!(forecast(outcome.exits(1)), "fails, PostSync none");
    assert!(outcome.list("syncs")[0]["waves"].as_array().unwrap().iter().all(|wave| wave["outcome"] == "not-reached"));

    plan(&[deployment("operator"), widget().options("SkipDryRunOnMissingResource=true")], &live).exits(0);
    plan_with(&["SkipDryRunOnMissingResource=true"], &[deployment("operator"), widget()], &live).exits(0);
    plan(&[widget(), crd("Widget")], &live).exits(0);
    plan(&[widget()], &[crd("Widget")]).exits(0);
}

#[test]
fn apply_out_of_sync_only_leaves_out_what_is_unchanged() {
    let git = [deployment("db"), config_map("a").wave(1)];
    let outcome = plan_with(&["ApplyOutOfSyncOnly=true"], &git, &[running(&git[0], "Degraded")]);
    assert_eq!(steps(&outcome), ["Sync 1 create a"]);
    assert_eq!(forecast(&outcome), "passes, PostSync none");
}
