//! Charts and repositories that are not in the checkout.

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

const CHARTS: &str = "https://charts.example.com/stable";

/// A repository with `versions` of the chart `redis` packaged in `folder`.
fn with_cache(folder: &str, versions: &[&str]) -> Option<Scratch> {
    let repository = has_programs(&["helm"]).then(Scratch::new)?;
    for version in versions {
        repository.chart(".source", "redis", version).write(".source/small.yaml", "size: small");
        repository.write(".source/values.yaml", "size: large");
        repository.tool(&format!("helm package .source --destination {folder}"));
    }
    Some(repository)
}

fn chart_app(name: &str, repository: &str, version: &str) -> String {
    app_with(
        name,
        &format!(
            "source: {{repoURL: '{repository}', chart: redis, targetRevision: '{version}', helm: {{valueFiles: [small.yaml]}}}}"
        ),
    )
}

#[test]
fn a_chart_is_found_in_the_cache_by_version_or_range() {
    let Some(repository) = with_cache("cache", &["1.2.0", "1.10.0", "2.0.0", "2.1.0-rc.1"]) else { return };
    for (wanted, found) in
        [("1.2.0", "1.2.0"), ("v1.2.0", "1.2.0"), ("1.*", "1.10.0"), (">=1.0 <1.5", "1.2.0"), ("*", "2.0.0")]
    {
        let rendered = repository.write("apps.yaml", chart_app("web", CHARTS, wanted)).render("--chart-cache cache");
        assert_eq!(rendered.object("ConfigMap")["data"]["chart"], format!("redis-{found}"));
        assert_eq!(rendered.values()["size"], "small");
    }
}

#[test]
fn a_missing_chart_names_the_command_that_puts_it_where_it_is_found() {
    let folder = "cache/charts.example.com/stable";
    let Some(repository) = with_cache(folder, &["1.2.0"]) else { return };
    repository.write("apps.yaml", chart_app("web", CHARTS, "1.2.0")).render("--chart-cache cache").exits(0);
    let missing = repository.write("apps.yaml", chart_app("web", CHARTS, "1.3.0")).render("--chart-cache cache");
    missing.exits(2).complains(&format!("helm pull redis --repo {CHARTS} --version 1.3.0 --destination {folder}"));
    let other_registry =
        repository.write("apps.yaml", chart_app("web", "ghcr.example.com/x", "1.2.0")).render("--chart-cache cache");
    other_registry.exits(2).complains("helm pull oci://ghcr.example.com/x/redis --version 1.2.0");
}

#[test]
fn dependencies_come_from_the_chart_the_repository_or_the_cache() {
    let Some(repository) = with_cache("cache", &["1.2.0", "1.3.0"]) else { return };
    let dependencies = format!(
        "dependencies: [{{name: redis, version: ^1.0.0, repository: '{CHARTS}'}}, {{name: local, version: 0.1.0, repository: 'file://../local'}}, {{name: inside, version: 0.1.0}}]"
    );
    repository.write("web/Chart.yaml", format!("apiVersion: v2\nname: web\nversion: 1.0.0\n{dependencies}"));
    repository.chart("local", "local", "0.1.0").chart("web/charts/inside", "inside", "0.1.0");
    repository.write("apps.yaml", app("web", "path: web"));
    let named_after_chart = config_map("{{ .Chart.Name }}");
    repository.write("local/templates/mirror.yaml", &named_after_chart);
    repository.write("web/charts/inside/templates/mirror.yaml", &named_after_chart);
    assert_eq!(repository.render("--chart-cache cache").prints("redis-1.3.0").names(), ["inside", "local", "web"]);
    assert!(!repository.path("web/charts/local").exists());
    repository.render("").exits(2).complains("helm pull redis").complains("^1.0.0");
}

#[test]
fn a_kustomization_inflates_a_chart_from_the_cache() {
    let Some(repository) = with_cache("cache", &["1.2.0"]).filter(|_| has_programs(&["kustomize"])) else { return };
    let chart = format!(
        "helmCharts: [{{name: redis, repo: '{CHARTS}', version: 1.2.0, releaseName: db, valuesInline: {{a: 1}}}}]"
    );
    repository
        .write("web/kustomization.yaml", chart)
        .write("cm.yaml", argocd_cm("kustomize.buildOptions: --enable-helm"));
    repository.render_source("path: web").exits(2).complains("--enable-helm");
    repository.render("--argocd-cm cm.yaml").exits(2).complains("helm pull redis");
    assert_eq!(repository.render("--argocd-cm cm.yaml --chart-cache cache").values()["a"], 1);
    assert!(!repository.path("web/charts").exists());
}

fn two_repositories() -> Scratch {
    let repository =
        Scratch::with(&[("web/a.yaml", &config_map("main")), (".other/deploy/a.yaml", &config_map("other"))]);
    let other = app_with(
        "other",
        "source: {repoURL: 'https://git.example.com/Team/Other.git', path: deploy, targetRevision: live}",
    );
    repository.write("apps.yaml", app("main", "path: web") + &other);
    repository
}

#[test]
fn another_repository_matches_in_its_usual_spellings() {
    for url in [
        "https://git.example.com/team/other",
        "git@git.example.com:team/other.git",
        "ssh://git@git.example.com:22/team/other/",
    ] {
        assert_eq!(two_repositories().render(&format!("--repo {url}=.other")).names(), ["main", "other"], "{url}");
    }
}

#[test]
fn the_checkout_stands_only_for_its_own_repository() {
    let repository = two_repositories();
    let clone = "git clone https://git.example.com/Team/Other.git";
    repository.render("").exits(2).prints("main").complains(clone).complains("repository-assumed");
    if !has_programs(&["git"]) {
        return;
    }
    repository
        .write("deploy/a.yaml", config_map("wrong"))
        .commit()
        .tool("git remote add origin git@git.example.com:team/gitops");
    repository.render("").exits(2).complains(clone).never_shows("repository-assumed").never_shows("wrong");
}

#[test]
fn print_missing_is_a_script_of_all_that_is_missing() {
    let repository = two_repositories();
    let apps = repository.read("apps.yaml") + &chart_app("a", CHARTS, "1.2.0") + &chart_app("b", CHARTS, "1.2.0");
    repository.write("apps.yaml", apps + &chart_app("c", "https://example.com/$(id)", ">=1 <2"));
    let script =
        repository.render("--print-missing --chart-cache cache --repo https://git.example.com/team/other=vendor/other");
    let expected = "\
#!/bin/sh
set -eu
git clone https://git.example.com/Team/Other.git vendor/other
mkdir -p cache/charts.example.com/stable && helm pull redis --repo https://charts.example.com/stable --version 1.2.0 --destination cache/charts.example.com/stable
mkdir -p cache/example.com/__id_ && helm pull redis --repo 'https://example.com/$(id)' --version '>=1 <2' --destination cache/example.com/__id_
";
    assert_eq!(script.exits(0).stdout, expected);
}
