//! Hand edits that a sync leaves alone.

use serde_json::{Value, json};

use super::story::*;

fn unmanaged(git: &Value, live: &Value) -> Vec<String> {
    sync(git, live, "").is_synced().rows("unmanaged", &["field", "manager"])
}

fn scaled(replicas: u32) -> Value {
    with(&deployment(json!({})), json!({"spec": {"replicas": replicas}}))
}

#[test]
fn are_found_without_managed_fields() {
    let git = deployment(json!({}));
    let live =
        with(&with_env("DEBUG=1"), json!({"spec": {"replicas": 3}, "metadata": {"annotations": {"note": "hotfix"}}}));
    assert_eq!(
        unmanaged(&git, &applied(&live, &git)),
        ["metadata.annotations.note", "spec.replicas", "spec.template.spec.containers[name=web].env[name=DEBUG]"]
    );
}

#[test]
fn the_path_is_that_of_the_live_object() {
    let live = applied(&with_env("A=1 B=1 DEBUG=1"), &with_env("A=1 B=1"));
    assert_eq!(sync(&with_env("B=1"), &live, "").rows("unmanaged", &["path"]), [format!("{CONTAINER}/env/2")]);
}

#[test]
fn defaults_and_bookkeeping_are_none() {
    let git = deployment(json!({}));
    let annotations = json!({"deployment.kubernetes.io/revision": "2", "meta.helm.sh/release-name": "web", "meta.helm.sh/release-namespace": "shop"});
    let metadata = json!({"annotations": annotations, "labels": {"app.kubernetes.io/managed-by": "Helm"}, "finalizers": ["x.io/a"]});
    let restarted = json!({"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": "2026-01-01T00:00:00Z"}}});
    let live = with(&scaled(1), json!({"metadata": metadata, "spec": {"template": restarted}}));
    assert_eq!(unmanaged(&git, &applied(&live, &git)), [""; 0]);
}

#[test]
fn allocations_and_filled_placeholders_are_none() {
    let git = service(json!({"type": "NodePort", "ports": [{"port": 80}]}));
    let live = with(&git, json!({"spec": {"clusterIP": "10.0.0.9", "ports": [{"port": 80, "nodePort": 30080}]}}));
    assert_eq!(unmanaged(&git, &applied(&live, &git)), [""; 0]);
    let git = object("v1", "Secret", json!({}));
    assert_eq!(unmanaged(&git, &applied(&with(&git, json!({"data": {"key": "eA=="}})), &git)), [""; 0]);
}

#[test]
fn managed_fields_tell_people_from_controllers() {
    let git = deployment(json!({}));
    let scaled_by = |manager| managed(&applied(&scaled(3), &git), &[updates(manager, &["spec/replicas"])]);
    for person in ["kubectl", "kubectl-edit", "k9s", "night-shift"] {
        assert_eq!(unmanaged(&git, &scaled_by(person)), [format!("spec.replicas {person}")]);
    }
    for program in ["kube-controller-manager", "keda", "helm", "postgres-operator"] {
        assert_eq!(unmanaged(&git, &scaled_by(program)), [""; 0], "{program}");
    }
}

#[test]
fn the_replicas_of_an_autoscaler_are_none() {
    let git = deployment(json!({}));
    let spec =
        json!({"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 5});
    let live = [applied(&scaled(3), &git), object("autoscaling/v2", "HorizontalPodAutoscaler", json!({"spec": spec}))];
    let outcome = diff_all(&[git], &live, "");
    assert!(Sync { resource: outcome.resource("Deployment/web"), outcome }.rows("unmanaged", &["field"]).is_empty());
}

#[test]
fn a_key_added_to_a_secret_is_named_and_not_shown() {
    let git = object("v1", "Secret", json!({"stringData": {"user": "shop"}}));
    let live = object("v1", "Secret", json!({"data": {"user": "c2hvcA==", "extra": "aHVudGVyMg=="}}));
    let result = sync(&git, &applied(&live, &git), "");
    assert_eq!(result.rows("unmanaged", &["field"]), ["data.extra"]);
    result.outcome.never_shows("aHVudGVyMg").never_shows("hunter2");
}
