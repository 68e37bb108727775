//! `x-kubernetes-validations`

use serde_json::{Value, json};

use super::{assert_admitted, assert_refused, assert_warns, diff, object};

fn crd(rules: Value) -> Value {
    let port = json!({
        "type": "object", "properties": {"name": {"type": "string"}, "number": {"type": "integer"}},
        "x-kubernetes-validations": [{"rule": "self.number > 0"}, {"rule": "self.number >= oldSelf.number"}],
    });
    let spec = json!({"type": "object", "x-kubernetes-validations": rules, "properties": {
        "size": {"type": "integer"}, "max-age": {"type": "string", "format": "duration"},
        "tags": {"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}},
        "ports": {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"], "items": port},
    }});
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    let spec = json!({
        "group": "example.com", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
    });
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", json!({"spec": spec}))
}

fn widget(spec: Value) -> Value {
    object("example.com/v1", "Widget", "shop/w", json!({"spec": spec}))
}

fn write(rules: Value, old: Option<Value>, new: Value) -> Value {
    let live: Vec<_> = [crd(rules)].into_iter().chain(old.map(widget)).collect();
    diff(&[widget(new)], &live).resource("Widget/w")
}

#[test]
fn a_refusal_has_the_rules_words_its_field_and_its_crd() {
    let rule = json!({"rule": "self.max__dash__age < duration('1h')", "messageExpression": "'size is ' + string(self.size)", "fieldPath": ".size"});
    let resource = write(json!([rule]), None, json!({"size": 3, "max-age": "90m"}));
    assert_refused(&resource, "rejected", "crd-rule", "widgets.example.com (live.json:1): size is 3");
    assert_eq!(resource["rejected"]["field"], "spec.size");
}

#[test]
fn a_transition_rule_needs_an_old_value_unless_that_is_optional() {
    let fixed = json!([{"rule": "self.size == oldSelf.size"}]);
    assert_admitted(&write(fixed.clone(), None, json!({"size": 2})));
    assert_eq!(write(fixed, Some(json!({"size": 1})), json!({"size": 2}))["rejected"]["reason"], "immutable");
    let starts_small = json!([{"rule": "oldSelf.hasValue() || self.size == 1", "optionalOldSelf": true}]);
    assert_refused(&write(starts_small.clone(), None, json!({"size": 2})), "rejected", "crd-rule", "hasValue");
    assert_admitted(&write(starts_small, Some(json!({"size": 1})), json!({"size": 2})));
}

#[test]
fn items_are_matched_by_key_and_an_unchanged_fault_is_tolerated() {
    let ports = |a: i32, b: i32| json!({"ports": [{"name": "a", "number": a}, {"name": "b", "number": b}]});
    let old = || Some(json!({"ports": [{"name": "b", "number": 5}, {"name": "a", "number": -1}]}));
    assert_admitted(&write(json!([]), old(), ports(-1, 6)));
    assert_refused(&write(json!([]), old(), ports(0, 6)), "rejected", "crd-rule", "self.number > 0");
    assert_refused(&write(json!([]), old(), ports(-1, 4)), "rejected", "crd-rule", "spec.ports[name=b]");
}

#[test]
fn a_set_equals_itself_in_any_order() {
    let rules = json!([{"rule": "self.tags == oldSelf.tags"}]);
    assert_admitted(&write(rules, Some(json!({"tags": ["a", "b"]})), json!({"tags": ["b", "a"], "size": 1})));
}

#[test]
fn a_tightened_crd_names_the_objects_that_it_would_refuse() {
    let outcome = diff(&[crd(json!([{"rule": "self.size < 3"}]))], &[crd(json!([])), widget(json!({"size": 3}))]);
    assert_warns(&outcome, "would-be-refused", "Widget shop/w could not be created again");
}

#[test]
fn a_rule_on_a_field_that_the_schema_lacks_refuses_its_crd() {
    let outcome = diff(&[crd(json!([{"rule": "self.ports.all(p, p.numbr > 0)"}]))], &[crd(json!([]))]);
    assert_refused(&outcome.resource("CustomResourceDefinition/widgets.example.com"), "rejected", "server", "numbr");
}
