//! What `render` prints and writes.

use super::fixtures::*;
use crate::support::Scratch;

const SECRET: &str = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}";

fn repository() -> Scratch {
    let apps = app("web", "path: web") + &app("db", "path: db");
    Scratch::with(&[("apps.yaml", &apps), ("web/a.yaml", &config_map("web")), ("db/a.yaml", SECRET)])
}

#[test]
fn secrets_are_masked_unless_asked_for() {
    repository().render("").exits(0).prints("password").never_shows("hunter2");
    repository().render("--show-secrets").exits(0).prints("hunter2");
}

#[test]
fn what_it_prints_can_be_read_again() {
    let repository = repository();
    repository.write("all.yaml", &repository.run("render --app apps.yaml --repo .").exits(0).stdout);
    assert_eq!(repository.run("render --git all.yaml -o json").names(), ["db", "web"]);
}

#[test]
fn writes_a_folder_for_each_application() {
    let repository = repository();
    assert_eq!(repository.run("render --app apps.yaml --repo . --output-dir out/all").exits(0).stdout, "");
    assert_eq!(repository.run("render --git out/all/web -o json").names(), ["web"]);
    assert!(!repository.read("out/all/db/manifests.yaml").contains("hunter2"));
}

#[test]
fn a_failure_leaves_the_rest_printed() {
    let repository = repository();
    let outcome = repository.write("db/a.json", "[]").render("");
    assert_eq!(outcome.exits(2).complains("db: db/a.json").objects().len(), 1);
}

#[test]
fn values_that_no_chart_takes_get_a_warning() {
    repository().write("prod.yaml", "a: 1").render("--values prod.yaml").exits(0).complains("values-unused");
}

#[test]
fn inputs_with_nothing_in_them_are_errors() {
    let repository = repository();
    repository.write("values/a.yaml", "replicas: 1").run("render --git values").exits(2).complains("values/a.yaml");
    repository.run("render --app web --repo .").exits(2).complains("no Application");
    repository.run("render --app apps.yaml --repo gone").exits(2).complains("--repo gone");
    repository.run("render").exits(2).complains("--git");
}
