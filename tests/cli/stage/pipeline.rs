//! With desired state, a Stage is judged on the health that its Application's resources have.

use serde_json::{Value, json};

use super::fixture::{application, assert_verdict, dump, patched, prod, stage};
use crate::support::Outcome;

const WITH_APP: &str = "stage --app app.json -o json";

fn claim() -> Value {
    json!({
        "apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data", "namespace": "shop"},
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
    })
}

fn live_claim(phase: &str) -> Value {
    let tracking = json!({"argocd.argoproj.io/tracking-id": "web:/PersistentVolumeClaim:shop/data"});
    patched(claim(), &json!({"metadata": {"annotations": tracking}, "status": {"phase": phase}}))
}

/// Runs `command` where the Application's status says `dumped`, and the dump also holds `live`.
fn run(command: &str, git: &[Value], dumped: &str, live: &[Value]) -> Outcome {
    let application = application(json!({"status": {"health": {"status": dumped}}}));
    let scratch = dump(&[&[stage(json!({})), application.clone()], live].concat());
    scratch.write("app.json", application.to_string());
    scratch.write("git.json", json!({"apiVersion": "v1", "kind": "List", "items": git}).to_string());
    scratch.run(&format!("{command} --git git.json --live live.json"))
}

fn judged(outcome: &Outcome, part: &str) -> Value {
    prod(outcome)["findings"][0]["application"][part].clone()
}

#[test]
fn the_resources_beat_the_dumped_health() {
    let worse = run(WITH_APP, &[claim()], "Healthy", &[live_claim("Lost")]);
    assert_verdict(&worse, "Unhealthy", "application-unhealthy", "is Degraded by its resources");
    assert_eq!(judged(&worse, "health"), json!({"status": "Degraded", "source": "computed"}));
    let better = run(WITH_APP, &[claim()], "Degraded", &[live_claim("Bound")]);
    assert_verdict(&better, "Healthy", "application-healthy", "by its resources");
}

#[test]
fn the_dumped_health_serves_where_the_dump_holds_no_resource() {
    let outcome = run(WITH_APP, &[claim()], "Healthy", &[]);
    assert_eq!(judged(outcome.exits(0), "health"), json!({"status": "Healthy", "source": "dumped"}));
}

#[test]
fn a_dump_that_lacks_a_kind_can_make_the_health_worse_but_not_better() {
    let service =
        json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}, "spec": {"ports": [{"port": 80}]}});
    let health =
        |dumped, phase| judged(&run(WITH_APP, &[claim(), service.clone()], dumped, &[live_claim(phase)]), "health");
    assert_eq!(health("Degraded", "Bound"), json!({"status": "Degraded", "source": "dumped"}));
    assert_eq!(health("Healthy", "Lost"), json!({"status": "Degraded", "source": "computed"}));
}

#[test]
fn manifests_alone_count_for_the_application_that_tracks_them() {
    let outcome = run("stage -o json", &[claim()], "Healthy", &[live_claim("Lost")]);
    assert_verdict(&outcome, "Unhealthy", "application-unhealthy", "is Degraded by its resources");
}

#[test]
fn the_computed_sync_status_is_shown_and_decides_nothing() {
    let labelled = patched(claim(), &json!({"metadata": {"labels": {"tier": "data"}}}));
    let outcome = run(WITH_APP, &[labelled], "Healthy", &[live_claim("Bound")]);
    assert_eq!(judged(outcome.exits(0), "sync"), json!({"status": "OutOfSync", "source": "computed"}));
}

#[test]
fn status_shows_the_stages_too() {
    let status =
        |flags| run(&format!("status --app app.json {flags}"), &[claim()], "Healthy", &[live_claim("Pending")]);
    status("")
        .exits(1)
        .prints("shop/prod  Synced  Progressing  Application argocd/web is Progressing by its resources");
    assert_eq!(prod(&status("-o json"))["health"], "Progressing");
}

#[test]
fn fail_on_counts_stages() {
    let with = |condition| dump(&[stage(json!({}))]).run(&format!("stage --live live.json --fail-on {condition}"));
    with("unknown").exits(1).prints("unknown (Stage shop/prod)");
    with("degraded").exits(0);
}
