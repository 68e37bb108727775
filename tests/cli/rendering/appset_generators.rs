//! The parameters that each generator gives.

use super::fixtures::*;
use crate::support::Scratch;

/// `NAME SEEN` for each Application, from these two templates.
#[track_caller]
fn seen(repository: &Scratch, spec: &str, name: &str, seen: &str) -> Vec<String> {
    let set = app_set(spec, &format!("name: '{name}', annotations: {{seen: '{seen}'}}"));
    let secrets = std::fs::read_to_string(repository.path("clusters.yaml")).unwrap_or_default();
    let line = |app: &serde_json::Value| {
        format!("{} {}", app["metadata"]["name"], app["metadata"]["annotations"]["seen"]).replace('"', "")
    };
    generated(&expand(repository, &(set + &secrets))).iter().map(line).collect()
}

#[track_caller]
fn refused(repository: &Scratch, spec: &str, reason: &str) {
    let message = refusal(&expand(repository, &app_set(spec, "name: '{{name}}'")));
    assert!(message.contains(reason), "{message}");
}

fn git(settings: &str) -> String {
    format!("{{git: {{repoURL: '{URL}', revision: HEAD, {settings}}}}}")
}

#[test]
fn list_gives_elements_and_then_elements_yaml() {
    let list = "generators: [{list: {elements: [{name: a, values: {size: s}}], elementsYaml: '[{name: b}]'}}]";
    assert_eq!(seen(&Scratch::new(), list, "{{name}}", "{{values.size}}"), ["a s", "b {{values.size}}"]);
    refused(&Scratch::new(), "generators: [{list: {elements: [{name: a, count: 1}]}}]", "count must be a string");
}

#[test]
fn a_selector_filters_on_flat_parameters() {
    let list = "{list: {elements: [{name: a, env: {tier: prod}}, {name: b, env: {tier: dev}}]}, selector: {matchLabels: {env.tier: prod}}}";
    assert_eq!(
        seen(&Scratch::new(), &format!("goTemplate: true, generators: [{list}]"), "{{.name}}", "{{.env.tier}}"),
        ["a prod"]
    );
}

fn folders() -> Scratch {
    Scratch::with(
        &["envs/Eu_1/a", "envs/us/deep/a", "envs/old/a", "envs/.hidden/a", "envs/file"].map(|file| (file, "")),
    )
}

#[test]
fn git_directories_match_one_level_and_exclude_wins() {
    let generator =
        git("directories: [{path: envs/old, exclude: true}, {path: 'envs/*'}], values: {where: 'in-{{path[0]}}'}");
    let flat = seen(
        &folders(),
        &format!("generators: [{generator}]"),
        "{{path.basenameNormalized}}",
        "{{path}} {{path[1]}} {{path.basename}} {{values.where}}",
    );
    assert_eq!(flat, ["eu-1 envs/Eu_1 Eu_1 Eu_1 in-envs", "us envs/us us us in-envs"]);
}

#[test]
fn git_path_parameters_nest_and_take_a_prefix() {
    let generator = git("directories: [{path: 'envs/*/*'}], pathParamPrefix: env");
    let nested = format!("goTemplate: true, generators: [{generator}]");
    let shown = "{{.env.path.path}} {{.env.path.segments}} {{.env.path.basename}}";
    assert_eq!(
        seen(&folders(), &nested, "{{.env.path.basenameNormalized}}", shown),
        ["deep envs/us/deep [envs us deep] deep"]
    );
    assert_eq!(
        seen(&folders(), &format!("generators: [{generator}]"), "{{env.path.basename}}", "{{env.path[1]}}"),
        ["deep us"]
    );
}

#[test]
fn git_files_give_a_set_for_each_object() {
    let repository = Scratch::with(&[
        ("envs/a/My_Env.json", r#"{"name": "a", "db": {"port": 5432, "hosts": ["x"]}}"#),
        ("envs/b/deep/list.json", "[{name: b, db: {port: 1234567}}, {name: c}]"),
        ("envs/old.json", "{name: old}"),
        ("envs/a/other.yaml", "{name: other}"),
    ]);
    let generator = git("files: [{path: 'envs/*.json'}, {path: envs/old.json, exclude: true}]");
    let flat = seen(
        &repository,
        &format!("generators: [{generator}]"),
        "{{name}}",
        "{{db.port}} {{db.hosts.0}} {{path}} {{path.filename}} {{path.filenameNormalized}}",
    );
    assert_eq!(flat[0], "a 5432 x envs/a My_Env.json my-env.json");
    assert_eq!(flat[1], "b 1.234567e+06 {{db.hosts.0}} envs/b/deep list.json list.json");
    let nested = seen(
        &repository,
        &format!("goTemplate: true, generators: [{generator}]"),
        "{{.name}}",
        "{{.db.port}} {{.path.filename}}",
    );
    assert_eq!(nested, ["a 5432 My_Env.json", "b 1.234567e+06 list.json", "c <no value> list.json"]);
}

fn clusters(servers: &[(&str, &str)]) -> Scratch {
    let secret = |(name, server): &(&str, &str)| {
        let labels = format!("{{argocd.argoproj.io/secret-type: cluster, env: {}}}", name.to_lowercase());
        let metadata = format!("{{name: {}, labels: {labels}, annotations: {{zone: z}}}}", name.to_lowercase());
        format!(
            "---\n{{apiVersion: v1, kind: Secret, metadata: {metadata}, stringData: {{name: {name}, server: '{server}', project: p, config: hunter2}}}}\n"
        )
    };
    Scratch::with(&[("clusters.yaml", &servers.iter().map(secret).collect::<String>())])
}

#[test]
fn clusters_gives_each_secret_and_the_own_cluster_unless_a_secret_covers_it() {
    let shown = "{{name}} {{server}} {{project}} {{metadata.labels.env}} {{metadata.annotations.zone}} {{values.x}}";
    let spec = "generators: [{clusters: {values: {x: 'x-{{nameNormalized}}'}}}]";
    let remote = clusters(&[("Prod", "https://prod")]);
    let own = "in-cluster in-cluster https://kubernetes.default.svc  {{metadata.labels.env}} {{metadata.annotations.zone}} x-in-cluster";
    assert_eq!(seen(&remote, spec, "{{nameNormalized}}", shown), [own, "prod Prod https://prod p prod z x-prod"]);
    assert_eq!(seen(&clusters(&[("hub", "https://kubernetes.default.svc")]), spec, "{{name}}", "-"), ["hub -"]);
}

#[test]
fn clusters_takes_a_selector_and_flat_list() {
    let repository = clusters(&[("dev", "https://dev"), ("prod", "https://prod")]);
    let selected = "goTemplate: true, generators: [{clusters: {selector: {matchLabels: {env: prod}}}}]";
    assert_eq!(
        seen(&repository, selected, "{{.name}}", r#"{{.metadata.labels.env}}[{{index .metadata.labels "no"}}]"#),
        ["prod prod[]"]
    );
    let flat_list = "goTemplate: true, generators: [{clusters: {flatList: true}}]";
    assert_eq!(
        seen(&repository, flat_list, "all", "{{range .clusters}}{{.name}},{{end}}"),
        ["all dev,prod,in-cluster,"]
    );
}

#[test]
fn without_cluster_secrets_a_selector_is_unknown_rather_than_empty() {
    refused(&Scratch::new(), "generators: [{clusters: {selector: {matchLabels: {env: prod}}}}]", "cluster Secrets");
    let all = expand(&Scratch::new(), &app_set("generators: [{clusters: {}}]", "name: '{{name}}'"));
    assert_eq!(all.warnings("no-cluster-secrets").len(), 1);
}

#[test]
fn matrix_fills_its_second_generator_from_the_first() {
    let second = git("directories: [{path: 'envs/{{region}}/*'}]");
    let spec = format!(
        "generators: [{{matrix: {{generators: [{{list: {{elements: [{{region: us}}, {{region: none}}]}}}}, {second}]}}}}]"
    );
    assert_eq!(seen(&folders(), &spec, "{{region}}-{{path.basename}}", "{{path}}"), ["us-deep envs/us/deep"]);
    refused(&folders(), "generators: [{matrix: {generators: [{list: {elements: []}}]}}]", "exactly two");
}

#[test]
fn in_a_matrix_the_first_wins_a_clash_or_it_is_an_error() {
    let clashing = "generators: [{matrix: {generators: [{list: {elements: [{name: a, x: one}]}}, {list: {elements: [{name: a, x: two}]}}]}}]";
    assert_eq!(seen(&Scratch::new(), &format!("goTemplate: true, {clashing}"), "{{.name}}", "{{.x}}"), ["a one"]);
    refused(&Scratch::new(), clashing, "give x different values");
    assert_eq!(seen(&Scratch::new(), &clashing.replace("two", "one"), "{{name}}", "{{x}}"), ["a one"]);
}

#[test]
fn merge_overrides_its_base_and_drops_the_rest() {
    let merge = |later| {
        let base = "{list: {elements: [{name: a, x: base}, {name: b, x: base}]}}";
        format!(
            "generators: [{{merge: {{mergeKeys: [name], generators: [{base}, {{list: {{elements: [{later}]}}}}]}}}}]"
        )
    };
    assert_eq!(
        seen(&Scratch::new(), &merge("{name: b, x: later}, {name: c, x: later}"), "{{name}}", "{{x}}"),
        ["a base", "b later"]
    );
    refused(&Scratch::new(), &merge("{name: b}, {name: b}"), "twice");
}

#[test]
fn a_generator_that_needs_the_network_makes_its_set_unknown() {
    refused(
        &Scratch::new(),
        "generators: [{pullRequest: {github: {repo: a}}}]",
        "pullRequest: this generator cannot run offline",
    );
}

#[test]
fn a_huge_matrix_is_refused() {
    let list = |key: &str| {
        format!(
            "{{list: {{elements: [{}]}}}}",
            (0..200).map(|n| format!("{{{key}: v{n}}}")).collect::<Vec<_>>().join(",")
        )
    };
    refused(
        &Scratch::new(),
        &format!("generators: [{{matrix: {{generators: [{}, {}]}}}}]", list("a"), list("b")),
        "--max-objects",
    );
}
