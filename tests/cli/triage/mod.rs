//! From a dump to the cause: `problems` in `status`, `explain`, `plan` and `stage`.

mod applications;
mod incidents;
mod workloads;

use serde_json::Value;

use crate::support::{Outcome, Scratch};

/// Runs `command` on a dump of these documents, each in YAML's flow style.
fn on_dump(command: &str, objects: &[&str]) -> Outcome {
    Scratch::with(&[("live.yaml", &objects.join("\n---\n"))]).run(&format!("{command} --live live.yaml"))
}

/// `Kind/name` of each of a problem's `chain` or `others`.
fn names(links: &Value) -> Vec<String> {
    let name = |link: &Value| format!("{}/{}", link["kind"].as_str().unwrap(), link["name"].as_str().unwrap());
    links.as_array().unwrap().iter().map(name).collect()
}
