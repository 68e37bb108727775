//! Which wave a sync would now wait on or fail at, and whether PostSync hooks would run.

use serde_json::{Value, json};

use super::fixture::{Change, PLAN, config_map, deployment, files, forecast, job, object, plan, running, synced};

/// A database in wave 0, a ConfigMap in wave 1, and a PostSync hook.
fn behind(database: Value, live: &[Value]) -> String {
    forecast(plan(&[database, config_map("next").wave(1), job("notify").hook("PostSync")], live).exits(0))
}

#[test]
fn healthy_passes_degraded_fails_and_anything_else_waits() {
    let with = |health| behind(deployment("db"), &[running(&deployment("db"), health)]);
    assert_eq!(with("Healthy"), "rolls-out, PostSync runs");
    assert_eq!(with("Progressing"), "waits at Sync 0, PostSync held-back");
    assert_eq!(with("Degraded"), "fails at Sync 0, PostSync never");
    let paused = deployment("db").with(json!({"spec": {"paused": true}}));
    assert_eq!(behind(paused.clone(), &[running(&paused, "Healthy")]), "waits at Sync 0, PostSync held-back");
}

#[test]
fn a_resource_with_no_check_is_done_at_once() {
    let outcome = plan(&[config_map("a"), deployment("web"), config_map("b").wave(1)], &[]);
    let waits: Vec<_> = outcome.list("plan").iter().map(|step| step["waitsFor"].clone()).collect();
    assert_eq!(waits, [Value::Null, json!("health"), Value::Null]);
    assert_eq!(behind(config_map("a"), &[]), "rolls-out, PostSync runs");
}

#[test]
fn the_health_of_what_the_sync_creates_or_changes_is_not_taken_for_granted() {
    let upgraded = || deployment("db").pod(json!({"containers": [{"name": "web", "image": "web:2"}]}));
    let live = |health| [running(&deployment("db"), health)];
    assert_eq!(behind(deployment("db"), &[]), "rolls-out, PostSync after-rollout");
    assert_eq!(behind(upgraded(), &live("Healthy")), "rolls-out, PostSync after-rollout");
    assert_eq!(behind(upgraded(), &live("Degraded")), "rolls-out, PostSync after-rollout");
    let labelled = deployment("db").with(json!({"metadata": {"labels": {"tier": "data"}}}));
    assert_eq!(behind(labelled, &live("Degraded")), "fails at Sync 0, PostSync never");
}

#[test]
fn a_last_wave_without_hooks_is_not_waited_for() {
    let git = [config_map("a"), deployment("web").wave(1)];
    assert_eq!(forecast(&plan(&git, &[running(&git[1], "Degraded")])), "passes, PostSync none");
}

#[test]
fn ignoring_a_resources_health_does_not_release_its_wave() {
    let ignored = deployment("db").annotated("argocd.argoproj.io/ignore-healthcheck", "true");
    assert_eq!(behind(ignored.clone(), &[running(&ignored, "Degraded")]), "fails at Sync 0, PostSync never");
}

#[test]
fn a_prune_that_is_stuck_in_deletion_holds_up_the_next_wave() {
    let terminating =
        json!({"metadata": {"deletionTimestamp": "2026-03-01T10:00:00Z", "finalizers": ["example.com/a"]}});
    let old = synced(&config_map("old"));
    assert_eq!(behind(config_map("a"), std::slice::from_ref(&old)), "rolls-out, PostSync runs");
    assert_eq!(behind(config_map("a"), &[old.with(terminating)]), "waits at Sync 0, PostSync held-back");
}

#[test]
fn later_waves_are_not_reached_and_sync_fail_hooks_run_only_after_a_failure() {
    let git = [deployment("db"), config_map("next").wave(1), job("alert").hook("SyncFail")];
    let waves = |health| {
        let sync = &plan(&git, &[running(&git[0], health)]).list("syncs")[0];
        sync["waves"].as_array().unwrap().iter().map(|wave| wave["outcome"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(waves("Healthy"), ["passes", "passes", "not-reached"]);
    assert_eq!(waves("Progressing"), ["waits", "not-reached", "not-reached"]);
    assert_eq!(waves("Degraded"), ["fails", "not-reached", "rolls-out"]);
}

#[test]
fn a_cluster_with_no_dump_gives_no_forecast() {
    let files = files(&[], &[config_map("a"), job("notify").hook("PostSync")], &[]);
    let outcome = files.run(&format!("{} -o json", PLAN.replace("--live ", "--cluster elsewhere=")));
    assert_eq!(forecast(outcome.exits(1).prints("no dump of the cluster")), "unknown, PostSync unknown");
}

#[test]
fn what_its_manifest_pauses_never_becomes_healthy() {
    let (paused, suspended) = (json!({"spec": {"paused": true}}), json!({"spec": {"suspend": true}}));
    let release = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "db");
    for (manifest, live) in [
        (deployment("db").with(paused.clone()), vec![]),
        (deployment("db").with(paused), vec![running(&deployment("db"), "Healthy")]),
        (job("load").with(suspended.clone()), vec![]),
        (release.with(suspended.clone()), vec![]),
    ] {
        assert_eq!(behind(manifest, &live), "waits at Sync 0, PostSync held-back");
    }
    // A suspended CronJob is Healthy.
    let schedule = json!({"spec": {"schedule": "@daily", "jobTemplate": {"spec": job("load")["spec"]}}});
    let cron_job = object("batch/v1", "CronJob", "load").with(schedule).with(suspended);
    assert_eq!(behind(cron_job, &[]), "rolls-out, PostSync after-rollout");
}

#[test]
fn a_sync_that_completes_shows_what_it_leaves_unhealthy() {
    let git = [deployment("db")];
    let text = |health| files(&[], &git, &[running(&git[0], health)]).run(PLAN);
    text("Degraded").exits(0).prints("Deployment shop/db  stays Degraded").prints("The sync would complete");
    text("Healthy").never_shows("stays");
}
