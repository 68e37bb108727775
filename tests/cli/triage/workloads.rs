//! What is found below an unhealthy workload.

use serde_json::Value;

use super::{names, on_dump};

fn deployment(name: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}, namespace: shop}}, spec: {{replicas: 1}},
          status: {{replicas: 1, updatedReplicas: 1}}}}"
    )
}

/// A Pod of the Deployment, whose ReplicaSet the dump lacks.
fn pod(deployment: &str, status: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Pod, status: {status}, metadata: {{name: {deployment}-5d-x, namespace: shop, uid: new,
          labels: {{pod-template-hash: 5d}}, ownerReferences: [{{apiVersion: apps/v1, kind: ReplicaSet, name: {deployment}-5d}}]}}}}"
    )
}

fn waiting(reason: &str, message: &str) -> String {
    format!(
        "{{phase: Pending, containerStatuses: [{{name: app, state: {{waiting: {{reason: {reason}, message: {message}}}}}}}]}}"
    )
}

/// About the Pod of `web`.
fn event(kind: &str, reason: &str, message: &str, minute: u8, uid: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Event, metadata: {{name: e{minute}, namespace: shop}}, type: {kind}, reason: {reason},
          message: {message}, lastTimestamp: '2026-03-01T10:0{minute}:00Z',
          involvedObject: {{kind: Pod, name: web-5d-x, namespace: shop, uid: {uid}}}}}"
    )
}

fn problems(objects: &[&str]) -> Vec<Value> {
    on_dump("status -o json", objects).exits(1).list("problems")
}

#[test]
fn a_pod_is_found_without_its_replica_set() {
    let found = problems(&[&deployment("web"), &pod("web", &waiting("CrashLoopBackOff", "back-off"))]);
    assert_eq!(found.len(), 1, "{found:#?}");
    assert_eq!(names(&found[0]["chain"]), ["Deployment/web", "Pod/web-5d-x"]);
}

#[test]
fn the_pods_of_one_owner_are_told_once_with_it_or_without() {
    let first = pod("web", &waiting("CrashLoopBackOff", "back-off"));
    let second = first.replace("5d-x", "5d-y");
    assert_eq!(names(&problems(&[&first, &second])[0]["others"]), ["Pod/web-5d-y"]);
    assert_eq!(on_dump("explain", &[&deployment("web"), &first, &second]).stdout.matches("CrashLoop").count(), 1);
}

#[test]
fn a_warning_counts_unless_a_success_followed_or_it_is_of_an_earlier_pod() {
    let reason = |events: &[&str]| {
        let objects = [deployment("web"), pod("web", "{phase: Pending}")];
        problems(&[&[objects[0].as_str(), &objects[1]], events].concat())[0]["reason"].clone()
    };
    let failed_mount = event("Warning", "FailedMount", "no configmap settings", 2, "new");
    assert_eq!(reason(&[&failed_mount, &event("Normal", "Scheduled", "assigned", 1, "new")]), "FailedMount");
    assert_eq!(reason(&[&failed_mount, &event("Normal", "Started", "started", 3, "new")]), Value::Null);
    assert_eq!(reason(&[&event("Warning", "FailedMount", "no configmap settings", 2, "old")]), Value::Null);
    let newer_api = "{apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: e, namespace: shop}, type: Warning,
        reason: Unhealthy, note: Readiness probe failed, regarding: {kind: Pod, name: web-5d-x, namespace: shop}}";
    assert_eq!(reason(&[newer_api]), "Unhealthy");
}

#[test]
fn an_event_says_what_the_kubelet_backs_off_from() {
    let pulling = pod("web", &waiting("ImagePullBackOff", "Back-off"));
    let denied = event("Warning", "Failed", "Failed to pull image web - 401 Unauthorized", 1, "new");
    on_dump("explain", &[&deployment("web"), &pulling, &denied]).prints("401 Unauthorized");
}

#[test]
fn one_missing_secret_is_one_cause_and_two_crashes_are_two() {
    let both = |status: &str| problems(&[&deployment("a"), &pod("a", status), &deployment("b"), &pod("b", status)]);
    let shared = both(&waiting("CreateContainerConfigError", "secret db not found"));
    assert_eq!((shared.len(), names(&shared[0]["others"])), (1, vec!["Deployment/b".to_owned()]));
    assert_eq!(both(&waiting("CrashLoopBackOff", "back-off")).len(), 2);
}

#[test]
fn a_dump_in_which_all_is_well_has_no_problem() {
    let ready = deployment("web").replace("updatedReplicas: 1", "updatedReplicas: 1, availableReplicas: 1");
    for command in ["status", "explain"] {
        on_dump(command, &[&ready]).exits(0).prints("Healthy").never_shows("Synced");
    }
}
