//! AppProjects and destinations.

use std::slice;

use serde_json::{Value, json};

use super::fixture::*;
use crate::support::scene::{application, argocd_cm, list};
use crate::support::{Outcome, Scratch};

const FAILS_AT_ONCE: &str = "fails, PostSync none";
const PASSES: &str = "passes, PostSync none";

fn project(name: &str, spec: Value) -> Value {
    let open = json!({"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}]});
    object("argoproj.io/v1alpha1", "AppProject", name)
        .with(json!({"metadata": {"namespace": "argocd"}, "spec": open}))
        .with(json!({"spec": spec}))
}

fn secret(kind: &str, data: Value) -> Value {
    let metadata = json!({"namespace": "argocd", "labels": {"argocd.argoproj.io/secret-type": kind}});
    object("v1", "Secret", kind).with(json!({"metadata": metadata, "stringData": data}))
}

/// `beside` is given with the Application, which is in the project `team` and is patched with `patch`.
fn run(patch: Value, beside: &[Value], git: &[Value], live: &[Value], flags: &str) -> Outcome {
    let application = application("shop").with(json!({"spec": {"project": "team"}})).with(patch);
    let files =
        [("app.json", list(&[&[application], beside].concat())), ("git.json", list(git)), ("live.json", list(live))];
    Scratch::with(&files.each_ref().map(|(name, text)| (*name, text.as_str()))).run(&format!("{PLAN} -o json {flags}"))
}

/// One ConfigMap that is in sync, and `live` beside it.
fn with_live(patch: Value, live: &[Value]) -> Outcome {
    run(patch, &[], &[config_map("a")], &[&[synced(&config_map("a"))], live].concat(), "")
}

fn is_valid(spec: Value) -> bool {
    let outcome = with_live(json!({}), &[project("team", spec)]);
    let is_valid = outcome.application("shop")["sync"] == "Synced";
    assert_eq!(forecast(&outcome), if is_valid { PASSES } else { FAILS_AT_ONCE });
    is_valid
}

#[test]
fn a_project_is_missing_only_where_the_dump_lists_them_all() {
    assert_eq!(forecast(&with_live(json!({}), &[project("teams", json!({}))])), PASSES);
    let listed = [project("default", json!({})), project("teams", json!({}))];
    let outcome = with_live(json!({}), &listed);
    let application = outcome.exits(1).application("shop");
    assert_eq!([&application["sync"], &application["conditions"][0]["type"]], ["Unknown", "InvalidSpecError"]);
    assert_eq!(application["message"], "the project \"team\" does not exist; did you mean \"teams\"?");
    assert_eq!(forecast(&run(json!({}), &[project("team", json!({}))], &[config_map("a")], &listed, "")), PASSES);
}

#[test]
fn the_project_in_git_beats_the_live_one() {
    let (closed, open) = (project("team", json!({"sourceRepos": []})), project("team", json!({})));
    let sync = |git: &Value, live: &Value| {
        forecast(&run(json!({}), slice::from_ref(git), &[config_map("a")], slice::from_ref(live), ""))
    };
    assert_eq!([sync(&closed, &open), sync(&open, &closed)], [FAILS_AT_ONCE, PASSES]);
}

#[test]
fn source_repositories_are_matched_as_argo_cd_matches_them() {
    for (patterns, expected) in [
        (json!(["https://GIT.example.com/shop"]), true),
        (json!(["https://git.example.com/*"]), true),
        (json!(["https://*"]), false),
        (json!(["https://**"]), true),
        (json!(["git@git.example.com:shop.git"]), false),
        (json!(["*", "!https://git.example.com/sh*"]), false),
        (json!(["!https://other.example.com/*"]), true),
    ] {
        assert_eq!(is_valid(json!({"sourceRepos": patterns})), expected, "{patterns}");
    }
    let scoped = secret("repository", json!({"project": "team", "url": "https://git.example.com/shop.git"}));
    assert_eq!(forecast(&with_live(json!({}), &[project("team", json!({"sourceRepos": []})), scoped])), PASSES);
}

#[test]
fn a_denied_destination_beats_a_permitted_one() {
    let any = json!({"server": "*", "namespace": "*"});
    for (destinations, expected) in [
        (json!([{"name": "in-cluster", "namespace": "sh*"}]), true),
        (json!([{"name": "prod", "namespace": "*"}]), false),
        (json!([any, {"server": "*", "namespace": "!shop"}]), false),
        (json!([any, {"server": "*", "namespace": "!kube-system"}]), true),
        (json!([any, {"server": "!https://kubernetes.*", "namespace": "*"}]), false),
    ] {
        assert_eq!(is_valid(json!({"destinations": destinations})), expected, "{destinations}");
    }
}

#[test]
fn what_a_project_forbids_is_neither_seen_nor_pruned() {
    let team = project("team", json!({"namespaceResourceBlacklist": [{"group": "", "kind": "Secret"}]}));
    let forbidden = object("v1", "Secret", "key");
    let live = [team, synced(&forbidden)];
    assert_eq!(with_live(json!({}), &live).exits(0).list("resources").len(), 1);
    let outcome = run(json!({}), &[], &[forbidden], &live, "");
    let resource = outcome.exits(1).resource("Secret/key");
    assert_eq!(
        [&resource["sync"], &resource["rejected"]["by"], &resource["health"]["status"]],
        ["Unknown", "project", "Missing"]
    );
    assert_eq!(outcome.application("shop")["sync"], "OutOfSync");
    assert_eq!(forecast(&outcome), FAILS_AT_ONCE);
}

#[test]
fn a_global_project_adds_its_lists() {
    let base =
        project("base", json!({"clusterResourceWhitelist": [{"group": "", "kind": "Namespace", "name": "sh*"}]}));
    let team = project("team", json!({})).with(json!({"metadata": {"labels": {"tier": "a"}}}));
    let sync = |tier: &str, namespace: &str| {
        let globals = format!("- projectName: base\n  labelSelector: {{matchLabels: {{tier: {tier}}}}}");
        let live = [base.clone(), team.clone(), argocd_cm(json!({"globalProjects": globals}))];
        forecast(&run(json!({}), &[], &[cluster_object("v1", "Namespace", namespace)], &live, ""))
    };
    assert_eq!([sync("a", "shop"), sync("b", "shop"), sync("a", "other")], [PASSES, FAILS_AT_ONCE, FAILS_AT_ONCE]);
}

#[test]
fn an_application_outside_argo_cds_namespace_must_be_listed() {
    let sync = |listed: Value| {
        let team = project("team", json!({"sourceNamespaces": listed}));
        forecast(&run(json!({"metadata": {"namespace": "team-a"}}), &[], &[config_map("a")], &[team], ""))
    };
    assert_eq!(
        [sync(json!(["team-*"])), sync(json!(["/^team-.$/"])), sync(json!([]))],
        [PASSES, PASSES, FAILS_AT_ONCE]
    );
}

#[test]
fn a_destination_is_unknown_only_where_cluster_secrets_were_dumped() {
    let to = |server: Value, name: &str| json!({"spec": {"destination": {"server": server, "name": name}}});
    let prod = [secret("cluster", json!({"name": "prod", "server": "https://prod.example.com"}))];
    assert_eq!(forecast(&with_live(to(Value::Null, "prud"), &[])), PASSES);
    assert_eq!(forecast(&with_live(to(Value::Null, "in-cluster"), &prod)), PASSES);
    with_live(to(Value::Null, "prud"), &prod).exits(1).prints("did you mean");
    assert_eq!(
        forecast(&run(to(Value::Null, "prud"), &[], &[config_map("a")], &prod, "--cluster prud=live.json")),
        PASSES
    );
    with_live(to(json!("https://prod.example.com"), "prod"), &prod).exits(1).prints("both a server and a name");
}

#[test]
fn a_manifest_needs_a_namespace_from_somewhere() {
    let nowhere = || json!({"spec": {"destination": {"namespace": null}}});
    let (unplaced, live) = (cluster_object("v1", "ConfigMap", "a"), [config_map("other")]);
    assert_eq!(forecast(&run(nowhere(), &[], &[unplaced], &live, "")), FAILS_AT_ONCE);
    assert_eq!(forecast(&run(nowhere(), &[], &[config_map("a")], &live, "")), PASSES);
}

#[test]
fn sync_windows_go_by_their_schedule_and_time_zone() {
    let at = |window: Value, now: &str| {
        let nightly = json!({"schedule": "0 22 * * mon-fri", "duration": "4h", "namespaces": ["sh*"]});
        let team = project("team", json!({"syncWindows": [nightly.with(window)]}));
        run(json!({}), &[], &[config_map("a")], &[team], &format!("--now {now}"))
    };
    let (friday_night, saturday_night) = ("2026-01-10T01:00:00Z", "2026-01-11T01:00:00Z");
    for (window, now, expected) in [
        (json!({"kind": "deny"}), friday_night, FAILS_AT_ONCE),
        (json!({"kind": "deny"}), "2026-01-10T02:00:00Z", PASSES),
        (json!({"kind": "deny"}), saturday_night, PASSES),
        (json!({"kind": "allow"}), friday_night, PASSES),
        (json!({"kind": "allow"}), saturday_night, FAILS_AT_ONCE),
        (json!({"kind": "deny", "timeZone": "Asia/Tokyo"}), friday_night, PASSES),
        (json!({"kind": "deny", "timeZone": "Asia/Tokyo"}), "2026-01-09T14:00:00Z", FAILS_AT_ONCE),
        (json!({"kind": "deny", "applications": ["other"]}), friday_night, FAILS_AT_ONCE),
        (json!({"kind": "deny", "applications": ["other"], "andOperator": true}), friday_night, PASSES),
        (json!({"kind": "deny", "schedule": "never"}), saturday_night, FAILS_AT_ONCE),
    ] {
        assert_eq!(forecast(&at(window.clone(), now)), expected, "{window} at {now}");
    }
    let by_hand = at(json!({"kind": "deny", "manualSync": true}), friday_night);
    assert_eq!((forecast(&by_hand).as_str(), by_hand.warnings("sync-window").len()), (PASSES, 1));
}
