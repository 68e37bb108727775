//! Every JSON report that any test reads is held to the published schema.

use std::sync::LazyLock;

use jsonschema::Validator;
use serde_json::Value;

/// The schema lets later releases add fields. This release may print none that it does not describe.
static STRICT: LazyLock<Validator> = LazyLock::new(|| {
    let mut schema: Value = serde_json::from_str(include_str!("../../../docs/report.schema.json")).unwrap();
    schema["additionalProperties"] = false.into();
    for definition in schema["$defs"].as_object_mut().unwrap().values_mut() {
        definition["additionalProperties"] = false.into();
    }
    jsonschema::validator_for(&schema).unwrap()
});

/// How `output` departs from the schema, if it is a report and does.
pub fn violation(output: &Value) -> Option<String> {
    output.get("resources")?;
    STRICT.validate(output).err().map(|error| format!("{}: {error}", error.instance_path()))
}

#[test]
fn a_report_of_another_shape_is_noticed() {
    let mut report = serde_json::json!({"schemaVersion": 1, "resources": [], "applications": [], "warnings": []});
    assert_eq!(violation(&report), None);
    report["warnings"] = serde_json::json!([{"code": "a", "message": "b", "undescribed": 1}]);
    assert!(violation(&report).unwrap().contains("undescribed"));
}
