//! The top of the page is green only where all is checked and in order.

use regex::Regex;
use serde_json::json;

use super::two_environments;
use crate::support::scene::Scene;
use crate::support::{Outcome, Scratch};

const SETTINGS: &str = "ConfigMap/settings";

/// Its colour and its heading.
fn verdict(outcome: &Outcome) -> String {
    let found = Regex::new(r#"class="verdict (\w+)"[^>]*><h1>([^<]*)"#).unwrap().captures(&outcome.stdout);
    found.map(|found| format!("{}: {}", &found[1], &found[2])).unwrap_or_else(|| panic!("{outcome:?}"))
}

#[test]
fn a_gate_that_passes_does_not_make_it_green() {
    let synced = || Scene::of(&[SETTINGS]);
    assert_eq!(verdict(synced().run("diff -o html").exits(0)), "good: Nothing to do");
    for (patch, expected) in [
        (json!({"data": {"colour": "mauve"}}), "notable: Review what is out of sync"),
        (json!({"date": {}}), "bad: Fix this first: a sync would fail"),
    ] {
        assert_eq!(verdict(synced().git(SETTINGS, patch).run("diff -o html --fail-on none").exits(0)), expected);
    }
}

#[test]
fn what_was_not_checked_is_never_green() {
    let shoot = "{apiVersion: core.gardener.cloud/v1beta1, kind: Shoot, metadata: {name: s, namespace: shop}}";
    let scratch = Scratch::with(&[("live.yaml", shoot)]);
    for line in ["status --git live.yaml --live live.yaml", "health live.yaml", "diff --live live.yaml"] {
        let outcome = scratch.run(&format!("{line} --fail-on none -o html"));
        assert_eq!(verdict(&outcome), "uncertain: Check by hand: some of this could not be judged", "{line}");
        outcome.never_shows("good\">Healthy");
    }
}

#[test]
fn older_drift_and_warnings_leave_no_green_tick() {
    let drifted = Scene::of(&[SETTINGS]).git(SETTINGS, json!({"data": {"colour": "mauve"}}));
    let outcome = drifted.run("diff --base git.json -o html");
    assert_eq!(verdict(outcome.exits(0)), "faint: Nothing to review: no rendered manifest changes");
    outcome.prints("not from this change");

    let warned = Scene::app(&[SETTINGS]).ignoring(json!([{"kind": "ConfigMap", "jsonPointers": ["/*"]}]));
    assert_eq!(verdict(warned.run("diff -o html").exits(0).complains("warning")), "notable: Read the details below");
}

#[test]
fn the_worst_environment_gives_the_verdict_and_each_has_its_own() {
    let scratch = two_environments(1);
    let outcome = scratch.run("diff -o html");
    assert_eq!(verdict(outcome.exits(1)), "notable: Review what is out of sync");
    outcome
        .prints("staging</a> <span class=\"badge good\">No change")
        .prints("prod</a> <span class=\"badge notable\">");

    let outcome = scratch.write("blue.json", "kind: [").run("diff -o html");
    assert_eq!(verdict(outcome.exits(2)), "bad: Fix the error: the check could not finish");
    outcome.prints("[prod] blue.json").prints("#resource/staging/ConfigMap/shop/map-0000");
}

#[test]
fn an_error_replaces_the_page_of_an_earlier_run() {
    let scratch = two_environments(1);
    let line = "diff --no-config --git red.json --live red.json --report html=report.html";
    scratch.run(line).exits(0);
    assert!(scratch.read("report.html").contains("<h1>Nothing to do"));
    scratch.write("red.json", "kind: [").run(line).exits(2);
    assert!(scratch.read("report.html").contains("<h1>Fix the error"));
}

#[test]
fn objects_that_have_no_health_are_not_green() {
    let outcome = Scene::of(&[SETTINGS]).files().run("health live.json -o html");
    assert!(verdict(&outcome).ends_with("Check by hand: some of this could not be judged"), "{outcome:?}");
}
