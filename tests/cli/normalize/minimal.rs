//! `--minimal` gives back the manifest that was applied.

use serde_json::{Value, json};

use super::{assert_each_equal, normalized, recorded, recordings, written};

fn without(mut objects: Vec<Value>, parent: &str, field: &str) -> Vec<Value> {
    for parent in objects.iter_mut().filter_map(|object| object.pointer_mut(parent)?.as_object_mut()) {
        parent.remove(field);
    }
    objects
}

fn without_last_applied(objects: Vec<Value>) -> Vec<Value> {
    without(objects, "/metadata/annotations", "kubectl.kubernetes.io/last-applied-configuration")
}

fn without_managed_fields(objects: Vec<Value>) -> Vec<Value> {
    without(objects, "/metadata", "managedFields")
}

#[test]
fn last_applied_tells_a_chosen_node_port_from_an_allocated_one() {
    let dump = without_managed_fields(recorded("dump.json"));
    assert_each_equal(&normalized(&dump, "--minimal"), &written("applied.yaml"));
}

#[test]
fn so_do_managed_fields() {
    let dump = without_last_applied(recorded("dump.json"));
    assert_each_equal(&normalized(&dump, "--minimal"), &written("applied.yaml"));
}

#[test]
fn with_neither_every_node_port_counts_as_allocated() {
    let dump = without_last_applied(without_managed_fields(recorded("dump.json")));
    let expected = without(written("applied.yaml"), "/spec/ports/1", "nodePort");
    assert_each_equal(&normalized(&dump, "--minimal"), &expected);
}

#[test]
fn a_short_manifest_stays_as_it_is() {
    let manifests = written("applied.yaml");
    assert_each_equal(&normalized(&manifests, "--minimal"), &manifests);
}

#[test]
fn the_short_manifests_are_in_sync_with_their_dump() {
    let scratch = recordings();
    scratch.write("short.yaml", &scratch.run("normalize dump.json --minimal --crd crd.yaml").exits(0).stdout);
    scratch.run("diff --git short.yaml --live dump.json --crd crd.yaml").exits(0);
}

#[test]
fn a_default_stays_where_leaving_it_out_would_change_another() {
    let object = |api_version, kind, spec| json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    let short = normalized(
        &[
            object("apps/v1", "StatefulSet", json!({"updateStrategy": {"type": "RollingUpdate"}})),
            object("batch/v1", "Job", json!({"parallelism": 1})),
        ],
        "--minimal",
    );
    assert_eq!(short[0]["spec"]["updateStrategy"], json!({"type": "RollingUpdate"}));
    assert_eq!(short[1]["spec"]["parallelism"], 1);
}
