//! A chart's dependencies, as `helm dependency build` would fetch them.

use std::fs;

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

fn library(repository: &Scratch, folder: &str, version: &str) {
    repository.chart(folder, "lib", version);
    repository.write(&format!("{folder}/templates/mirror.yaml"), config_map("{{ .Chart.Name }}-{{ .Chart.Version }}"));
}

fn needing(dependencies: &str) -> Option<Scratch> {
    let repository = has_programs(&["helm"]).then(Scratch::new)?;
    library(&repository, "lib", "1.0.0");
    repository
        .write("web/Chart.yaml", format!("apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{dependencies}]"));
    repository.write("apps.yaml", app("web", "path: web"));
    Some(repository)
}

#[test]
fn a_lock_file_pins_versions_and_must_be_current() {
    let fields = "condition: lib.on, tags: [a], import-values: [x, {parent: p, child: c}], alias: other";
    let Some(repository) = needing(&format!("{{name: lib, version: '>=1 <3', repository: 'file://../lib', {fields}}}"))
    else {
        return;
    };
    repository.tool("helm dependency update --skip-refresh web");
    fs::remove_dir_all(repository.path("web/charts")).unwrap();
    assert_eq!(repository.render("").names(), ["other-1.0.0"]);
    library(&repository, "lib", "2.0.0");
    repository.render("").exits(2).complains("must have the version \"1.0.0\", and lib has 2.0.0");
    repository.write("web/Chart.yaml", repository.read("web/Chart.yaml").replace(">=1", ">=2"));
    repository.render("").exits(2).complains("web/Chart.lock: it is out of sync");
}

#[test]
fn packaged_subcharts_stay_until_one_is_lacking_and_then_all_are_replaced() {
    let both = "{name: lib, version: 2.0.0, repository: 'file://../lib'}, {name: two, version: 1.0.0, repository: 'file://../two'}";
    let Some(repository) = needing(both) else { return };
    repository.chart("two", "two", "1.0.0").tool("helm package lib two -d web/charts");
    library(&repository, "lib", "2.0.0");
    assert_eq!(repository.render("").names(), ["lib-1.0.0", "web"]);
    fs::remove_file(repository.path("web/charts/two-1.0.0.tgz")).unwrap();
    assert_eq!(repository.render("").names(), ["lib-2.0.0", "web"]);
}

#[test]
fn two_versions_of_one_chart_render_side_by_side_each_without_what_it_ignores() {
    let aliases = "{name: lib, alias: old, version: 1.0.0, repository: 'file://../lib'}, \
        {name: lib, alias: new, version: 2.0.0, repository: 'file://../next'}";
    let Some(repository) = needing(aliases) else { return };
    library(&repository, "next", "2.0.0");
    repository
        .write("lib/.helmignore", "# drafts\ndraft.*\nold/\n")
        .write("lib/templates/draft.yaml", config_map("draft"));
    repository.write("lib/templates/old/a.yaml", config_map("draft"));
    assert_eq!(repository.render("").names(), ["new-2.0.0", "old-1.0.0"]);
}

#[test]
fn one_release_of_argo_cd_has_another_helm_than_the_one_on_path() {
    let Some(repository) = needing("") else { return };
    let warns = |release| repository.render(&format!("--argocd-version {release}")).stderr.contains("helm-version");
    let has_helm_4 = repository.tool("helm version --short").starts_with("v4");
    assert_eq!([warns("3.4"), warns("3.5")], [has_helm_4, !has_helm_4]);
}

#[test]
fn a_chart_that_was_packaged_with_its_git_folder_renders() {
    if !has_programs(&["helm", "tar"]) {
        return;
    }
    let repository = Scratch::with(&[("web/.git/HEAD", "ref: refs/heads/main"), ("cache/.keep", "")]);
    repository.chart("web", "web", "1.0.0").tool("tar -czf cache/web-1.0.0.tgz web");
    let source = "source: {repoURL: 'https://charts.example.com', chart: web, targetRevision: 1.0.0}";
    assert_eq!(repository.write("apps.yaml", app_with("web", source)).render("--chart-cache cache").names(), ["web"]);
}
