//! What a change means for objects that it leaves alone, and what they need.

use serde_json::{Value, json};

use super::*;

fn reading(reference: &str, name: &str, key: &str) -> Value {
    let variable = json!({"name": "A", "valueFrom": {reference: {"name": name, "key": key}}});
    deployment("web", 1, json!({"env": [variable]}), json!({}))
}

fn service() -> Value {
    core("Service", "web", json!({"spec": {"selector": {"app": "web"}, "ports": [{"port": 80}]}}))
}

#[test]
fn a_stricter_namespace_names_the_workloads_that_break_it() {
    let live = [namespace(json!({})), deployment("agent", 1, json!({}), json!({"hostPID": true})), web()];
    let outcome = diff(&[namespace(json!({"pod-security.kubernetes.io/enforce": "baseline"}))], &live);
    assert_warns(&outcome, "would-be-refused", "is written, Deployment shop/agent would get no new Pods");
}

#[test]
fn a_missing_object_or_key_is_a_warning_unless_something_makes_it() {
    let live = [core("Secret", "other", json!({"data": {"a": "YQ=="}}))];
    assert_warns(&diff(&[reading("secretKeyRef", "db", "a")], &live), "reference-missing", "Secret shop/db");
    assert_warns(&diff(&[reading("secretKeyRef", "other", "b")], &live), "reference-missing", "the key b");
    let maker =
        object("external-secrets.io/v1", "ExternalSecret", "shop/vault", json!({"spec": {"target": {"name": "db"}}}));
    for git in [vec![reading("secretKeyRef", "db", "a"), maker], vec![reading("configMapKeyRef", "uncovered", "a")]] {
        assert!(diff(&git, &live).warnings("reference-missing").is_empty());
    }
}

#[test]
fn a_prune_names_those_that_need_the_object() {
    let backend = json!({"spec": {"defaultBackend": {"service": {"name": "web", "port": {"number": 80}}}}});
    let ingress = object("networking.k8s.io/v1", "Ingress", "shop/front", backend);
    let settings = tracked(core("ConfigMap", "settings", json!({"data": {"a": "1"}})));
    let live = [tracked(service()), ingress, settings, reading("configMapKeyRef", "settings", "a")];
    let outcome = sync(&[core("ConfigMap", "kept", json!({}))], &live);
    assert_warns(&outcome, "backend-missing", "Ingress shop/front would lack it");
    assert_warns(&outcome, "reference-missing", "Deployment shop/web would lack it");
}

#[test]
fn a_service_that_loses_its_pods_is_named() {
    let renamed = deployment("site", 1, json!({}), json!({}));
    assert_warns(&sync(&[renamed], &[service(), tracked(web())]), "service-selects-nothing", "none has app=web");
    let misspelt = with(service(), json!({"spec": {"selector": {"app": "wbe"}}}));
    assert_warns(&diff(&[misspelt], &[service(), web()]), "service-selects-nothing", "none has app=wbe");
    assert!(diff(&[service()], &[web()]).warnings("service-selects-nothing").is_empty());
}
