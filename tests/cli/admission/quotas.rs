//! ResourceQuotas over a whole sync.

use serde_json::{Value, json};

use super::*;

fn quota(resource: &str, hard: &str, used: &str) -> Value {
    let status = json!({"hard": {resource: hard}, "used": {resource: used}});
    core("ResourceQuota", "team", json!({"spec": {"hard": {resource: hard}}, "status": status}))
}

/// Each of its Pods requests one processor.
fn workload(name: &str, replicas: u32, image: &str) -> Value {
    deployment(name, replicas, json!({"image": image, "resources": {"requests": {"cpu": "1"}}}), json!({}))
}

#[test]
fn objects_are_counted_in_order_and_a_prune_makes_room() {
    let git = ["a", "b"].map(|name| core("ConfigMap", name, json!({})));
    let outcome = sync(&git, &[quota("configmaps", "2", "1")]);
    assert_admitted(&outcome.resource("ConfigMap/a"));
    assert_refused(&outcome.resource("ConfigMap/b"), "rejected", "quota", "used: configmaps=2, limited: configmaps=2");
    let old = tracked(core("ConfigMap", "old", json!({})));
    assert_admitted(&sync(&git, &[quota("configmaps", "2", "1"), old]).resource("ConfigMap/b"));
}

#[test]
fn a_workload_that_is_not_stored_has_no_pods_to_refuse() {
    let live = [
        quota("count/deployments.apps", "0", "0"),
        namespace(json!({"pod-security.kubernetes.io/enforce": "restricted"})),
    ];
    let resource = diff(&[web()], &live).resource("Deployment/web");
    assert_refused(&resource, "rejected", "quota", "count/deployments.apps=1");
    assert_eq!(resource["podsRejected"], Value::Null);
}

#[test]
fn replicas_are_summed_over_the_workloads() {
    let outcome = diff(&[workload("a", 2, "web:1"), workload("b", 3, "web:1")], &[quota("requests.cpu", "4", "0")]);
    assert_admitted(&outcome.resource("Deployment/a"));
    assert_refused(&outcome.resource("Deployment/b"), "podsRejected", "quota", "only 2 of its 3 Pods fit");
}

#[test]
fn a_later_workload_that_shrinks_makes_room() {
    let live = [quota("requests.cpu", "4", "4"), workload("b", 4, "web:1")];
    assert_admitted(&diff(&[workload("a", 2, "web:1"), workload("b", 2, "web:1")], &live).resource("Deployment/a"));
}

#[test]
fn a_rollout_with_no_room_to_surge_stops_unless_a_pod_may_go_first() {
    let roll = |replicas: u32, strategy: Value| {
        let side = |image| with(workload("web", replicas, image), json!({"spec": {"strategy": strategy}}));
        diff(&[side("web:2")], &[side("web:1"), quota("cpu", &replicas.to_string(), &replicas.to_string())])
    };
    assert_refused(&roll(3, json!({})).resource("Deployment/web"), "podsRejected", "quota", "stops at 0 of 3 new Pods");
    let slowed = roll(4, json!({}));
    assert_admitted(&slowed.resource("Deployment/web"));
    assert_warns(&slowed, "no-room-to-surge", "ResourceQuota team");
    let recreated = roll(3, json!({"type": "Recreate"}));
    assert_admitted(&recreated.resource("Deployment/web"));
    assert!(recreated.warnings("no-room-to-surge").is_empty());
}

#[test]
fn a_quota_that_the_sync_writes_counts() {
    let written = |hard| with(quota("cpu", hard, "0"), json!({"status": null}));
    let raised = sync(&[written("3"), workload("web", 3, "web:1")], &[quota("cpu", "1", "0")]);
    assert_admitted(&raised.resource("Deployment/web"));
    // A new quota has no status, so what runs is counted from the dump.
    let live = [workload("old", 2, "web:1")];
    let added = sync(&[written("2"), workload("web", 1, "web:1")], &live);
    assert_refused(&added.resource("Deployment/web"), "podsRejected", "quota", "used: cpu=2");
    assert_warns(&sync(&[written("1")], &live), "would-be-refused", "used: cpu=2, limited: cpu=1");
}

#[test]
fn a_change_that_takes_the_room_of_an_untouched_workload_fails_the_gate() {
    let (a, b) = (workload("a", 2, "web:1"), workload("b", 3, "web:1"));
    let scratch = files(&[a, b.clone()], &[quota("requests.cpu", "4", "0")]);
    scratch.write("base.json", b.to_string());
    scratch.run("diff --git git.json --live live.json --base base.json").exits(1).prints("Gate failed: rejected");
}
