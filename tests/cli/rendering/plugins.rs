//! Config management plugins.

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

#[test]
fn a_plugin_that_wraps_a_generator_is_named_on_the_command_line_or_in_the_file() {
    if !has_programs(&["helm", "kustomize"]) {
        return;
    }
    let repository = Scratch::with(&[("web/kustomization.yaml", "helmCharts: [{name: db, releaseName: store}]")]);
    repository.chart("web/charts/db", "db", "1.0.0").write("web/charts/db/values.yaml", "a: 1");
    repository.render_source("path: web, plugin: {name: wrap}").exits(2).complains("--plugin wrap=helm|kustomize");
    assert_eq!(repository.render("--plugin wrap=kustomize").names(), ["store"]);
    repository.render("--plugin wrap=make").exits(2).complains("not helm, kustomize");
    repository.render_source("path: web").exits(2).complains("--enable-helm");
    assert_eq!(repository.render("--enable-helm").names(), ["store"]);

    repository.write("driftcheck.toml", "plugin = { '*' = 'helm' }");
    let rendered = repository.render_source("path: web/charts/db, plugin: {env: [{name: SIZE, value: large}]}");
    assert_eq!(rendered.complains("plugin-inputs-unused").complains("SIZE").names(), ["web"]);
}

#[cfg(unix)]
#[test]
fn a_plugins_own_command_runs_in_a_copy_with_the_variables_of_argo_cd_and_never_from_the_file() {
    let name = "$ARGOCD_APP_NAME-$ARGOCD_ENV_TO-$PARAM_A_B-$PARAM_L_1-$PARAM_M_K-$KUBE_VERSION-$(cat ../note)";
    let repository =
        Scratch::with(&[("web/make.sh", &format!("touch ran; echo \"{}\"", config_map(name))), ("note", "n")]);
    let parameters = "[{name: a-b, string: s}, {name: l, array: [x, z]}, {name: m, map: {k: v}}]";
    let plugin = format!("{{name: make, env: [{{name: TO, value: $ARGOCD_APP_NAMESPACE}}], parameters: {parameters}}}");
    repository.write("apps.yaml", app("web", &format!("path: web, plugin: {plugin}")));
    let render = "render --app apps.yaml --repo . -o json --kube-version 1.33.0 --plugin-command".split(' ');
    let rendered = repository.run_args(&render.chain(["make=sh make.sh"]).collect::<Vec<_>>());
    assert_eq!(rendered.names(), ["web-shop-s-z-v-1.33.0-n"]);
    assert!(!repository.path("web/ran").exists());
    repository.render("--plugin-command make=false").exits(2).complains("the plugin's command");
    repository.write("driftcheck.toml", "plugin-command = { make = 'true' }");
    repository.render("").exits(2).complains("only on the command line");
}
