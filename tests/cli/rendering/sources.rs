//! What holds for sources of every type.

use serde_json::json;

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

#[test]
fn sources_override_source_and_the_last_duplicate_wins() {
    let list = "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: both, namespace: shop}, data: {from: two}}\n";
    let one = config_map("both") + &config_map("one");
    let repository =
        Scratch::with(&[("one/a.yaml", &one), ("two/a.yaml", list), ("unused.yaml", &config_map("unused"))]);
    let sources =
        ["path: one", "ref: files", "path: two"].map(|fields| format!("{{repoURL: '{URL}', {fields}}}")).join(", ");
    repository
        .write("apps.yaml", app_with("web", &format!("source: {{repoURL: '{URL}', path: .}}, sources: [{sources}]")));
    let rendered = repository.render("");
    assert_eq!(rendered.complains("repeated-resource").names(), ["one", "both"]);
    assert_eq!(rendered.objects()[1]["data"]["from"], "two");
}

#[test]
fn files_in_the_path_override_options_but_not_the_location() {
    if !has_programs(&["helm"]) {
        return;
    }
    let repository = Scratch::with(&[
        (
            "web/.argocd-source.yaml",
            "{path: other, chart: other, repoURL: other, targetRevision: 9.9.9, helm: {valuesObject: {a: all, b: all}}}",
        ),
        ("web/.argocd-source-web.yaml", "helm: {valuesObject: {b: own}}"),
        ("web/.argocd-source-api.yaml", "helm: {valuesObject: {b: other}}"),
    ]);
    let rendered =
        repository.chart("web", "web", "1.0.0").render_source("path: web, helm: {valuesObject: {a: app, c: app}}");
    assert_eq!(rendered.values(), json!({"a": "all", "b": "own", "c": "app"}));
}

#[test]
fn options_set_the_type_and_otherwise_files_do() {
    if !has_programs(&["helm", "kustomize"]) {
        return;
    }
    let repository = Scratch::with(&[("web/plain.yaml", &config_map("plain"))]);
    assert_eq!(repository.render_source("path: web, helm: {}, kustomize: null").names(), ["plain"]);
    assert_eq!(
        repository.chart("web", "web", "1.0.0").render_source("path: web, directory: {recurse: false}").names(),
        ["web"]
    );
    for name in ["kustomization.yaml", "kustomization.yml", "Kustomization"] {
        let file = format!("web/{name}");
        repository.write(&file, "{resources: [plain.yaml], namePrefix: built-}");
        assert_eq!(repository.render_source("path: web").names(), ["built-plain"]);
        assert_eq!(repository.render_source("path: web, helm: {releaseName: chart}").names(), ["chart"]);
        assert_eq!(repository.render_source("path: web, directory: {include: 'p*'}").names(), ["plain"]);
        std::fs::remove_file(repository.path(&file)).unwrap();
    }
    let both = repository.render_source("path: web, helm: {skipCrds: true}, kustomize: {namePrefix: a}");
    both.exits(2).complains("both helm and kustomize");
}

#[test]
fn variables_are_substituted() {
    if !has_programs(&["helm", "git"]) {
        return;
    }
    let repository = Scratch::new();
    let commit = repository.chart("charts/web", "web", "1.0.0").commit().tool("git rev-parse HEAD");
    let cases = [
        ("$ARGOCD_APP_NAME", "web"),
        ("${ARGOCD_APP_NAMESPACE}x", "shopx"),
        ("$ARGOCD_APP_PROJECT_NAME", "sales"),
        ("$ARGOCD_APP_REVISION", commit.trim()),
        ("$ARGOCD_APP_REVISION_SHORT", &commit[..7]),
        ("$ARGOCD_APP_REVISION_SHORT_8", &commit[..8]),
        ("$ARGOCD_APP_SOURCE_REPO_URL", URL),
        ("$ARGOCD_APP_SOURCE_PATH", "charts/web"),
        ("$ARGOCD_APP_SOURCE_TARGET_REVISION", "main"),
        ("a$HOME-b", "a-b"),
        ("$$HOME 5$", "$HOME 5$"),
    ];
    let text = cases.map(|(written, _)| written).join("|");
    let helm = format!("helm: {{parameters: [{{name: text, value: '{text}'}}]}}");
    let rendered = repository.render_source(&format!("path: charts/web, targetRevision: main, {helm}"));
    assert_eq!(rendered.values()["text"], cases.map(|(_, expanded)| expanded).join("|"));
}

#[test]
fn what_cannot_be_rendered_is_unknown_and_prunes_nothing_while_the_rest_is_judged() {
    let tracked = |app: &str| {
        let id = format!("argocd.argoproj.io/tracking-id: '{app}:/ConfigMap:shop/{app}'");
        format!("{}  namespace: shop\n  annotations: {{{id}}}\n", config_map(app))
    };
    let cases = [
        ("plugin", app("plugin", "path: web, plugin: {name: vault}"), "plugin's source is not rendered"),
        ("gone", app("gone", "path: gone"), "gone: the folder does not exist"),
        ("typo", app("typo", "path: web, directory: {recurse: sure}"), "directory.recurse"),
        ("bare", app_with("bare", "info: []"), "neither spec.source nor spec.sources"),
    ];
    let repository = Scratch::with(&[("web/a.yaml", &config_map("web"))]);
    repository.write("apps.yaml", cases.iter().fold(app("web", "path: web"), |all, case| all + &case.1));
    repository.write("live.yaml", cases.iter().fold(tracked("web"), |all, case| all + &tracked(case.0)));
    let report = repository.run("diff --app apps.yaml --repo . --live live.yaml -o json");
    assert_eq!(report.exits(1).application("web")["sync"], "Synced");
    assert_eq!(report.list("resources").len(), 1);
    for (name, _, reason) in cases {
        let application = report.application(name);
        assert_eq!(application["sync"], "Unknown");
        assert!(application["message"].as_str().unwrap().contains(reason), "{application}");
    }
}
