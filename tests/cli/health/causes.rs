//! The Pods that explain an unhealthy workload.

use serde_json::json;

use super::documents;
use crate::support::Scratch;

const STALLED: &str = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop},
  spec: {replicas: 3}, status: {replicas: 3, updatedReplicas: 3}}";
const CRASHING: &str = "{phase: Running, containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}},
  lastState: {terminated: {exitCode: 2}}}]}";
const UNSCHEDULABLE: &str = "{phase: Pending,
  conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: no node has 64 CPUs}]}";

fn owned(api_version: &str, kind: &str, name: &str, owner: &str, status: &str) -> String {
    let (owner_kind, owner_name) = owner.split_once('/').unwrap();
    format!(
        "{{apiVersion: {api_version}, kind: {kind}, status: {status}, metadata: {{name: {name}, namespace: shop,
          ownerReferences: [{{apiVersion: apps/v1, kind: {owner_kind}, name: {owner_name}}}]}}}}"
    )
}

#[test]
fn one_pod_stands_for_each_reason() {
    let live = documents(&[
        STALLED.to_owned(),
        owned("apps/v1", "ReplicaSet", "web-1", "Deployment/web", "{}"),
        owned("v1", "Pod", "web-1-b", "ReplicaSet/web-1", CRASHING),
        owned("v1", "Pod", "web-1-a", "ReplicaSet/web-1", CRASHING),
        owned("v1", "Pod", "web-1-c", "ReplicaSet/web-1", UNSCHEDULABLE),
        owned("v1", "Pod", "other-1-a", "ReplicaSet/other-1", CRASHING),
    ]);
    let scratch = Scratch::with(&[("live.yaml", &live)]);

    let health = &scratch.run("health live.yaml -o json").resource("Deployment/web")["health"];
    let causes = health["causes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cause| json!([cause["name"], cause["reason"], cause["others"]]));
    assert_eq!(health["status"], "Progressing");
    assert_eq!(
        json!(causes.collect::<Vec<_>>()),
        json!([["web-1-a", "CrashLoopBackOff", 1], ["web-1-c", "Unschedulable", 0]])
    );
    scratch
        .run("health live.yaml")
        .exits(1)
        .prints("Pod web-1-a and 1 more: CrashLoopBackOff: container app last exited with code 2")
        .prints("Pod web-1-c: Unschedulable: no node has 64 CPUs");
}

#[test]
fn a_cycle_of_owners_ends() {
    let live = documents(&[
        owned("apps/v1", "StatefulSet", "a", "StatefulSet/b", "{}"),
        owned("apps/v1", "StatefulSet", "b", "StatefulSet/a", "{}"),
        owned("v1", "Pod", "b-0", "StatefulSet/b", CRASHING),
    ]);
    let outcome = Scratch::with(&[("live.yaml", &live)]).run("health live.yaml -o json");
    assert_eq!(outcome.resource("StatefulSet/a")["health"]["causes"][0]["others"], 0);
}
