//! The command's output, flags and errors.

use serde_json::json;

use super::recordings;
use crate::support::Scratch;

const SECRET: &str = "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: hunter2}}";
const WIDGET: &str = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, labels: {}}, spec: {extra: ''}}";

#[test]
fn prints_yaml_documents_in_the_order_read() {
    let input = "{kind: ConfigMap, apiVersion: v1, metadata: {name: b, uid: x}, data: {mode: '0644'}}\n---\n\
                 {kind: ConfigMap, apiVersion: v1, metadata: {name: a}, data: {}}";
    let outcome = Scratch::new().run_with_stdin("normalize -", input);
    assert_eq!(
        outcome.exits(0).stdout,
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: b\ndata:\n  mode: \"0644\"\n---\n\
         apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"
    );
}

#[test]
fn masks_secrets_unless_asked() {
    let scratch = Scratch::with(&[("secret.yaml", SECRET)]);
    for flags in ["", "--minimal", "-o json"] {
        let outcome = scratch.run(&format!("normalize secret.yaml {flags}"));
        outcome.exits(0).prints("password").never_shows("hunter2").never_shows("aHVudGVyMg");
    }
    scratch.run("normalize secret.yaml --show-secrets").exits(0).prints("password: aHVudGVyMg==");
}

#[test]
fn warns_that_masked_secrets_are_not_fit_to_commit() {
    let scratch = Scratch::with(&[("secret.yaml", SECRET)]);
    scratch.run("normalize secret.yaml --minimal").exits(0).complains("--show-secrets");
    scratch.run("normalize secret.yaml --minimal --show-secrets").exits(0).never_shows("--show-secrets");
}

#[test]
fn uses_a_crd_among_the_inputs() {
    let outcome = recordings().write("widget.yaml", WIDGET).run("normalize widget.yaml crd.yaml -o json");
    let spec = &outcome.exits(0).list("items")[0]["spec"];
    assert_eq!(*spec, json!({"colour": "red", "size": 3, "tuning": {"level": "low"}}));
}

#[test]
fn without_its_crd_only_the_metadata_of_a_custom_resource_changes() {
    let outcome = Scratch::new().run_with_stdin("normalize - -o json", WIDGET);
    let object = outcome.exits(0).complains("example.com/Widget").complains("--crd").json();
    assert_eq!((&object["metadata"], &object["spec"]), (&json!({"name": "a"}), &json!({"extra": ""})));
}

#[test]
fn keeps_what_it_does_not_understand() {
    let input = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: '', fromTheFuture: {}}}";
    let spec = &Scratch::new().run_with_stdin("normalize - -o json", input).exits(0).json()["spec"];
    assert_eq!((&spec["replicas"], &spec["fromTheFuture"]), (&json!(""), &json!({})));
}

#[test]
fn refuses_input_that_it_cannot_use() {
    let broken_crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a.b.c}}";
    let scratch = Scratch::with(&[("secret.yaml", SECRET), ("empty.yaml", "# nothing\n"), ("crd.yaml", broken_crd)]);
    scratch.run("normalize missing.yaml").exits(2).complains("missing.yaml");
    scratch.run("normalize empty.yaml").exits(2).complains("empty.yaml");
    scratch.run("normalize secret.yaml --crd secret.yaml").exits(2).complains("no CustomResourceDefinition");
    scratch.run("normalize secret.yaml --crd crd.yaml").exits(2).complains("crd.yaml:1").complains("spec.group");
}

#[test]
fn defaults_that_multiply_stop_at_what_a_server_could_store() {
    let text = json!({"type": "string", "default": "x".repeat(1000)});
    let list_of =
        |inner| json!({"type": "array", "default": vec![json!({}); 10], "items": {"properties": {"a": inner}}});
    let schema = json!({"properties": {"a": (0..12).fold(text, |inner, _| list_of(inner))}});
    let spec = json!({
        "group": "example.com",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "schema": {"openAPIV3Schema": schema}}],
    });
    let (api_version, metadata) = ("apiextensions.k8s.io/v1", json!({"name": "widgets.example.com"}));
    let crd =
        json!({"apiVersion": api_version, "kind": "CustomResourceDefinition", "metadata": metadata, "spec": spec});
    let scratch = Scratch::with(&[("crd.json", &crd.to_string()), ("widget.yaml", WIDGET)]);
    let printed = scratch.run("normalize widget.yaml --crd crd.json").exits(0).stdout.len();
    assert!((3 << 20..4 << 20).contains(&printed), "{printed} bytes");
}

#[test]
fn a_number_too_large_for_its_field_wraps_around() {
    let input = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 2147483648}}";
    Scratch::new().run_with_stdin("normalize -", input).exits(0).prints("replicas: -2147483648");
}
