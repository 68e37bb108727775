//! `--changed-since` and `--shard`.

use std::fs;

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

/// A root whose children are a chart, two overlays on one base, and a folder.
fn repository() -> Option<Scratch> {
    let component = "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, nameSuffix: -x}";
    let repository = Scratch::with(&[
        ("apps.yaml", &app("root", "path: apps")),
        (
            "apps/chart.yaml",
            &app(
                "chart",
                "path: chart, helm: {valueFiles: [/values/a.yaml, /values/b.yaml], ignoreMissingValueFiles: true}",
            ),
        ),
        ("apps/dev.yaml", &app("dev", "path: dev")),
        ("apps/prod.yaml", &app("prod", "path: prod, kustomize: {components: [../extra]}")),
        ("apps/plain.yaml", &app("plain", "path: plain")),
        ("values/a.yaml", "a: 1"),
        ("base/kustomization.yaml", "resources: [a.yaml]"),
        ("base/a.yaml", &config_map("base")),
        ("extra/kustomization.yaml", component),
        ("dev/kustomization.yaml", "resources: [../base]"),
        ("prod/kustomization.yaml", "resources: [../base]"),
        ("plain/a.yaml", &config_map("plain")),
        ("plain/b.yaml", &config_map("second")),
    ]);
    has_programs(&["git", "helm", "kustomize"]).then(|| repository.chart("chart", "web", "1.0.0").commit())?;
    Some(repository)
}

fn rendered(repository: &Scratch, flags: &str) -> Vec<String> {
    let outcome = repository.run(&format!("render --app apps.yaml --repo . {flags}"));
    outcome.exits(0).stdout.lines().filter_map(|line| line.strip_prefix("# Application: ")).map(str::to_owned).collect()
}

#[test]
fn a_change_is_followed_through_value_files_bases_and_components() {
    let Some(repository) = repository() else { return };
    let cases: [(&str, &[&str]); 9] = [
        ("README.md", &[]),
        ("values/unused.yaml", &[]),
        ("values/a.yaml", &["chart"]),
        ("values/b.yaml", &["chart"]),
        ("chart/templates/new.yaml", &["chart"]),
        ("base/a.yaml", &["dev", "prod"]),
        ("extra/kustomization.yaml", &["prod"]),
        ("dev/.argocd-source.yaml", &["dev"]),
        ("apps/dev.yaml", &["root"]),
    ];
    for (file, affected) in cases {
        repository.write(file, fs::read_to_string(repository.path(file)).unwrap_or_default() + "\n# a comment\n");
        assert_eq!(rendered(&repository, "--changed-since HEAD"), affected, "{file}");
        repository.commit();
    }
    fs::remove_file(repository.path("plain/b.yaml")).unwrap();
    assert_eq!(rendered(repository.commit(), "--changed-since HEAD~1"), ["plain"]);
}

#[test]
fn a_changed_or_new_application_is_rendered_without_its_siblings() {
    let Some(repository) = repository() else { return };
    repository.write("apps/dev.yaml", app("dev", "path: dev, kustomize: {namePrefix: a}") + &app("new", "path: plain"));
    assert_eq!(rendered(&repository, "--changed-since HEAD"), ["dev", "new", "root"]);
}

#[test]
fn what_is_skipped_is_not_run() {
    let Some(repository) = repository() else { return };
    repository
        .write("chart/templates/bad.yaml", "{{ fail \"it ran\" }}")
        .commit()
        .write("plain/a.yaml", config_map("new"));
    assert_eq!(rendered(&repository, "--changed-since HEAD"), ["plain"]);
    repository.render("").exits(2).complains("it ran");
}

#[test]
fn in_doubt_it_renders() {
    let Some(repository) = repository() else { return };
    let other = Scratch::with(&[("a.yaml", &config_map("other"))]);
    let stamped = app("stamped", "path: chart, helm: {parameters: [{name: commit, value: $ARGOCD_APP_REVISION}]}");
    let elsewhere = app_with("elsewhere", "source: {repoURL: 'https://example.com/other', path: .}");
    repository.write("apps/more.yaml", stamped + &elsewhere).commit().write("README.md", "new");
    let flags = format!("--changed-since HEAD --repo https://example.com/other={}", other.path("").display());
    assert_eq!(rendered(&repository, &flags), ["elsewhere", "stamped"]);
}

#[test]
fn shards_are_even_and_together_hold_each_application_once() {
    let Some(repository) = repository() else { return };
    let shards = ["1/3", "2/3", "3/3"].map(|shard| rendered(&repository, &format!("--shard {shard}")));
    assert_eq!(shards, [&["chart", "prod"][..], &["dev", "root"], &["plain"]]);
    repository.render("--shard 4/3").exits(2).complains("K from 1 to N");
}

#[test]
fn a_parent_that_fails_is_reported_by_every_shard() {
    let Some(repository) = repository() else { return };
    repository.write("apps/bad.yaml", "apiVersion: v1\nkind: [\nmetadata:\n");
    for shard in ["1/2", "2/2"] {
        repository.render(&format!("--shard {shard}")).exits(2).complains("apps/bad.yaml");
    }
}
