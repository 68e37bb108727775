//! Git and the dump in different versions of an API.

use serde_json::{Value, json};

use super::{recorded, recordings, written};
use crate::support::{Outcome, Scratch};

fn autoscaler(objects: Vec<Value>, name: &str) -> Value {
    let is_it = |object: &Value| object["kind"] == "HorizontalPodAutoscaler" && object["metadata"]["name"] == name;
    objects.into_iter().find(is_it).unwrap()
}

fn compare(old: &Value, new: &Value) -> Outcome {
    let scratch = recordings();
    scratch.write("old.json", old.to_string()).write("new.json", new.to_string());
    scratch.run("compare old.json new.json -o json")
}

#[test]
fn a_v2_autoscaler_is_what_the_server_shows_in_v1() {
    compare(&autoscaler(written("manifests.yaml"), "web"), &autoscaler(recorded("converted.json"), "web")).exits(0);
}

#[test]
fn a_v1_autoscaler_is_what_the_server_shows_in_v2() {
    compare(&autoscaler(written("manifests.yaml"), "db"), &autoscaler(recorded("converted.json"), "db")).exits(0);
}

#[test]
fn a_change_shows_across_versions() {
    let mut new = autoscaler(recorded("converted.json"), "db");
    new["spec"]["metrics"][0]["resource"]["target"]["averageValue"] = json!("2Gi");
    let outcome = compare(&autoscaler(written("manifests.yaml"), "db"), &new);
    assert_eq!(outcome.exits(1).resource("HorizontalPodAutoscaler/db")["changes"][0]["from"], "1Gi");
}

#[test]
fn a_retired_version_with_the_same_fields_has_its_successors_defaults() {
    let job = "{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: backup}, spec: {schedule: '@daily'}}";
    let outcome = Scratch::new().run_with_stdin("normalize -", job);
    outcome.exits(0).prints("apiVersion: batch/v1beta1").prints("concurrencyPolicy: Allow");
}
