//! `driftcheck normalize`, held to the answers of a real server in `testdata/normalize`.

mod command;
mod gates;
mod minimal;
mod properties;
mod stored;
mod versions;

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, project_path};

/// A scratch folder with the files of `testdata/normalize`.
fn recordings() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("testdata/normalize", ".");
    scratch
}

/// The objects of a file that `record.sh` wrote.
fn recorded(file: &str) -> Vec<Value> {
    let text = fs::read_to_string(project_path("testdata/normalize").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The objects of a YAML file as they are written, by way of a kind that nothing is known about.
fn written(file: &str) -> Vec<Value> {
    let scratch = recordings();
    let wrap = |document: &str| {
        let indented = document.replace('\n', "\n  ");
        format!("---\napiVersion: test.example.com/v1\nkind: Wrapper\nmetadata: {{name: a}}\nspec:\n  {indented}\n")
    };
    scratch.write("wrapped.yaml", scratch.read(file).split("\n---\n").map(wrap).collect::<String>());
    let printed = scratch.run("normalize wrapped.yaml -o json").exits(0).json();
    let wrappers = printed["items"].as_array().cloned().unwrap_or(vec![printed]);
    wrappers.into_iter().map(|mut wrapper| wrapper["spec"].take()).collect()
}

/// Runs `normalize` with `flags` on at least two objects.
#[track_caller]
fn normalized(objects: &[Value], flags: &str) -> Vec<Value> {
    let scratch = recordings();
    scratch.write("input.json", json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string());
    let outcome = scratch.run(&format!("normalize input.json --crd crd.yaml --show-secrets -o json {flags}"));
    let results = outcome.exits(0).list("items");
    assert_eq!(results.len(), objects.len());
    results
}

#[track_caller]
fn assert_each_equal(actual: &[Value], expected: &[Value]) {
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.iter().zip(expected) {
        assert!(actual == expected, "\n  actual: {actual}\nexpected: {expected}");
    }
}
