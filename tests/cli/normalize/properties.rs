//! What holds for any object, tried on seeded random edits of the recorded ones.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{assert_each_equal, normalized, recorded, written};

const EDITS_PER_OBJECT: usize = 30;

/// Replaces or removes some values, each with the chance of one in `odds`.
fn edit(value: &mut Value, rng: &mut Rng, odds: u8, replace: fn(&Value, &mut Rng) -> Value) {
    if rng.u8(..odds) == 0 {
        *value = replace(value, rng);
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| edit(item, rng, odds, replace)),
        Value::Object(map) => {
            map.retain(|_, _| rng.u8(..odds) != 0);
            map.values_mut().for_each(|child| edit(child, rng, odds, replace));
        }
        _ => {}
    }
}

fn null_or_empty(value: &Value, rng: &mut Rng) -> Value {
    match value {
        _ if rng.bool() => Value::Null,
        Value::Null => Value::Null,
        Value::Bool(_) => json!(false),
        Value::Number(_) => json!(0),
        Value::String(_) => json!(""),
        Value::Array(_) => json!([]),
        Value::Object(_) => json!({}),
    }
}

fn anything(_: &Value, rng: &mut Rng) -> Value {
    let values =
        json!([null, true, 0, -1.5, 1e300, "", "é", "1e999999999", "0.0005Ki", [], [null], [[]], {}, {"a": null}]);
    rng.choice(values.as_array().unwrap()).unwrap().clone()
}

fn edited_objects(replace: fn(&Value, &mut Rng) -> Value) -> Vec<Value> {
    let mut rng = Rng::with_seed(1);
    let originals =
        [written("manifests.yaml"), written("crd.yaml"), recorded("dump.json"), recorded("converted.json")].concat();
    let mut objects: Vec<Value> = (0..EDITS_PER_OBJECT).flat_map(|_| originals.clone()).collect();
    for object in &mut objects {
        // An edited CRD must not redefine the kind of the other objects.
        let name = if object["kind"] == "CustomResourceDefinition" { "others.example.org" } else { "a" };
        object["metadata"] = json!({"name": name, "annotations": object["metadata"]["annotations"]});
        let content = object.as_object_mut().unwrap().iter_mut();
        for (_, value) in content.filter(|(field, _)| !["apiVersion", "kind", "metadata"].contains(&field.as_str())) {
            let odds = rng.u8(4..30);
            edit(value, &mut rng, odds, replace);
        }
    }
    objects
}

#[test]
fn normalizing_twice_changes_nothing() {
    for replace in [null_or_empty, anything] {
        let once = normalized(&edited_objects(replace), "");
        assert_each_equal(&normalized(&once, ""), &once);
    }
}

#[test]
fn the_minimal_form_normalizes_to_the_same_object() {
    for replace in [null_or_empty, anything] {
        let objects = edited_objects(replace);
        let bare: Vec<Value> = normalized(&objects, "");
        assert_each_equal(&normalized(&normalized(&bare, "--minimal"), ""), &bare);
    }
}
