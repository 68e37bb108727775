//! Custom resources, held to their CRD, and CRDs themselves.

use serde_json::json;

use super::edit::{Edit, create, diff, rejection, update};

pub const CRD: &str = r"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pumps.refusals.example.com}
spec:
  group: refusals.example.com
  scope: Namespaced
  names: {plural: pumps, kind: Pump}
  versions:
    - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [rate, mode]
              oneOf: [{required: [well]}, {required: [tank]}]
              properties:
                rate: {type: integer, minimum: 1, maximum: 10}
                mode: {type: string, enum: [Steady, Pulsed], default: Steady}
                well: {type: string, pattern: '^\w+-\d+$', maxLength: 10}
                tank: {type: string}
                depth: {type: integer, format: int32}
                since: {type: string, format: date-time}
                tags: {type: array, maxItems: 3, items: {type: string}, x-kubernetes-list-type: set}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
";

const PUMP: &str = "
apiVersion: refusals.example.com/v1
kind: Pump
metadata: {name: main, namespace: refusals}
spec: {rate: 5, well: north-1, tags: [a, b]}
";

pub const RESOURCES: &[Edit] = &[
    update(PUMP, "rate: 5", "rate: 10"),
    update(PUMP, "rate: 5", "rate: 11").invalid("spec.rate is 11, but must be at most 10"),
    create(PUMP, "rate: 5, ", "").invalid("spec.rate is required"),
    create(PUMP, "rate: 5", "rate: five").invalid("must be a whole number"),
    create(PUMP, "rate: 5", "rate: 5, mode: pulsed").invalid(r#"did you mean "Pulsed"?"#),
    create(PUMP, "north-1", "north").invalid("spec.well does not match"),
    create(PUMP, "north-1", "northwest-1").invalid("is longer than 10 characters"),
    create(PUMP, "north-1", "north-1, tank: big").invalid("matches several"),
    create(PUMP, "well: north-1, ", "").invalid("matches none"),
    create(PUMP, "rate: 5", "rate: 5, since: today").invalid("date-time"),
    create(PUMP, "[a, b]", "[a, a]").invalid("spec.tags[1] has the same value"),
    create(PUMP, "[a, b]", "[a, null]").invalid("spec.tags[1] must not be null"),
    create(PUMP, "rate: 5", "rate: 5, depth: 3000000000"),
    create(PUMP, "[a, b]", "[a, b, c, d]").invalid("at most 3"),
    create(PUMP, "tags:", "tag:").unknown(r#"did you mean "tags"?"#),
    create(PUMP, "tags: [a, b]", "extra: {anything: [1]}"),
    create(PUMP, "/v1", "/v1alpha1").invalid("is not served by the CustomResourceDefinition of Pump; use refusals"),
];

const VALVES: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: valves.refusals.example.com}
spec:
  group: refusals.example.com
  scope: Namespaced
  names: {plural: valves, kind: Valve}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, properties: {open: {type: boolean}}}}
";

pub const DEFINITIONS: &[Edit] = &[
    create(VALVES, "plural: valves", "plural: taps").invalid(r#"must be "taps.refusals.example.com""#),
    create(VALVES, "storage: true", "storage: false").invalid("exactly one version with storage"),
    create(VALVES, "{type: boolean}", "{description: open}").invalid("properties.open.type is required"),
    create(VALVES, "{type: boolean}", "{x-kubernetes-int-or-string: true}"),
];

#[test]
fn a_custom_resource_is_held_to_its_schema() {
    RESOURCES.iter().for_each(Edit::check);
}

#[test]
fn a_definition_must_be_well_formed() {
    DEFINITIONS.iter().for_each(Edit::check);
}

#[test]
fn a_value_from_before_the_schema_was_tightened_may_stay() {
    let live = PUMP.replace("rate: 5", "rate: 50");
    assert!(rejection(&diff(&live.replace("north-1", "south-1"), Some(&live), "")).is_null());
    diff(&live.replace("50", "60"), Some(&live), "").prints("must be at most 10");
}

#[test]
fn a_required_status_is_left_to_the_controller() {
    let crd = CRD.replace(
        "properties:\n            spec:",
        "required: [status]\n          properties:\n            status: {type: object}\n            spec:",
    );
    let git = format!("{}---{crd}", PUMP.replace("rate: 5", "rate: 6"));
    let pump = diff(&git, Some(&format!("{PUMP}status: {{}}")), "").resource("Pump/main");
    assert_eq!((&pump["action"], &pump["rejected"]), (&json!("update"), &json!(null)));
}

#[test]
fn a_kind_without_a_crd_has_only_its_metadata_checked() {
    let unknown = PUMP.replace("Pump", "Tap").replace("rate: 5", "rate: five");
    assert!(rejection(&diff(&unknown, None, "")).is_null());
    diff(&unknown.replace("name: main", "name: main, labels: {a: b c}"), None, "").prints("metadata.labels.a is");
}

#[test]
fn an_established_definition_keeps_its_scope_and_stored_versions() {
    let live = format!("{VALVES}status: {{storedVersions: [v1], conditions: [{{type: Established, status: 'True'}}]}}");
    diff(&VALVES.replace("Namespaced", "Cluster"), Some(&live), "").prints("spec.scope cannot be changed");
    diff(&VALVES.replace("name: v1", "name: v2"), Some(&live), "").prints("in which objects are stored");
}

#[test]
fn deeply_nested_alternatives_are_each_tried_once() {
    let nested = format!("{}{{required: [tank]}}{}", "{anyOf: [".repeat(100), "]}".repeat(100));
    let crd = CRD.replace("{required: [tank]}", &nested);
    let git = format!("{}---{crd}", PUMP.replace("north-1", "north-1, tank: big"));
    let rejected = diff(&git, None, "").resource("Pump/main")["rejected"].clone();
    assert_eq!(rejected["message"], "spec matches several of the CRD's alternatives, but must match exactly one");
}
