//! A kind that Argo CD checks and driftcheck does not is never taken for healthy.

use serde_json::json;

use super::{WIDGET, argocd_cm, documents, saying};
use crate::support::{Scratch, has_programs};

const SHOOT: &str = "{apiVersion: core.gardener.cloud/v1beta1, kind: Shoot, metadata: {name: s, namespace: shop}}";
const STATUS: &str = "status --git live.yaml --live live.yaml";

fn with_shoot() -> Scratch {
    Scratch::with(&[("live.yaml", SHOOT)])
}

#[test]
fn it_is_a_warning_and_unknown_at_the_gate() {
    let scratch = with_shoot();
    scratch.run(STATUS).exits(1).prints("Healthy as far as checked: 1 not checked").complains("--print-missing");
    scratch.run("explain --git live.yaml --live live.yaml").exits(1).prints("Healthy as far as checked");
    scratch.run("status --live live.yaml").exits(1).complains("health-unchecked");
    scratch.run("health live.yaml").exits(1).prints("only Argo CD has a health check");
    scratch.run(&format!("{STATUS} --fail-on degraded")).exits(0);
    let outcome = scratch.run(&format!("{STATUS} --fail-on unknown -o json"));
    assert_eq!(outcome.exits(1).json()["gate"]["failures"][0]["subjects"], json!(["Shoot shop/s"]));
    assert_eq!(outcome.resource("Shoot/s")["healthUnchecked"], true);
    assert!(outcome.warnings("health-unchecked")[0].contains("core.gardener.cloud/Shoot"));
}

#[test]
fn a_kind_that_argo_cd_does_not_check_either_counts_for_nothing() {
    Scratch::with(&[("live.yaml", WIDGET)]).run(&format!("{STATUS} --fail-on unknown,warning")).exits(0);
    with_shoot().run(&format!("{STATUS} --fail-on unknown,warning --argocd-version 3.4")).exits(0);
}

#[test]
fn any_check_or_an_opt_out_settles_it() {
    let scratch = with_shoot();
    let script = json!({"resource.customizations.health.core.gardener.cloud_Shoot": saying("Healthy", "up")});
    scratch.write("cm.json", argocd_cm(&script)).run(&format!("{STATUS} --argocd-cm cm.json")).exits(0);

    let opted_out = SHOOT.replace("name: s,", "name: s, annotations: {argocd.argoproj.io/ignore-healthcheck: 'true'},");
    scratch.write("live.yaml", opted_out).run(STATUS).exits(0).never_shows("health-unchecked");
}

#[test]
fn assuming_a_ready_condition_does_not_settle_an_object_without_one() {
    with_shoot().run(&format!("{STATUS} --assume-ready-condition")).exits(1).complains("health-unchecked");
}

#[test]
fn with_a_base_it_fails_only_the_change_that_touches_it() {
    let scratch = with_shoot();
    let gate = format!("{STATUS} --base base.yaml --fail-on unknown");
    scratch.write("base.yaml", SHOOT).run(&gate).exits(0);
    scratch.write("base.yaml", SHOOT.replace("name: s,", "name: s, labels: {a: b},")).run(&gate).exits(1);
}

#[test]
fn the_reported_health_stands_beside_ours() {
    let application =
        "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: garden, namespace: argocd},
      spec: {project: default, source: {repoURL: 'https://example.test/r', path: src},
             destination: {name: in-cluster, namespace: shop}},
      status: {health: {status: Healthy}}}";
    let live = documents(&[application, SHOOT]);
    let scratch = Scratch::with(&[("app.yaml", application), ("src/shoot.yaml", SHOOT), ("live.yaml", &live)]);
    let outcome = scratch.run("status --app app.yaml --repo . --live live.yaml");
    outcome.exits(1).prints("with all its checks, Argo CD reported Healthy");
}

#[test]
fn print_missing_names_the_release_and_only_where_a_kind_needs_it() {
    let scratch = with_shoot();
    for command in [STATUS, "status --git live.yaml", "health live.yaml"] {
        let outcome = scratch.run(&format!("{command} --print-missing"));
        outcome.exits(0).prints("--branch release-3.5").prints("--health-dir argocd-3.5-checks");
    }
    scratch.run("diff --git live.yaml --live live.yaml --print-missing").exits(0).never_shows("git clone");
    scratch.run(&format!("{STATUS} --print-missing --argocd-version 3.4")).exits(0).never_shows("git clone");
}

#[test]
fn the_printed_commands_fill_the_health_dir() {
    if !has_programs(&["git"]) {
        return;
    }
    let script = "resource_customizations/core.gardener.cloud/Shoot/health.lua";
    let upstream = Scratch::with(&[(script, &saying("Degraded", "no seed"))]);
    upstream.commit().tool("git branch release-3.5");

    let scratch = with_shoot();
    let mut command: Vec<_> = STATUS.split(' ').chain(["--health-dir", "their checks"]).collect();
    let print = [&command[..], &["--print-missing"]].concat();
    scratch.write("fetch.sh", &scratch.run_args(&print).exits(0).stdout);
    let fetched = scratch
        .program("sh")
        .arg("fetch.sh")
        .env("GIT_CONFIG_COUNT", "1")
        .env("GIT_CONFIG_KEY_0", format!("url.file://{}.insteadOf", upstream.path("").display()))
        .env("GIT_CONFIG_VALUE_0", "https://github.com/argoproj/argo-cd.git")
        .output()
        .unwrap();
    assert!(fetched.status.success(), "{fetched:?}");

    scratch.run_args(&print).never_shows("git clone");
    command.extend(["--fail-on", "degraded"]);
    scratch.run_args(&command).exits(1).prints("no seed").never_shows("health-unchecked");
}
