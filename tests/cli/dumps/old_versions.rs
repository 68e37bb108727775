//! Git and the dump both hold a version that Kubernetes has since retired.

use serde_json::{Value, json};

use crate::support::scene::fields;
use crate::support::{Outcome, Scratch};

/// `defaults` are what the server added to the manifest.
fn diff(manifest: &Value, defaults: Value, in_git: Value) -> Outcome {
    let (mut live, mut git) = (manifest.clone(), manifest.clone());
    json_patch::merge(&mut live, &defaults);
    json_patch::merge(&mut git, &in_git);
    live["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": manifest.to_string()});
    Scratch::with(&[("git.json", &git.to_string()), ("live.json", &live.to_string())])
        .run("diff --git git.json --live live.json -o json")
}

fn workload(api_version: &str, kind: &str) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "web", "image": "web:1", "ports": [{"containerPort": 80}]}]}});
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "web", "namespace": "default"}, "spec": {"template": template}})
}

fn stored_workload(own: &Value) -> Value {
    let container = json!({
        "name": "web", "image": "web:1", "imagePullPolicy": "IfNotPresent", "ports": [{"containerPort": 80, "protocol": "TCP"}],
        "resources": {}, "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
    });
    let pod = json!({"containers": [container], "dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "securityContext": {}});
    let mut stored = json!({"metadata": {"labels": {"app": "web"}}, "spec": {"selector": {"matchLabels": {"app": "web"}}, "template": {"spec": pod}}});
    json_patch::merge(&mut stored["spec"], own);
    stored
}

#[test]
fn the_defaults_of_its_day_are_no_drift_and_an_edit_is() {
    let strategy =
        |limit: Value| json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": limit, "maxUnavailable": limit}});
    for (api_version, kind, own) in [
        (
            "apps/v1beta1",
            "Deployment",
            json!({"replicas": 1, "revisionHistoryLimit": 2, "progressDeadlineSeconds": 600, "strategy": strategy("25%".into())}),
        ),
        (
            "extensions/v1beta1",
            "Deployment",
            json!({"replicas": 1, "revisionHistoryLimit": i32::MAX, "strategy": strategy(1.into())}),
        ),
        ("extensions/v1beta1", "DaemonSet", json!({"templateGeneration": 1, "updateStrategy": {"type": "OnDelete"}})),
        (
            "apps/v1beta1",
            "StatefulSet",
            json!({"podManagementPolicy": "OrderedReady", "updateStrategy": {"type": "OnDelete"}}),
        ),
    ] {
        let (manifest, name) = (workload(api_version, kind), format!("{kind}/web"));
        assert_eq!(
            diff(&manifest, stored_workload(&own), json!({})).exits(0).resource(&name)["unmanaged"],
            json!([]),
            "{api_version} {kind}"
        );
        let edit = json!({"spec": {"template": {"spec": {"containers": [{"name": "web", "image": "web:2", "ports": [{"containerPort": 80}]}]}}}});
        let edited = diff(&manifest, stored_workload(&own), edit).exits(1).resource(&name);
        assert_eq!(
            (fields(&edited["changes"]), &edited["rejected"]),
            (vec!["spec.template.spec.containers[name=web].image"], &Value::Null)
        );
    }
}

#[test]
fn so_it_is_for_kinds_whose_fields_have_moved() {
    let paths = |path: Value| json!({"spec": {"rules": [{"http": {"paths": [path]}}]}});
    let backend = json!({"serviceName": "web", "servicePort": 80});
    let mut ingress = json!({"apiVersion": "networking.k8s.io/v1beta1", "kind": "Ingress", "metadata": {"name": "web", "namespace": "default"}});
    json_patch::merge(&mut ingress, &paths(json!({"backend": backend})));
    let stored = paths(json!({"backend": backend, "pathType": "ImplementationSpecific"}));
    diff(&ingress, stored.clone(), json!({})).exits(0);
    let moved = diff(&ingress, stored, paths(json!({"backend": {"serviceName": "api", "servicePort": 80}})))
        .resource("Ingress/web");
    assert_eq!(
        (fields(&moved["changes"]), &moved["rejected"]),
        (vec!["spec.rules[0].http.paths[0].backend.serviceName"], &Value::Null)
    );
}

#[test]
fn a_short_manifest_keeps_what_is_a_default_only_now() {
    let mut chosen = workload("apps/v1beta1", "Deployment");
    chosen["spec"]["revisionHistoryLimit"] = 10.into();
    Scratch::with(&[("a.json", &chosen.to_string())])
        .run("normalize --minimal a.json")
        .prints("revisionHistoryLimit: 10");
}
