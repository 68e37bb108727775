//! Jsonnet programs in a directory source.

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

fn repository() -> Option<Scratch> {
    let library = "{ map(name):: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: name } } }";
    has_programs(&["jsonnet", "git"])
        .then(|| Scratch::with(&[("lib/k.libsonnet", library), ("web/a.yaml", &config_map("a"))]))
}

#[test]
fn a_program_gets_its_libraries_and_variables_at_any_revision() {
    let Some(repository) = repository() else { return };
    let program = "local k = import 'k.libsonnet';\nfunction(k8) [k.map(std.extVar('app') + (k8 + 1)), k.map(importstr '../name')]";
    repository.write("web/main.jsonnet", program).write("name", "one");
    let options =
        "libs: [lib], extVars: [{name: app, value: $ARGOCD_APP_NAME}], tlas: [{name: k8, value: '1', code: true}]";
    let rendered = repository.render_source(&format!("path: web, directory: {{jsonnet: {{{options}}}}}"));
    assert_eq!(rendered.names(), ["a", "web2", "one"]);
    assert_eq!(repository.commit().write("name", "two").render("--revision HEAD").names(), ["a", "web2", "one"]);
    assert_eq!(repository.render("--changed-since HEAD").names(), ["a", "web2", "two"]);
    repository.run("compare --app apps.yaml --repo . HEAD").exits(1);
}

#[test]
fn what_is_no_manifest_fails() {
    let Some(repository) = repository() else { return };
    for (program, cause) in [("3", "must give a manifest"), ("{ a: 1 }", "has no kind"), ("error 'oops'", "oops")] {
        repository.write("web/main.jsonnet", program).render_source("path: web").exits(2).complains(cause);
    }
}

#[test]
fn no_import_leaves_the_repository() {
    let Some(scratch) = repository() else { return };
    scratch.write("private", "hunter2").write("apps.yaml", app("web", "path: web"));
    let private = scratch.path("private").display().to_string();
    let imports = [
        "importstr '../../private'".to_owned(),
        format!("importstr /* a */ # b\n @'{private}'"),
        format!(r#"importstr "\u002f{}""#, &private[1..]),
        format!("importstr /* {} */ '{private}'", "a".repeat(9000)),
        "import 'inner.libsonnet'".to_owned(),
    ];
    scratch.write("repo/web/inner.libsonnet", "importstr '../../private'");
    for import in imports {
        scratch.write("repo/web/main.jsonnet", format!("error {import}"));
        scratch.run("render --app apps.yaml --repo repo").exits(2).complains("import").never_shows("hunter2");
    }
    let code = format!("directory: {{jsonnet: {{extVars: [{{name: a, code: true, value: importstr '{private}'}}]}}}}");
    scratch
        .write("repo/web/main.jsonnet", "error std.extVar('a')")
        .write("apps.yaml", app("web", &format!("path: web, {code}")));
    scratch
        .run("render --app apps.yaml --repo repo")
        .exits(2)
        .complains("leaves the repository")
        .never_shows("hunter2");
}
