//! From parameters to Applications.

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::Scratch;

const ONE: &str = "generators: [{list: {elements: [{name: a, key: k}]}}]";

#[track_caller]
fn only(spec: &str, metadata: &str) -> Value {
    generated(&expand(&Scratch::new(), &app_set(spec, metadata))).remove(0)
}

#[track_caller]
fn refused(spec: &str, metadata: &str) -> String {
    refusal(&expand(&Scratch::new(), &app_set(spec, metadata)))
}

/// What a Go template gives.
#[track_caller]
fn filled(template: &str) -> Value {
    only(&format!("goTemplate: true, {ONE}"), &format!("name: a, annotations: {{seen: '{template}'}}"))["metadata"]["annotations"]["seen"].clone()
}

#[test]
fn strings_and_keys_are_filled_and_unknown_tags_stay() {
    let application =
        only(ONE, "name: '{{ name }}', namespace: other, labels: {'{{key}}': '{{name}}{{name}} {{ other }} {{'}");
    assert_eq!(application["metadata"]["labels"], json!({"k": "aa {{ other }} {{"}));
    assert_eq!(application["metadata"]["namespace"], "ops");
    assert_eq!(application["metadata"]["finalizers"], json!(["resources-finalizer.argocd.argoproj.io"]));
}

#[test]
fn a_generators_own_template_wins() {
    let own = "generators: [{list: {elements: [{name: a}], template: {metadata: {name: 'own-{{name}}'}, spec: {project: '', destination: {namespace: own}}}}}]";
    let application = only(own, "name: '{{name}}'");
    assert_eq!(application["metadata"]["name"], "own-a");
    assert_eq!(application["spec"]["project"], "sales");
    assert_eq!(
        application["spec"]["destination"],
        json!({"server": "https://kubernetes.default.svc", "namespace": "own"})
    );
}

#[test]
fn template_patch_is_merged_but_cannot_change_the_project() {
    let patch = r#""metadata:\n  labels: {$patch: replace, new: {{ .key }} }\nspec:\n  project: other\n  destination: {namespace: null}\n  {{- if .key }}\n  syncPolicy: {automated: {prune: true}}\n  {{- end }}""#;
    let application = only(&format!("goTemplate: true, {ONE}, templatePatch: {patch}"), "name: a, labels: {old: x}");
    assert_eq!(application["metadata"]["labels"], json!({"new": "k"}));
    assert_eq!(application["spec"]["project"], "sales");
    assert_eq!(application["spec"]["destination"], json!({"server": "https://kubernetes.default.svc"}));
    assert_eq!(application["spec"]["syncPolicy"]["automated"]["prune"], true);
}

#[test]
fn a_repeated_or_impossible_name_is_an_error() {
    assert!(refused("generators: [{list: {elements: [{a: x}, {a: z}]}}]", "name: same").contains("same twice"));
    assert!(refused(ONE, "name: '{{typo}}'").contains("{{typo}}"));
}

#[test]
fn a_missing_key_is_an_error_only_with_the_option() {
    assert_eq!(filled("{{ .gone }} {{ .gone.deeper }} {{ .gone | default 3 }}"), "<no value> <no value> 3");
    let strict = format!("goTemplate: true, goTemplateOptions: [missingkey=error], {ONE}");
    assert!(refused(&strict, "name: '{{ .gone }}'").contains("map has no entry for key \"gone\""));
}

#[test]
fn argo_cds_own_functions_work() {
    assert_eq!(filled(r#"{{ normalize "-Feature/Über_1.x." }}"#), "feature--ber-1.x");
    assert_eq!(filled(r#"{{ repeat 300 "a" | normalize | len }}"#), "253");
    assert_eq!(
        filled(
            r#"{{ slugify "Fix: v1.2 now" }} {{ slugify 8 "fix-the-thing" }} {{ slugify 9 false "fix-the-thing" }}"#
        ),
        "fix-v1-2-now fix-the fix-the-t"
    );
    assert_eq!(filled(r#"{{ (fromYaml "a: [1]").a | toYaml }} {{ fromYamlArray "[x, z]" | last }}"#), "- 1 z");
}

#[test]
fn functions_that_see_the_machine_or_that_are_lacking_are_named() {
    for function in ["env", "expandenv", "getHostByName", "now", "randAlpha"] {
        let message = refused(&format!("goTemplate: true, {ONE}"), &format!("name: '{{{{ {function} \"HOME\" }}}}'"));
        assert!(message.contains(&format!("function {function} is not supported")), "{message}");
    }
}

#[test]
fn a_template_that_loops_grows_or_recurses_is_stopped() {
    let nested = format!("{{{{ {}1{} }}}}", "(".repeat(5000), ")".repeat(5000));
    for (template, reason) in [
        ("{{ range 9000000000 }}{{ end }}", "--max-script-memory"),
        (r#"{{ repeat 9000000000 "ab" }}"#, "--max-script-memory"),
        (r#"{{ $a := "a" }}{{ range 99 }}{{ $a = cat $a $a }}{{ end }}"#, "--max-script-memory"),
        ("{{ $a := list }}{{ range 90 }}{{ $a = list $a $a }}{{ end }}", "--max-script-memory"),
        (r#"{{ $a := dict }}{{ set $a "self" $a }}"#, "nested more than"),
        (r#"{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}"#, "nested more than"),
        (&nested, "nested more than"),
    ] {
        let repository = Scratch::with(&[(
            "apps.yaml",
            &app_set(&format!("goTemplate: true, {ONE}"), &format!("name: '{template}'")),
        )]);
        repository.render("--max-script-memory 4MiB").exits(2).complains(reason);
    }
}
