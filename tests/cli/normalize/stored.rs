//! A normalized manifest is the object that the server stored.

use serde_json::Value;

use super::{assert_each_equal, normalized, recorded, written};

/// The server's answer without what it keeps for itself.
fn essence(mut stored: Value) -> Value {
    stored.as_object_mut().unwrap().remove("status");
    let metadata = stored["metadata"].as_object_mut().unwrap();
    metadata
        .retain(|field, _| !["creationTimestamp", "generation", "resourceVersion", "uid"].contains(&field.as_str()));
    if stored["kind"] == "DaemonSet" {
        stored["metadata"].as_object_mut().unwrap().remove("annotations");
    }
    if stored["kind"] != "Widget" {
        drop_nulls(&mut stored);
    }
    stored
}

/// In a built-in kind, null and absent are the same.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(map) => {
            map.retain(|_, child| !child.is_null());
            map.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

fn stored() -> Vec<Value> {
    recorded("stored.json").into_iter().map(essence).collect()
}

#[test]
fn a_manifest_becomes_what_the_server_stored() {
    let manifests = [written("manifests.yaml"), written("crd.yaml")].concat();
    assert_each_equal(&normalized(&manifests, ""), &stored());
}

#[test]
fn a_dumped_object_loses_only_status_and_server_fields() {
    assert_each_equal(&normalized(&recorded("stored.json"), ""), &stored());
}
