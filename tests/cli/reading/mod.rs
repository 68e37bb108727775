//! Reading inputs: YAML as kubectl reads it, files as people save them, and the limits.

mod errors;
mod files;
mod folders;
mod kubectl;
mod large_dumps;
mod limits;
mod lists;
mod yaml;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::support::{Outcome, Scratch};

/// The start of an object of a kind with no schema, whose `spec` is printed as it was read.
const WIDGET: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\n";

const EMPTY_DUMP: &str = "apiVersion: v1\nitems: []\nkind: List\n";

fn config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n")
}

/// Runs `normalize -o json` on a file `in.yaml` that holds `content`.
fn read(content: impl AsRef<[u8]>) -> Outcome {
    Scratch::new().write("in.yaml", content).run("normalize in.yaml -o json")
}

#[track_caller]
fn objects(outcome: &Outcome) -> Vec<Value> {
    let printed = outcome.exits(0).json();
    printed["items"].as_array().cloned().unwrap_or_else(|| vec![printed])
}

#[track_caller]
fn names(outcome: &Outcome) -> Vec<String> {
    objects(outcome).iter().map(|object| object["metadata"]["name"].as_str().unwrap().to_owned()).collect()
}

/// `NAME FILE:LINE` for each manifest that `diff` finds with these arguments.
#[track_caller]
fn places(scratch: &Scratch, git: &str) -> Vec<String> {
    let outcome = scratch.run_with_stdin(&format!("diff --live - -n shop -o json {git}"), EMPTY_DUMP);
    let place = |resource: &Value| {
        let (name, source) = (resource["name"].as_str().unwrap(), &resource["source"]);
        format!("{name} {}:{}", source["file"].as_str().unwrap().replace('\\', "/"), source["line"])
    };
    outcome.exits(1).list("resources").iter().map(place).collect()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}
