//! Applications that render Applications, and picking among them.

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

fn three_levels() -> Scratch {
    Scratch::with(&[
        ("apps.yaml", &app("root", "path: one")),
        ("one/a.yaml", &app("middle", "path: two")),
        ("two/a.yaml", &app("leaf", "path: web").replace(", namespace: argocd", "")),
        ("web/a.yaml", &config_map("web")),
        ("live.yaml", &config_map("other")),
    ])
}

#[test]
fn children_are_rendered_in_turn_and_know_their_parent() {
    let report = three_levels().run("diff --app apps.yaml --repo . --live live.yaml -o json");
    assert_eq!(report.resource("ConfigMap/web")["application"], "leaf");
    assert_eq!(report.application("leaf")["parent"], "middle");
    assert_eq!(report.application("leaf")["namespace"], "shop");
}

#[test]
fn a_cycle_renders_each_application_once() {
    let repository = three_levels();
    repository.write("web/root.yaml", app("root", "path: one")).write("one/self.yaml", app("root", "path: one"));
    assert_eq!(
        repository.render("").never_shows("repeated-application").names(),
        ["web", "root", "leaf", "middle", "root"]
    );
    repository.write("web/root.yaml", app("root", "path: two")).render("").exits(0).complains("repeated-application");
}

#[test]
fn a_chart_that_yields_itself_stops_at_the_limits() {
    if !has_programs(&["helm"]) {
        return;
    }
    let repository = Scratch::new();
    repository.chart("chart", "web", "1.0.0").write(
        "chart/templates/a.yaml",
        app("{{ .Release.Name }}a", "path: chart")
            .replace("name: {{ .Release.Name }}a", "name: '{{ .Release.Name }}a'"),
    );
    repository.write("apps.yaml", app("a", "path: chart"));
    repository.render("--max-app-depth 3").exits(2).complains("aaaa: ").complains("--max-app-depth");
}

#[test]
fn app_name_picks_at_any_depth() {
    let repository = three_levels();
    assert_eq!(repository.render("--app-name leaf").names(), ["web"]);
    assert_eq!(repository.render("--app-name argocd/root --app-name l*").names(), ["web", "middle"]);
    repository.render("--app-name lief").exits(2).complains("there is no Application lief");
}

#[test]
fn git_gives_the_manifests_of_one_application() {
    let repository = three_levels();
    repository.write("apps.yaml", app("a", "path: a, plugin: {name: x}") + &app("b", "path: b"));
    let diff = |flags| repository.run(&format!("diff --app apps.yaml --git web --live live.yaml -o json {flags}"));
    diff("").exits(2).complains("pick one of a, b with --app-name");
    let resource = diff("--app-name a").exits(1).resource("ConfigMap/web");
    assert_eq!([&resource["application"], &resource["namespace"]], ["a", "shop"]);
}

#[test]
fn children_in_another_cluster_deploy_to_that_cluster() {
    let repository = three_levels();
    repository.write("apps.yaml", app("root", "path: one").replace("kubernetes.default.svc", "edge.example.com"));
    let report = repository.run("diff --app apps.yaml --repo . --live live.yaml -o json");
    assert_eq!(report.application("leaf")["cluster"], "https://edge.example.com");
}
