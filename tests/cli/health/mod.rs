//! Health: built-in checks, scripts and their sandbox, `health`, `health-test` and `status`.

mod app_of_apps;
mod applications;
mod built_in;
mod causes;
mod dialect;
mod examples;
mod lookup;
mod releases;
mod sandbox;
mod suites;
mod unchecked;

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch};

/// A kind that no check knows.
const WIDGET: &str = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}";

/// The `health` of the only resource of a JSON report.
#[track_caller]
fn only_health(outcome: &Outcome) -> Value {
    let resources = outcome.list("resources");
    assert_eq!(resources.len(), 1, "{outcome:?}");
    resources[0]["health"].clone()
}

#[track_caller]
fn health_of(live: &str) -> Value {
    only_health(&Scratch::with(&[("live.yaml", live)]).run("health live.yaml -o json"))
}

fn run_script(script: &str, live: &str, flags: &str) -> Outcome {
    let scratch = Scratch::with(&[("check.lua", script), ("live.yaml", live)]);
    scratch.run(&format!("health --script check.lua live.yaml -o json {flags}"))
}

/// A script that always gives this verdict.
fn saying(status: &str, message: &str) -> String {
    format!("return {{status = '{status}', message = '{message}'}}")
}

fn argocd_cm(data: &Value) -> String {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm", "namespace": "argocd"}, "data": data})
        .to_string()
}

fn documents<S: AsRef<str>>(objects: &[S]) -> String {
    objects.iter().flat_map(|object| ["---\n", object.as_ref(), "\n"]).collect()
}
