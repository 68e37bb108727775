//! The jobs of someone who has a dump: drift with no Git, objects made by hand, selection, two dumps, and `adopt`.
//!
//! `examples/hand-edits` holds what a real server stored, after an install and after a few edits.

mod adopt_edits;
mod adopt_namespace;
mod alone;
mod charts;
mod conflicts;
mod hand_made;
mod old_versions;
mod pasted_paths;
mod random_edits;
mod selection;
mod two_dumps;

use serde_json::{Value, json};

use crate::support::Scratch;

fn example() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/hand-edits", ".");
    scratch
}

/// An entry of `managedFields`, written at this hour of one day.
fn entry(manager: &str, operation: &str, hour: u8, fields: Value) -> Value {
    json!({
        "manager": manager, "operation": operation, "apiVersion": "v1", "time": format!("2026-03-01T{hour:02}:00:00Z"),
        "fieldsType": "FieldsV1", "fieldsV1": fields,
    })
}

/// A ConfigMap of `shop`. `metadata` is merged into its own.
fn config_map(name: &str, data: Value, metadata: Value) -> Value {
    let mut object =
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "namespace": "shop"}, "data": data});
    json_patch::merge(&mut object["metadata"], &metadata);
    object
}

fn dump(objects: &[Value]) -> Scratch {
    Scratch::with(&[("live.json", &json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string())])
}

/// `KIND/NAME` of each entry of a report's list.
fn names(entries: &[Value]) -> Vec<String> {
    entries.iter().map(|it| format!("{}/{}", it["kind"].as_str().unwrap(), it["name"].as_str().unwrap())).collect()
}
