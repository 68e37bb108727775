//! The incidents of `testdata/incidents`, which a real Argo CD went through.

use std::fs;

use serde_json::json;

use super::names;
use crate::support::{Outcome, driftcheck, project_path};

/// Each with its state and the words of its true cause.
const INCIDENTS: [(&str, &str, &str); 14] = [
    (
        "app-of-apps",
        "Stuck",
        "ImagePullBackOff: container main: Back-off pulling image \"registry.example.com/queue:9\"",
    ),
    ("failed-hook", "Failed", "container main exited with code 1"),
    ("forbidden-destination", "Failed", "do not match any of the allowed destinations in project 'team'"),
    ("hook-without-account", "Stuck", "serviceaccount \"migrator\" not found"),
    ("immutable-field", "Failed", "field is immutable"),
    ("missing-crd", "Failed", "Make sure the \"ServiceMonitor\" CRD is installed"),
    ("missing-secret", "Stuck", "secret \"credentials\" not found"),
    ("pending-claim", "Stuck", "storageclass.storage.k8s.io \"fast\" not found"),
    ("pod-security", "Stuck", "violates PodSecurity \"restricted:latest\""),
    ("quota", "Degraded", "exceeded quota: compute"),
    ("stuck-prune", "Stuck", "waits for example.com/backup"),
    ("stuck-wave", "Stuck", "CrashLoopBackOff"),
    ("unschedulable", "Stuck", "1 Insufficient cpu"),
    ("wrong-path", "Failed", "moved: app path does not exist"),
];

fn alone(command: &str, name: &str) -> Outcome {
    driftcheck(&format!("{command} --live testdata/incidents/live/{name}.yaml"))
}

fn with_git(command: &str, name: &str) -> Outcome {
    alone(&format!("{command} --app testdata/incidents/apps/{name}.yaml --repo testdata/incidents/repo"), name)
}

#[test]
fn the_first_line_of_explain_is_the_true_cause_with_git_and_without() {
    assert_eq!(fs::read_dir(project_path("testdata/incidents/live")).unwrap().count(), INCIDENTS.len());
    for (name, state, cause) in INCIDENTS {
        for run in [alone, with_git] {
            let outcome = run("explain", name);
            let first = outcome.exits(1).stdout.lines().next().unwrap();
            assert!(first.starts_with(state) && first.contains(cause), "{name}: {first}");
            assert_eq!(run("status -o json", name).exits(1).list("problems").len(), 1, "{name}");
        }
    }
}

#[test]
fn the_chain_goes_through_the_wave_and_the_child_down_to_the_pod() {
    let problem = &alone("status -o json", "app-of-apps").list("problems")[0];
    assert_eq!(names(&problem["chain"])[..3], ["Application/app-of-apps", "Application/child", "Deployment/queue"]);
    assert_eq!(problem["chain"][3]["kind"], "Pod");
    let place = |name| {
        let top = &alone("status -o json", name).list("problems")[0]["chain"][0];
        json!([top["phase"], top["wave"]])
    };
    assert_eq!(place("stuck-wave"), json!(["Sync", 1]));
    assert_eq!(place("failed-hook"), json!(["PreSync", 0]));
    assert_eq!(place("missing-crd"), json!([null, null]));
}

#[test]
fn four_deployments_under_one_quota_are_told_once() {
    for outcome in [alone("explain", "quota"), alone("status", "quota"), with_git("explain", "quota")] {
        outcome.prints("The same cause: Deployment quota/catalog, Deployment quota/checkout, Deployment quota/search");
        assert_eq!(outcome.stdout.matches("exceeded quota").count(), 1, "{}", outcome.stdout);
    }
}

#[test]
fn a_failed_hook_is_never_called_healthy_and_no_sync_is_promised() {
    with_git("explain Job/migrate", "failed-hook").exits(1).prints("backoff limit").never_shows("Synced, Healthy");
    with_git("explain Deployment/web", "failed-hook")
        .prints("Job failed-hook/migrate")
        .prints("Git changed, and the last sync failed")
        .never_shows("a sync applies it");
    alone("explain", "failed-hook").never_shows("hand edit");
    with_git("explain", "stuck-wave").never_shows("a sync creates it");
    with_git("plan", "failed-hook").prints("exited with code 1").prints("failed at PreSync wave 0; the cause is shown");
    with_git("plan", "stuck-wave").prints("available): CrashLoopBackOff");
    with_git("status --fail-on degraded", "failed-hook").exits(1).prints("degraded (Application argocd/failed-hook)");
    alone("status --fail-on unknown", "wrong-path").exits(1);
}

#[test]
fn all_at_once_come_worst_first_and_one_can_be_asked_about() {
    let all = |command: &str| driftcheck(&format!("{command} --live testdata/incidents/live -o json")).list("problems");
    let mut states: Vec<_> = all("status").iter().map(|problem| problem["state"].clone()).collect();
    assert_eq!(states.len(), INCIDENTS.len());
    states.dedup();
    assert_eq!(states, ["Failed", "Degraded", "Stuck"]);
    assert_eq!(all("explain Application/quota").len(), 1);
    assert_eq!(all("status --only-namespace quota").len(), 1);
    assert_eq!(names(&all("explain Deployment/search")[0]["chain"]), ["Application/quota", "Deployment/search"]);
}
