//! `status`: how the health of resources rolls up into their Application's.

use serde_json::{Value, json};

use super::{argocd_cm, documents, saying};
use crate::support::{Outcome, Scratch};

const APPLICATION: &str =
    "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop, namespace: argocd},
  spec: {destination: {server: 'https://kubernetes.default.svc', namespace: shop}}}";
const NAMESPACE: &str = "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}";

fn object(api_version: &str, kind: &str, name: &str) -> Value {
    let group = api_version.split_once('/').map_or("", |(group, _)| group);
    let annotations = json!({"argocd.argoproj.io/tracking-id": format!("shop:{group}/{kind}:shop/{name}")});
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop", "annotations": annotations}})
}

/// A claim is Healthy when Bound, Progressing when Pending, Degraded when Lost and otherwise Unknown.
fn claim(phase: &str) -> Value {
    let mut claim = object("v1", "PersistentVolumeClaim", &phase.to_lowercase());
    claim["spec"] = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    claim["status"] = json!({"phase": phase});
    claim
}

fn annotated(mut object: Value, key: &str, value: &str) -> Value {
    object["metadata"]["annotations"][format!("argocd.argoproj.io/{key}")] = value.into();
    object
}

fn status(git: &[Value], live: &[Value], settings: &Value, flags: &str) -> Outcome {
    let text = |objects: &[Value]| documents(&objects.iter().map(Value::to_string).collect::<Vec<_>>());
    let (git, live) = (text(git), text(live) + &documents(&[NAMESPACE]));
    let files =
        [("app.yaml", APPLICATION), ("git.yaml", &git), ("live.yaml", &live), ("cm.yaml", &argocd_cm(settings))];
    Scratch::with(&files)
        .run(&format!("status --app app.yaml --git git.yaml --live live.yaml --argocd-cm cm.yaml {flags}"))
}

fn report(git: &[Value], live: &[Value]) -> Outcome {
    status(git, live, &json!({}), "-o json")
}

#[track_caller]
fn health(outcome: &Outcome) -> Value {
    outcome.application("shop")["health"].clone()
}

#[test]
fn the_worst_resource_decides() {
    let claims = [claim("Bound"), claim("Pending"), claim("Lost"), claim("Odd")];
    for (count, expected) in [(1, "Healthy"), (2, "Progressing"), (3, "Degraded"), (4, "Unknown")] {
        let outcome = report(&claims[..count], &claims[..count]);
        assert_eq!(health(outcome.exits(i32::from(count > 1))), expected);
        assert_eq!([&outcome.json()["sync"], &outcome.json()["health"]], ["Synced", expected]);
    }
}

#[test]
fn suspended_is_worse_than_healthy_and_better_than_progressing() {
    let settings = json!({"resource.customizations.health.ConfigMap": saying("Suspended", "")});
    for (phase, expected) in [("Bound", "Suspended"), ("Pending", "Progressing")] {
        let objects = [object("v1", "ConfigMap", "paused"), claim(phase)];
        assert_eq!(health(status(&objects, &objects, &settings, "-o json").exits(1)), expected);
    }
}

#[test]
fn kinds_with_no_check_count_for_nothing_and_are_listed() {
    let objects = [object("v1", "ConfigMap", "settings"), object("example.com/v1", "Widget", "w")];
    let outcome = report(&objects, &objects);
    assert_eq!(health(outcome.exits(0)), "Healthy");
    assert!(outcome.resource("Widget/w")["health"].is_null());
    status(&objects, &objects, &json!({}), "").prints("do not affect the result: ConfigMap, example.com/Widget");
}

#[test]
fn a_prune_counts_and_what_a_resource_owns_does_not() {
    assert_eq!(health(&report(&[claim("Bound")], &[claim("Bound"), claim("Lost")])), "Degraded");

    let mut owned = claim("Lost");
    owned["metadata"]["ownerReferences"] =
        json!([{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "name": "bound"}]);
    assert_eq!(health(&report(&[claim("Bound")], &[claim("Bound"), owned])), "Healthy");
}

#[test]
fn hooks_skipped_resources_and_those_that_opt_out_do_not_count() {
    for (key, value) in [("hook", "PreSync"), ("hook", "Skip"), ("ignore-healthcheck", "true")] {
        let objects = [claim("Bound"), annotated(claim("Lost"), key, value)];
        assert_eq!(health(status(&objects, &objects, &json!({}), "-o json --fail-on degraded").exits(0)), "Healthy");
    }
}

#[test]
fn only_the_live_object_can_opt_out() {
    assert_eq!(
        health(&report(&[annotated(claim("Lost"), "ignore-healthcheck", "true")], &[claim("Lost")])),
        "Degraded"
    );
}

#[test]
fn a_hook_that_was_deleted_is_not_missing() {
    let outcome = report(&[annotated(claim("Bound"), "hook", "PostSync")], &[]);
    assert!(outcome.resource("PersistentVolumeClaim/bound")["health"].is_null());
    assert_eq!(health(&outcome), "Healthy");
}

#[test]
fn an_application_is_missing_only_when_nothing_is_live() {
    let git = [object("v1", "ConfigMap", "settings"), claim("Bound")];
    let partly = report(&git, &git[1..]);
    assert_eq!(partly.resource("ConfigMap/settings")["health"]["status"], "Missing");
    assert_eq!(health(&partly), "Healthy");
    assert_eq!(health(&report(&git, &git[..1])), "Healthy");
    assert_eq!(health(&report(&git, &[])), "Missing");
}

#[test]
fn up_to_3_3_one_missing_resource_with_a_named_check_is_enough() {
    let present = [object("v1", "ConfigMap", "settings")];
    let without = |absent: Value, settings: Value, version: &str| {
        health(&status(
            &[present[0].clone(), absent],
            &present,
            &settings,
            &format!("--argocd-version {version} -o json"),
        ))
    };
    let (widget, script) = (object("example.com/v1", "Widget", "w"), saying("Healthy", ""));
    let exact = json!({"resource.customizations.health.example.com_Widget": script});
    let wildcard = json!({"resource.customizations": json!({"example.com/*": {"health.lua": script}}).to_string()});

    assert_eq!(without(claim("Bound"), json!({}), "3.3"), "Missing");
    assert_eq!(without(claim("Bound"), json!({}), "3.4"), "Healthy");
    assert_eq!(without(widget.clone(), exact, "3.3"), "Missing");
    assert_eq!(without(widget, wildcard, "3.3"), "Healthy");
    assert_eq!(without(object("cert-manager.io/v1", "Certificate", "bundled"), json!({}), "3.3"), "Healthy");
}

#[test]
fn a_failing_script_gives_a_comparison_error_and_leaves_sync_alone() {
    let objects = [claim("Bound")];
    let settings = json!({"resource.customizations.health.PersistentVolumeClaim": "error('broken')"});
    let application = status(&objects, &objects, &settings, "-o json").exits(1).application("shop");
    assert_eq!([&application["sync"], &application["health"]], ["Synced", "Unknown"]);
    assert_eq!(application["conditions"][0]["type"], "ComparisonError");
    status(&objects, &objects, &settings, "").prints("ComparisonError").prints("broken");
}

#[test]
fn an_application_whose_cluster_has_no_dump_is_unknown() {
    let remote = APPLICATION.replace("https://kubernetes.default.svc", "https://prod.example.com");
    let scratch =
        Scratch::with(&[("app.yaml", &remote), ("git.yaml", &claim("Bound").to_string()), ("live.yaml", NAMESPACE)]);
    let outcome = scratch.run("status --app app.yaml --git git.yaml --cluster staging=live.yaml -o json");
    assert_eq!(health(outcome.exits(1)), "Unknown");
    assert_eq!(outcome.resource("PersistentVolumeClaim/bound")["health"]["status"], "Unknown");
}

#[test]
fn a_resource_that_a_snapshot_does_not_cover_is_unknown_and_not_missing() {
    let header = "{version: 1, capturedAt: '2020-06-01T00:00:00Z', objects: 1, secrets: drop, kinds: [namespaces]}";
    let snapshot = format!("driftcheckSnapshot: {header}\napiVersion: v1\nitems:\n- {NAMESPACE}\nkind: List\n");
    let scratch = Scratch::with(&[("git.yaml", &claim("Bound").to_string()), ("live.yaml", &snapshot)]);
    assert_eq!(scratch.run("status --git git.yaml --live live.yaml -o json").exits(1).json()["health"], "Unknown");
}

#[test]
fn what_argo_cd_reported_is_shown_where_it_differs() {
    let mut dumped: Value = object("argoproj.io/v1alpha1", "Application", "shop");
    dumped["metadata"] = json!({"name": "shop", "namespace": "argocd"});
    dumped["status"] = json!({"sync": {"status": "Synced"}, "health": {"status": "Healthy"}});
    status(&[claim("Lost")], &[claim("Lost"), dumped], &json!({}), "").prints("Argo CD reported Healthy\n");
}

#[test]
fn the_summary_says_that_a_missing_resource_does_not_count() {
    let claim =
        |name| format!("{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: {name}, namespace: a}}");
    let git = format!("{}}}\n---\n{}}}", claim("here"), claim("gone"));
    let scratch = Scratch::with(&[("git.yaml", &git), ("live.yaml", &(claim("here") + ", status: {phase: Bound}}"))]);
    let status = |flags| scratch.run(&format!("status --git git.yaml --live live.yaml {flags}"));
    status("").prints("Healthy: 1 Missing (not counted), 1 Healthy");
    status("--argocd-version 3.3").prints("Missing: 1 Missing, 1 Healthy");
}
