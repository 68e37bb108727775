//! What a piece of YAML means. `kubectl.rs` holds the same table to the real kubectl.

use serde_json::{Value, json};

use super::{WIDGET, config_map, names, read};

/// Each is the text after `spec:`, and its value.
pub fn meanings() -> Vec<(&'static str, Value)> {
    vec![
        (" [0644, 0o644, 0x1F, 0b101, 1_000, +1, -0x10]", json!([420, 420, 31, 5, 1000, 1, -16])),
        (" [089, 1.0, 1e3, .5, 9007199254740993]", json!([89, 1, 1000, 0.5, 9_007_199_254_740_993_i64])),
        (" [yes, on, y, Y, True, no, NO, off, n]", json!([true, true, true, true, true, false, false, false, false])),
        (" [~, Null, '~', \"yes\", yEs]", json!([null, null, "~", "yes", "yEs"])),
        (
            " [12:30, 2024-01-02, =, 1.2.3, 12e45678, _1]",
            json!(["12:30", "2024-01-02", "=", "1.2.3", "12e45678", "_1"]),
        ),
        (" {80: a, on: b, 1.50: c, 1e6: d}", json!({"80": "a", "true": "b", "1.5": "c", "1e+06": "d"})),
        (" [!!str 123, !!binary aGk=, !!int '3', !vault 12]", json!(["123", "hi", 3, "12"])),
        (" {a: 1, a: 2}", json!({"a": 2})),
        (" [{<<: {b: 2}, b: 3}, {b: 3, <<: {b: 2}}, {<<: [{b: 1}, {b: 2}]}]", json!([{"b": 3}, {"b": 2}, {"b": 1}])),
        ("\n  a: &base\n    x: 1\n  b: *base", json!({"a": {"x": 1}, "b": {"x": 1}})),
        ("\n  a: {x: 1,\nz: 2}\n  b: \"one\ntwo\"", json!({"a": {"x": 1, "z": 2}, "b": "one two"})),
        ("\n  a:\t1", json!({"a": 1})),
        (" [apply, -f, -]", json!(["apply", "-f", "-"])),
        ("\n  a: \"it\\'s\"# note", json!({"a": "it's"})),
        ("\n  a: one\n    two\n\n    three", json!({"a": "one two\nthree"})),
        ("\n  a: \"x\\\n    \\ y\\u00e9\"", json!({"a": "x yé"})),
        (
            "\n  a: >-\n    x\n    z\n  b: |+\n    x\n\n  c: |2\n     x\n",
            json!({"a": "x z", "b": "x\n\n", "c": " x\n"}),
        ),
        ("\n  a: 'x\u{2028}    z'\n  b: |\n    x\u{2028}    z\n", json!({"a": "x\u{2028}z", "b": "x\u{2028}z\n"})),
        ("\n  a: |\n    no last line break", json!({"a": "no last line break\n"})),
    ]
}

#[test]
fn scalars_and_styles_mean_what_they_do_to_kubectl() {
    for (text, value) in meanings() {
        assert_eq!(read(format!("{WIDGET}spec:{text}")).exits(0).json()["spec"], value, "{text}");
    }
}

#[test]
fn empty_documents_and_markers_hold_nothing() {
    let (a, b) = (config_map("a"), config_map("b"));
    let text = format!("%YAML 1.1\n---\n---\n# only this\n--- # comment\n{a}...\n---\nnull\n---\n{b}---");
    assert_eq!(names(&read(text)), ["a", "b"]);
}

#[test]
fn dashes_inside_a_document_are_no_marker() {
    let outcome = read(format!("{WIDGET}spec:\n  a: |\n    ---\n    x\n----: 1\n"));
    assert_eq!(outcome.exits(0).json()["spec"]["a"], "---\nx\n");
}

#[test]
fn json_is_read_one_object_after_another() {
    let object = |name| {
        format!(
            "{{\n\t\"apiVersion\": \"x.io/v1\", \"kind\": \"W\",\n\t\"metadata\": {{\"name\": \"{name}\"}},\n\t\"spec\": [1.0, \"\\ud83d\\ude00\\/\"]\n}}"
        )
    };
    let outcome = read([object("a"), object("b"), "\n---\n".to_owned(), object("c")].concat());
    assert_eq!(names(&outcome), ["a", "b", "c"]);
    assert_eq!(outcome.json()["items"][1]["spec"], json!([1, "😀/"]));
}

#[test]
fn a_repeated_key_is_warned_of_at_its_line() {
    read(format!("{WIDGET}spec:\n  a: 1\n  b: 1\n  a: 2\n"))
        .exits(0)
        .complains("[duplicate-key]: in.yaml:8: the key \"a\"");
    let json = "{\"apiVersion\": \"x.io/v1\", \"kind\": \"W\", \"metadata\": {\"name\": \"w\"},\n\t\"spec\": {\"a\": 1, \"a\": 2}}";
    assert_eq!(read(json).exits(0).complains("[duplicate-key]: in.yaml:2").json()["spec"]["a"], 2);
}

#[test]
fn of_two_manifests_with_no_separator_the_first_is_lost_with_a_warning() {
    let outcome = read(config_map("a") + &config_map("b"));
    assert_eq!(names(outcome.complains("[missing-separator]: in.yaml:5")), ["b"]);
}

#[test]
fn what_helm_and_kubectl_print_above_manifests_is_skipped_with_a_warning() {
    let helm = "Pulled: example.com/charts/web:1.0.0\nDigest: sha256:0123\n---\n";
    for above in [helm, "Warning: v1 Endpoints is deprecated: use EndpointSlice\n"] {
        assert_eq!(names(read(above.to_owned() + &config_map("a")).complains("[stray-output]: in.yaml:1")), ["a"]);
    }
}

#[test]
fn printed_yaml_leads_with_identity_and_keeps_text_readable() {
    let text = "data: {mode: \"on\", script: \"a\\nb\\n\"}\nmetadata: {labels: {a: b}, name: c}\nkind: ConfigMap\napiVersion: v1\n";
    let outcome = crate::support::Scratch::with(&[("in.yaml", text)]).run("normalize in.yaml");
    let expected = "\
apiVersion: v1
kind: ConfigMap
metadata:
  name: c
  labels:
    a: b
data:
  mode: \"on\"
  script: |
    a
    b
";
    assert_eq!(outcome.exits(0).stdout, expected);
}
