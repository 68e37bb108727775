//! Model-written stories, each with what kube-apiserver 1.34.3 stored when kubectl applied it.

use std::fs::File;
use std::io::BufReader;

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::{Deserializer, Value, json};

use super::story::with;
use crate::support::{Scratch, project_path};

#[derive(Deserialize)]
struct Story {
    name: String,
    apply: String,
    git: String,
    live: String,
    /// `unchanged` or `changed`.
    outcome: String,
    after: Value,
}

#[test]
fn client_side_apply_stores_what_the_server_did() {
    assert_eq!(disagreements("client"), [""; 0]);
}

#[test]
fn server_side_apply_stores_what_the_server_did() {
    assert_eq!(disagreements("server"), [""; 0]);
}

fn disagreements(mode: &str) -> Vec<String> {
    let file = BufReader::new(GzDecoder::new(File::open(project_path("testdata/apply/scenarios.jsonl.gz")).unwrap()));
    let stories = Deserializer::from_reader(file).into_iter::<Story>().map(Result::unwrap);
    let stories: Vec<_> = stories.filter(|story| story.apply == mode).collect();
    assert!(stories.len() > 100);
    stories.iter().filter_map(|story| Some(format!("{}: {}", story.name, disagreement(story)?))).collect()
}

fn disagreement(story: &Story) -> Option<String> {
    let scratch = Scratch::with(&[("git.yaml", &story.git), ("live.yaml", &story.live)]);
    let flags = "--field-manager argocd-controller -n default --tracking none -o json --with-objects --show-secrets";
    let resource = scratch.run(&format!("diff --git git.yaml --live live.yaml --apply {} {flags}", story.apply));
    let resource = &resource.list("resources")[0];
    if (resource["sync"] == "Synced") != (story.outcome == "unchanged") || !resource["rejected"].is_null() {
        return Some(format!("{} {}", resource["sync"], resource["rejected"]));
    }
    let stored = with(&story.after, json!({"status": null}));
    first_difference(&resource["predicted"], &stored, "", &story.live)
}

/// A null is no value, and a port that is not yet in `live` is newly allocated.
fn first_difference(predicted: &Value, stored: &Value, path: &str, live: &str) -> Option<String> {
    match (predicted, stored) {
        (Value::Object(ours), Value::Object(theirs)) => ours
            .keys()
            .chain(theirs.keys())
            .find_map(|key| first_difference(&predicted[key], &stored[key], &format!("{path}/{key}"), live)),
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            ours.iter().zip(theirs).find_map(|(ours, theirs)| first_difference(ours, theirs, path, live))
        }
        (Value::Null, Value::Number(port))
            if path.ends_with("/nodePort") && !live.contains(&format!("nodePort: {port}")) =>
        {
            None
        }
        _ => (predicted != stored).then(|| format!("{path} is {predicted}, not {stored}")),
    }
}
