//! `driftcheck init`, and what renders with the file that it writes.

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

fn config(repository: &Scratch) -> toml::Table {
    repository.read("driftcheck.toml").parse().unwrap()
}

#[test]
fn it_finds_the_root_that_leads_to_the_others_and_overwrites_nothing() {
    let repository = Scratch::with(&[
        ("argo/root.yaml", &app("root", "path: argo")),
        ("argo/group.yaml", &app("group", "path: apps")),
        ("apps/web.yaml", &app("web", "path: web")),
        ("apps/later/db.yaml", &app("db", "path: web")),
        ("examples/demo.yaml", &app("demo", "path: web")),
        ("web/a.yaml", &config_map("a")),
    ]);
    repository.run("init").exits(0).prints("Of 4 Applications, 4 rendered");
    assert_eq!(config(&repository)["app"], toml::Value::from(vec!["apps/later", "argo/root.yaml"]));
    repository.run("render").exits(0).prints("Application: web").prints("Application: db").never_shows("demo");
    repository.write("driftcheck.toml", "# mine").run("init").exits(2).complains("already exists");
    assert_eq!(repository.read("driftcheck.toml"), "# mine");
}

#[test]
fn it_finds_plugins_and_says_what_is_missing_and_what_fails() {
    if !has_programs(&["kustomize"]) {
        return;
    }
    let plugins = "cmp:\n  plugins:\n    wrap:\n      generate: {command: [sh, -c], args: [kustomize build --enable-helm]}\n    \
        vault:\n      generate: {command: [sh, -c, 'kustomize build | vault']}\n";
    let remote = app_with("db", "source: {repoURL: 'https://charts.example.com', chart: db, targetRevision: 1.0.0}");
    let apps =
        app("web", "path: web, plugin: {name: wrap}") + &app("secret", "path: web, plugin: {name: vault}") + &remote;
    let repository =
        Scratch::with(&[("apps.yaml", &apps), ("argocd/values.yaml", plugins), ("web/a.yaml", &config_map("a"))]);
    let said = repository.write("web/kustomization.yaml", "resources: [a.yaml]").run("init");
    said.exits(0)
        .prints("1 rendered, 1 waiting for downloads, 1 failed")
        .prints("secret: ")
        .prints("--print-missing | sh");
    assert_eq!(config(&repository)["plugin"], toml::Value::from(vec!["wrap=kustomize"]));
    assert!(repository.read("driftcheck.toml").contains("--plugin-command 'vault=kustomize build | vault'"));
}

#[test]
fn a_root_chart_has_an_environment_for_each_values_file() {
    if !has_programs(&["helm"]) {
        return;
    }
    let repository = Scratch::with(&[("web/a.yaml", &config_map("a")), ("root/values-dev.yaml", "name: dev")]);
    repository.chart("root", "root", "1.0.0").write("root/values-prod.yaml", "name: prod");
    repository.write("root/templates/mirror.yaml", app("{{ .Values.name | default \"web\" }}", "path: web"));
    repository.run("render --app . --repo .").exits(2).complains("driftcheck init");
    if has_programs(&["git"]) {
        for line in ["compare --app . --repo . HEAD", "render --app . --repo . --revision HEAD"] {
            repository.commit().run(line).exits(2).complains("driftcheck init");
        }
    }
    repository.run("init").exits(0).prints("prod: root");
    repository.run("render --env prod").exits(0).prints("Application: prod").never_shows("Application: dev");
}

#[test]
fn folders_for_clusters_and_overlays_become_environments() {
    let repository = Scratch::with(&[("web/a.yaml", &config_map("a"))]);
    for cluster in ["east", "west"] {
        repository.write(&format!("clusters/{cluster}/web.yaml"), app("web", "path: web"));
    }
    repository.run("init").exits(0);
    assert_eq!(config(&repository)["env"]["west"]["app"].as_str(), Some("clusters/west"));

    let plain = Scratch::with(&[("base/kustomization.yaml", "resources: [a.yaml]"), ("base/a.yaml", &config_map("a"))]);
    for name in ["dev", "prod"] {
        plain.write(&format!("overlays/{name}/kustomization.yaml"), "resources: [../../base]");
    }
    plain.run("init").exits(0);
    assert_eq!(config(&plain)["env"]["prod"]["git"].as_str(), Some("overlays/prod"));
    Scratch::new().run("init").exits(2).complains("holds no Application");
}

#[test]
fn a_dump_is_no_root() {
    let dump = "apiVersion: v1\nkind: List\nitems:\n- apiVersion: argoproj.io/v1alpha1\n  kind: Application\n  \
                metadata: {name: old, resourceVersion: '1'}\n";
    let repository = Scratch::with(&[
        ("root.yaml", &app("web", "path: web")),
        ("web/a.yaml", &config_map("a")),
        ("live.yaml", dump),
    ]);
    repository.run("init").exits(0);
    assert_eq!(config(&repository)["app"], toml::Value::from("root.yaml"));
}

#[test]
fn a_jsonnet_program_that_makes_applications_is_a_root() {
    if !has_programs(&["jsonnet"]) {
        return;
    }
    let library = format!(
        "function(name) {{apiVersion: 'argoproj.io/v1alpha1', kind: 'Application', metadata: {{name: name}}, \
         spec: {{destination: {{name: 'in-cluster'}}, source: {{repoURL: '{URL}', path: name}}}}}}"
    );
    let repository = Scratch::with(&[
        ("lib/app.libsonnet", &library),
        ("root.jsonnet", "[(import 'lib/app.libsonnet')(name) for name in ['group']]"),
        ("group/all.jsonnet", "(import '../lib/app.libsonnet')('web')"),
        ("web/a.yaml", &config_map("a")),
    ]);
    repository.run("init").exits(0).prints("Of 2 Applications, 2 rendered");
    assert_eq!(config(&repository)["app"], toml::Value::from("root.jsonnet"));
    repository.run("render").exits(0).prints("Application: web");
    repository
        .write("root.jsonnet", "import '../out.libsonnet'")
        .run("render")
        .exits(2)
        .complains("leaves the repository");

    repository.write("lib/app.libsonnet", library.replace("path: name", "path: typo")).tool("rm driftcheck.toml");
    repository.run("init").exits(0).prints("1 failed").prints("jsonnet failed");
}

#[test]
fn a_kustomization_whose_chart_makes_applications_is_a_root() {
    if !has_programs(&["helm", "kustomize"]) {
        return;
    }
    let repository = Scratch::with(&[("web/a.yaml", &config_map("a"))]);
    repository.chart(".charts/many", "many", "1.0.0");
    repository.write(".charts/many/templates/mirror.yaml", app("{{ .Values.name }}", "path: web"));
    repository.write(".charts/many/values.yaml", "name: none");
    let local = "helmGlobals: {chartHome: ../../.charts}\nhelmCharts: [{name: many, valuesInline: {name: shop}}]";
    let remote = "helmCharts:\n- name: argocd-apps\n  repo: https://charts.example.com\n  version: 1.0.0\n";
    repository.write("clusters/east/kustomization.yaml", local).write("clusters/west/kustomization.yaml", remote);
    repository.write(
        "argocd-cm.yaml",
        argocd_cm("kustomize.buildOptions: --enable-helm --load-restrictor LoadRestrictionsNone"),
    );
    repository.run("init").exits(0).prints("1 rendered, 1 waiting for downloads, 0 failed");
    repository.run("render --env east").exits(0).prints("Application: shop");
}

#[test]
fn with_no_application_it_says_so_and_lists_the_manifests_that_are_no_root() {
    if !has_programs(&["jsonnet", "kustomize"]) {
        return;
    }
    let repository = Scratch::with(&[
        ("web/kustomization.yaml", "resources: [a.yaml]"),
        ("web/a.yaml", &config_map("a")),
        ("zones/all.jsonnet", "{apiVersion: 'v1', kind: 'Namespace', metadata: {name: 'zone'}}"),
        ("loose/b.yaml", &config_map("b")),
    ]);
    repository.run("init").exits(0).prints("kubectl get applications").prints("Of 2 roots, 2 rendered");
    assert!(repository.read("driftcheck.toml").contains("#   \"loose\"\n"));
}
