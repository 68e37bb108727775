//! `--only`, `--only-namespace` and `-l`.

use serde_json::json;

use super::{config_map, dump, example, names};
use crate::support::driftcheck;

const WITH_GIT: &str = "--git manifests -n shop --live live.yaml";

#[test]
fn kinds_are_spelt_as_for_kubectl() {
    let scratch = example();
    for only in [
        "deploy",
        "deployments",
        "Deployment/web",
        "deploy/w*",
        "apps/deploy",
        "apps/Deployment/web",
        "deployments.apps/web",
    ] {
        let outcome = scratch.run(&format!("diff {WITH_GIT} -o json --only {only}"));
        assert_eq!(names(&outcome.exits(1).list("resources")), ["Deployment/web"], "{only}");
        assert_eq!((outcome.json()["notSelected"].clone(), outcome.list("handMade").len()), (json!(2), 0));
    }
    assert_eq!(scratch.run(&format!("diff {WITH_GIT} -o json --only cm,svc")).list("resources").len(), 2);
}

#[test]
fn the_verdict_is_about_what_is_selected_on_every_command() {
    let scratch = example();
    for command in ["diff", "status", "explain", "plan"] {
        scratch.run(&format!("{command} {WITH_GIT} --only svc")).exits(0).never_shows("Deployment");
    }
    for command in ["diff --live", "status --live", "health", "normalize", "snapshot"] {
        scratch.run(&format!("{command} live.yaml --only svc -v")).exits(0).prints("Service").never_shows("Deployment");
    }
    scratch
        .run("render --git manifests -n shop --only svc --only-namespace shop")
        .exits(0)
        .prints("Service")
        .never_shows("Deployment");
    scratch.run("snapshot live.yaml --only svc --kinds deploy,svc").exits(2).complains("--kinds");
    let stages = driftcheck("stage --live examples/kargo -o json --only stage/production");
    assert_eq!(stages.list("stages").len(), 1);
}

#[test]
fn a_selection_that_matches_nothing_is_an_error() {
    let scratch = example();
    for command in [
        &format!("diff {WITH_GIT}"),
        "diff --live live.yaml",
        "health live.yaml",
        "normalize live.yaml",
        "render --git manifests",
    ] {
        scratch.run(&format!("{command} --only deploy/wbe")).exits(2).complains("did you mean \"deploy/web\"");
        scratch.run(&format!("{command} --only-namespace other")).exits(2).complains("matches none");
        scratch.run(&format!("{command} -l no=such")).exits(2);
        scratch.run(&format!("{command} --only svc/web,deploy/wbe")).exits(0).complains("selection-matches-nothing");
    }
    for malformed in ["--only a/b/c/d", "--only deploy/", "-l a=b=c", "-l a,"] {
        scratch.run(&format!("diff --live live.yaml {malformed}")).exits(2).complains("expected");
    }
}

#[test]
fn labels_and_namespaces_select() {
    let labelled =
        |name, namespace, labels| config_map(name, json!({}), json!({"namespace": namespace, "labels": labels}));
    let scratch = dump(&[
        labelled("a", "shop", json!({"tier": "web"})),
        labelled("b", "shop", json!({"tier": "db"})),
        labelled("c", "team-1", json!({})),
    ]);
    for (flag, value, expected) in [
        ("-l", "tier=web", "a"),
        ("-l", "tier!=web", "bc"),
        ("-l", "tier in (web, db), tier notin (db)", "a"),
        ("-l", "tier", "ab"),
        ("-l", "!tier", "c"),
        ("--only-namespace", "team-*", "c"),
    ] {
        let outcome = scratch.run_args(&["health", "live.json", "-o", "json", flag, value]);
        assert_eq!(names(&outcome.list("resources")).concat().replace("ConfigMap/", ""), expected, "{value}");
    }
}

#[test]
fn a_crd_lends_its_short_names() {
    let names_of_kind = json!({"kind": "Mouse", "plural": "mice", "shortNames": ["ms"]});
    let crd = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "mice.example.com"}, "spec": {"group": "example.com", "names": names_of_kind}});
    let scratch = dump(&[crd, json!({"apiVersion": "example.com/v1", "kind": "Mouse", "metadata": {"name": "m"}})]);
    for only in ["mice", "ms/m", "mice.example.com"] {
        assert_eq!(
            names(&scratch.run(&format!("health live.json -o json --only {only}")).list("resources")),
            ["Mouse/m"]
        );
    }
}

#[test]
fn a_dump_of_one_object_gets_a_hint_that_works() {
    let all: Vec<_> = ["a", "b", "c", "d"].iter().map(|name| config_map(name, json!({}), json!({}))).collect();
    let scratch = dump(&all[..1]);
    scratch.write("git.json", crate::support::scene::lines(&all));
    scratch.run("diff --git git.json --live live.json").exits(1).complains("add: --only ConfigMap/a");
    assert_eq!(scratch.run("diff --git git.json --live live.json --only ConfigMap/a").exits(0).stderr, "");
}

#[test]
fn a_dump_in_which_nothing_could_be_checked_does_not_pass_the_gate() {
    let bare = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "namespace": "shop"}});
    let scratch = crate::support::Scratch::with(&[("live.json", &bare.to_string())]);
    scratch.run("diff --live live.json --fail-on unknown").exits(1).prints("Gate failed: unknown");
}
