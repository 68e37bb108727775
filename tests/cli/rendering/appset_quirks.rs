//! Where an ApplicationSet's types, nulls and surroundings decide what it generates.

use serde_json::json;

use super::fixtures::*;
use crate::support::Scratch;

fn cluster(name: &str, namespace: &str) -> String {
    let metadata =
        format!("{{name: {name}, namespace: {namespace}, labels: {{argocd.argoproj.io/secret-type: cluster}}}}");
    format!(
        "---\n{{apiVersion: v1, kind: Secret, metadata: {metadata}, stringData: {{name: {name}, server: 'https://{name}'}}}}\n"
    )
}

const CLUSTERS: &str =
    "goTemplate: true, generators: [{clusters: {selector: {matchLabels: {argocd.argoproj.io/secret-type: cluster}}}}]";

#[test]
fn a_clusters_labels_are_strings_and_its_annotations_may_be_absent() {
    let cases = [
        (r#"hasKey .metadata.labels "a""#, "map of strings"),
        (r#"dig "metadata" "labels" "a" "b" ."#, "map of strings"),
        (r#"index .metadata.annotations "a""#, "nil cannot be indexed"),
    ];
    for (action, cause) in cases {
        let set = app_set(CLUSTERS, &format!("name: a, annotations: {{a: '{{{{ {action} }}}}'}}"));
        let refusal = refusal(&expand(&Scratch::new(), &(set + &cluster("one", "ops"))));
        assert!(refusal.contains(cause), "{refusal}");
    }
    let listed = "goTemplate: true, generators: [{list: {elements: [{labels: {a: b}}]}}]";
    let set = app_set(listed, r#"name: '{{ hasKey .labels "a" }}', annotations: {gone: null}"#);
    let metadata = &generated(&expand(&Scratch::new(), &set))[0]["metadata"];
    assert_eq!((&metadata["name"], metadata["annotations"].get("gone")), (&json!("true"), None));
}

#[test]
fn only_a_secret_in_the_namespace_of_argo_cd_is_a_cluster() {
    let definitions = app_set(CLUSTERS, "name: '{{ .name }}'") + &cluster("one", "ops") + &cluster("two", "default");
    assert_eq!(generated(&expand(&Scratch::new(), &definitions)).len(), 1);
}

#[test]
fn a_set_that_generates_nothing_is_valid() {
    let files = format!("generators: [{{git: {{repoURL: '{URL}', files: [{{path: none.json}}]}}}}]");
    let repository = Scratch::with(&[("none.json", "[]"), ("apps.yaml", &app_set(&files, "name: a"))]);
    repository.render("").exits(0).complains("no-applications");
}

#[test]
fn the_values_of_a_second_generator_see_the_first_only_in_newer_releases() {
    let git = format!(
        "{{git: {{repoURL: '{URL}', directories: [{{path: empty}}], values: {{own: '{{{{path}}}}', first: '{{{{a}}}}'}}}}}}"
    );
    let spec = format!("generators: [{{matrix: {{generators: [{{list: {{elements: [{{a: b}}]}}}}, {git}]}}}}]");
    let repository = Scratch::with(&[("empty/a.yaml", &config_map("a"))]);
    repository.write("apps.yaml", app_set(&spec, "name: '{{values.own}}-{{values.first}}'"));
    repository.run("render --app apps.yaml --repo .").exits(0).prints("Application: empty-b");
    repository.render("--argocd-version 3.4").exits(2).complains("empty-{{a}}");
}

#[test]
fn a_generator_that_asks_a_server_gives_the_applications_that_the_dump_shows_its_set_to_own() {
    let set =
        |name| app_set("generators: [{pullRequest: {github: {repo: a}}}]", &format!("name: '{name}-{{{{number}}}}'"));
    let owned = |name, owner| {
        let owners = format!("namespace: ops, ownerReferences: [{{kind: ApplicationSet, name: {owner}, uid: u}}]");
        app(name, "path: web").replace("namespace: argocd", &owners)
    };
    let repository = Scratch::with(&[("web/a.yaml", &config_map("a")), ("apps.yaml", &set("pr"))]);
    repository.write("live.yaml", set("pr") + &owned("pr-7", "set") + &owned("stranger", "other"));
    let render = || repository.run("render --app apps.yaml --repo . --live live.yaml");
    render().exits(0).prints("Application: pr-7").complains("applications-from-dump").never_shows("stranger");
    repository.write("apps.yaml", set("renamed"));
    render().exits(2).complains("a different template");
}

#[test]
fn an_application_outside_the_namespace_of_argo_cd_has_a_longer_name() {
    let repository = Scratch::with(&[("web/a.yaml", &config_map("a")), ("web/b.yaml", &config_map("b"))]);
    repository.write("web/.argocd-source-team_web.yaml", "directory: {include: b.yaml}");
    let application = app("web", "path: web");
    assert_eq!(repository.write("apps.yaml", &application).render("").names(), ["a", "b"]);
    repository.write("apps.yaml", application.replace("namespace: argocd", "namespace: team"));
    assert_eq!(repository.render("").names(), ["b"]);
}

#[test]
fn a_name_that_kubernetes_refuses_does_not_stop_the_other_applications() {
    let set = app_set("generators: [{list: {elements: [{other: x}, {name: web}]}}]", "name: 'a-{{name}}'");
    let outcome = expand(&Scratch::new(), &set);
    assert!(refusal(&outcome).contains("which Kubernetes refuses"));
    assert_ne!(outcome.application("a-web")["sync"], "Unknown");
}

#[test]
fn a_switch_or_a_number_cannot_be_a_string_even_in_a_template() {
    let set = app_set("generators: [{list: {elements: [{value: 'true'}]}}]", "name: web");
    for (fields, cause) in [
        ("syncPolicy: {retry: {limit: '{{value}}'}}", "spec.syncPolicy.retry.limit must be a number"),
        ("syncPolicy: {automated: {prune: '{{value}}'}}", "spec.syncPolicy.automated.prune must be true or false"),
    ] {
        let with_fields = |manifest: &str| manifest.replace("project: sales", &format!("project: sales, {fields}"));
        let message = refusal(&expand(&Scratch::new(), &with_fields(&set)));
        assert!(message.contains(cause) && message.contains("templatePatch"), "{message}");
        let repository = Scratch::with(&[("apps.yaml", &with_fields(&app("web", "path: .")))]);
        repository.render("").exits(2).complains(cause);
    }
}
