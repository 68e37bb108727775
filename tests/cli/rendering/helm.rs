//! Helm sources.

use serde_json::json;

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

/// The chart `web` and `files`, if Helm is there.
fn repository(files: &[(&str, &str)]) -> Option<Scratch> {
    let repository = Scratch::with(files);
    repository.chart("charts/web", "web", "1.0.0");
    has_programs(&["helm"]).then_some(repository)
}

fn source(helm: &str) -> String {
    format!("path: charts/web, helm: {{{helm}}}")
}

#[test]
fn the_release_is_named_and_placed_by_the_application_unless_helm_options_say() {
    let Some(repository) = repository(&[]) else { return };
    let metadata = |helm| repository.render_source(&source(helm)).object("ConfigMap")["metadata"].clone();
    assert_eq!(metadata(""), json!({"name": "web", "namespace": "shop"}));
    assert_eq!(metadata("releaseName: one, namespace: two"), json!({"name": "one", "namespace": "two"}));
}

#[test]
fn capabilities_come_from_the_source_else_the_flags_else_the_dump() {
    let asks = config_map("asks")
        + "data: {seen: '{{ .Capabilities.KubeVersion.Version }} {{ .Capabilities.APIVersions.Has \"example.com/v1/Widget\" }} {{ .Capabilities.APIVersions.Has \"apps/v1/Deployment\" }}'}";
    let live = "\
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {kubeletVersion: v1.31.2-eks-1}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec: {group: example.com, names: {kind: Widget}, versions: [{name: v1, served: true, schema: {openAPIV3Schema: {}}}]}
";
    let Some(repository) = repository(&[("charts/web/templates/asks.yaml", &asks), ("live.yaml", live)]) else {
        return;
    };
    let seen = |helm, flags| {
        let rendered = repository.write("apps.yaml", app("web", &source(helm))).render(flags);
        rendered.never_shows("capabilities-guessed").object("ConfigMap")["data"]["seen"].clone()
    };
    assert_eq!(seen("", "--live live.yaml"), "v1.31.2 true true");
    assert_eq!(seen("", "--kube-version 1.30.1 --api-versions other/v1"), "v1.30.1 false true");
    assert_eq!(seen("kubeVersion: 1.29.0, apiVersions: [other/v1]", "--live live.yaml"), "v1.29.0 false false");
    repository.render_source(&source("")).exits(0).complains("capabilities-guessed").complains("--kube-version");
}

#[test]
fn crds_tests_and_schema_validation_can_be_skipped() {
    let crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: crd}}";
    let test = config_map("test") + "  annotations: {helm.sh/hook: test}\n";
    let Some(repository) = repository(&[("charts/web/crds/crd.yaml", crd), ("charts/web/templates/test.yaml", &test)])
    else {
        return;
    };
    assert_eq!(repository.render_source(&source("")).names(), ["crd", "web", "test"]);
    assert_eq!(repository.render_source(&source("skipCrds: true, skipTests: true")).names(), ["web"]);
    repository.write("charts/web/values.schema.json", r#"{"required": ["replicas"]}"#);
    repository.render_source(&source("")).exits(2).complains("helm failed").complains("replicas");
    repository.render_source(&source("skipSchemaValidation: true")).exits(0);
}

#[test]
fn values_are_layered_weakest_first() {
    let Some(repository) = repository(&[
        ("charts/web/values.yaml", "{a: chart, b: chart, c: chart, d: chart, e: chart}"),
        ("charts/web/z.yaml", "{b: first, c: first, d: first, e: first}"),
        ("charts/web/a.yaml", "{c: second, d: second, e: second}"),
    ]) else {
        return;
    };
    let layers = "valueFiles: [z.yaml, a.yaml], values: '{d: inline, e: inline}', parameters: [{name: e, value: set}]";
    let expected = json!({"a": "chart", "b": "first", "c": "second", "d": "inline", "e": "set"});
    assert_eq!(repository.render_source(&source(layers)).values(), expected);
    let replaced = repository.render_source(&source("values: '{a: text}', valuesObject: {b: object, c: null}"));
    assert_eq!(replaced.values(), json!({"a": "chart", "b": "object", "d": "chart", "e": "chart"}));
}

#[test]
fn parameters_keep_their_commas_unless_they_are_lists() {
    let Some(repository) = repository(&[("charts/web/motd,1.txt", "a,b=c")]) else { return };
    let parameters = r"parameters: [{name: number, value: '1'}, {name: text, value: '1', forceString: true},
        {name: commas, value: 'a,b=c\,d'}, {name: list, value: '{a,b}'}], fileParameters: [{name: in.file, path: 'motd,1.txt'}]";
    let expected = json!({"number": 1, "text": "1", "commas": "a,b=c,d", "list": ["a", "b"], "in": {"file": "a,b=c"}});
    assert_eq!(repository.render_source(&source(parameters)).values(), expected);
}

#[test]
fn paths_start_at_the_chart_the_root_or_a_referenced_repository() {
    let Some(repository) = repository(&[("charts/shop.yaml", "near: 1"), ("envs/root.yaml", "root: 1")]) else {
        return;
    };
    let other = Scratch::with(&[("teams/web.yaml", "other: 1"), ("note.txt", "hello")]);
    let helm = "valueFiles: [../$ARGOCD_APP_NAMESPACE.yaml, /envs/root.yaml, $config/teams/$ARGOCD_APP_NAME.yaml], fileParameters: [{name: note, path: $config/note.txt}]";
    let sources = format!(
        "sources: [{{repoURL: '{URL}', {}}}, {{repoURL: 'https://git.example.com/config', ref: config}}]",
        source(helm)
    );
    repository.write("apps.yaml", app_with("web", &sources));
    let rendered = repository.render(&format!("--repo git@git.example.com:config.git={}", other.path("").display()));
    assert_eq!(rendered.values(), json!({"near": 1, "root": 1, "other": 1, "note": "hello"}));
}

#[test]
fn value_files_take_globs_and_each_file_counts_once() {
    let files =
        [("v/a.yaml", "{last: a, a: 1}"), ("v/b.yaml", "{last: b, b: 1}"), ("v/c/deep.yaml", "{last: deep, deep: 1}")];
    let Some(repository) = repository(&files) else { return };
    let values = |files| repository.render_source(&source(&format!("valueFiles: [{files}]"))).values();
    assert_eq!(values("'/v/*.yaml'"), json!({"last": "b", "a": 1, "b": 1}));
    assert_eq!(values("'/v/**/*.yaml'"), json!({"last": "deep", "a": 1, "b": 1, "deep": 1}));
    assert_eq!(values("/v/a.yaml, /v/b.yaml, /v/a.yaml")["last"], "b");
    assert_eq!(values("'/v/*.yaml', /v/a.yaml")["last"], "a");
}

#[test]
fn a_missing_value_file_or_an_empty_glob_is_an_error_unless_allowed() {
    let Some(repository) = repository(&[]) else { return };
    for missing in ["gone.yaml", "gone/*.yaml"] {
        let files = format!("valueFiles: ['{missing}']");
        repository.render_source(&source(&files)).exits(2).complains(&format!("{missing} is missing"));
        repository.render_source(&source(&format!("{files}, ignoreMissingValueFiles: true"))).exits(0);
    }
}

#[test]
fn a_failure_gives_helms_message_with_the_users_file_names() {
    let Some(repository) = repository(&[("charts/web/bad.yaml", "a: [")]) else { return };
    let failed = repository.render_source(&source("valueFiles: [bad.yaml]"));
    failed.exits(2).complains("helm failed").complains("charts/web/bad.yaml").never_shows("driftcheck-");
    repository.write("charts/web/templates/a.yaml", "{{ required \"set a host\" .Values.host }}");
    repository.render_source(&source("")).exits(2).complains("set a host");
}

#[test]
fn git_takes_a_chart_and_its_resources_point_at_their_templates() {
    let Some(repository) =
        repository(&[("a.yaml", "{x: a, z: a}"), ("b.yaml", "x: b"), ("live.yaml", &config_map("other"))])
    else {
        return;
    };
    let flags = "--git charts/web --values a.yaml --values b.yaml --release-name one -n two -o json";
    assert_eq!(repository.run(&format!("render {flags}")).values(), json!({"x": "b", "z": "a"}));
    let resource = repository.run(&format!("diff {flags} --live live.yaml")).resource("ConfigMap/one");
    assert_eq!(
        (&resource["namespace"], &resource["source"]["file"]),
        (&json!("two"), &json!("charts/web/templates/mirror.yaml"))
    );

    repository.write("charts/web/templates/a.yaml", "{{ fail \"broken\" }}");
    assert_eq!(
        repository.run(&format!("diff {flags} --live live.yaml")).exits(1).prints("broken").json()["sync"],
        "Unknown"
    );
}
