//! The rules for a Stage's health, one by one, in both ranges of releases.

use serde_json::{Value, json};

use super::fixture::{RELEASES, application, assert_verdict, checks, judge, prod, stage};

#[track_caller]
fn assert_always(objects: &[Value], health: &str, rule: &str, text: &str) {
    for release in RELEASES {
        assert_verdict(&judge(objects, &format!("--kargo-version {release}")), health, rule, text);
    }
}

#[track_caller]
fn assert_application_gives(patch: Value, health: &str, rule: &str, text: &str) {
    assert_always(&[stage(json!({})), application(patch)], health, rule, text);
}

fn two_sources(revisions: Value) -> Value {
    let sources = json!([{"repoURL": "https://example.com/chart"}, {"repoURL": "https://example.com/values"}]);
    application(json!({"spec": {"source": null, "sources": sources}, "status": {"sync": {"revisions": revisions}}}))
}

fn wanting(revisions: Value) -> Value {
    stage(checks(json!([{"name": "web", "desiredRevisions": revisions}])))
}

#[test]
fn control_flow_and_a_stage_that_was_never_promoted_have_no_health() {
    for (patch, rule) in
        [(json!({"spec": {"promotionTemplate": null}}), "control-flow"), (json!({"status": null}), "never-promoted")]
    {
        let stage = prod(judge(&[stage(patch)], "").exits(0));
        assert_eq!((&stage["health"], &stage["findings"][0]["rule"]), (&Value::Null, &json!(rule)));
    }
}

#[test]
fn a_running_or_failed_promotion_is_unknown_whatever_the_application_says() {
    let running = stage(json!({"status": {"currentPromotion": {"name": "prod.02"}}}));
    assert_always(&[running, application(json!({}))], "Unknown", "promotion-running", "prod.02");
    let first = stage(json!({"status": {"currentPromotion": {"name": "prod.01"}, "lastPromotion": null}}));
    assert_always(&[first], "Unknown", "promotion-running", "prod.01");
    let failed =
        stage(json!({"status": {"lastPromotion": {"status": {"phase": "Errored", "message": "push refused"}}}}));
    assert_always(&[failed, application(json!({}))], "Unknown", "promotion-failed", "(Errored): push refused");
}

#[test]
fn no_check_is_healthy_and_a_check_of_another_kind_is_unknown() {
    let with = |checks| stage(json!({"status": {"lastPromotion": {"status": {"healthChecks": checks}}}}));
    assert_always(&[with(Value::Null)], "Healthy", "no-checks", "nothing to check");
    assert_always(&[with(json!([{"uses": "http"}]))], "Unknown", "unknown-check", "\"http\"");
}

#[test]
fn an_application_that_is_not_found_is_unknown() {
    let not_found = |others: &[Value], text| {
        assert_always(&[&[stage(json!({}))], others].concat(), "Unknown", "application-not-found", text);
    };
    not_found(&[], "kubectl get applications.argoproj.io -A -o yaml");
    not_found(&[application(json!({"metadata": {"name": "api"}}))], "Application argocd/web is not in the dump");
    not_found(&[application(json!({"metadata": {"namespace": "team"}}))], "in the namespace team");
}

#[test]
fn a_check_can_name_the_namespace() {
    let objects = [
        stage(checks(json!([{"name": "web", "namespace": "team"}]))),
        application(json!({"metadata": {"namespace": "team"}})),
        application(json!({"status": {"health": {"status": "Degraded"}}})),
    ];
    assert_always(&objects, "Healthy", "application-healthy", "Application team/web");
}

#[test]
fn only_comparison_and_spec_errors_make_it_unhealthy() {
    let with =
        |kind| json!({"operation": {"sync": {}}, "status": {"conditions": [{"type": kind, "message": "no path"}]}});
    for kind in ["ComparisonError", "InvalidSpecError"] {
        assert_application_gives(with(kind), "Unhealthy", "error-condition", &format!("{kind}: no path"));
    }
    let warned = json!({"status": {"conditions": [{"type": "OrphanedResourceWarning"}]}});
    assert_application_gives(warned, "Healthy", "application-healthy", "is Healthy");
}

#[test]
fn an_unfinished_sync_is_unknown_only_where_a_revision_is_wanted() {
    for (patch, text) in [
        (json!({"operation": {"sync": {}}}), "is being synced"),
        (json!({"status": {"operationState": null}}), "no finished sync"),
        (json!({"status": {"operationState": {"finishedAt": null}}}), "no finished sync"),
    ] {
        assert_application_gives(patch.clone(), "Unknown", "sync-unfinished", text);
        assert_always(&[wanting(json!([""])), application(patch)], "Healthy", "application-healthy", "no revision");
    }
}

#[test]
fn differing_numbers_of_sources_and_revisions_are_unknown() {
    let objects = [wanting(json!(["abc"])), two_sources(json!(["abc", "def"]))];
    assert_always(&objects, "Unknown", "source-count", "2 sources and 2 observed revisions, for 1 desired revision");
    let objects = [wanting(json!(["abc", "def"])), two_sources(Value::Null)];
    assert_always(&objects, "Unknown", "source-count", "2 sources and 1 observed revision,");
}

#[test]
fn synced_at_the_wrong_revision_is_unhealthy_and_out_of_sync_at_the_right_one_is_healthy() {
    let moved_on = json!({"status": {"sync": {"revision": "def"}}});
    assert_application_gives(moved_on, "Unhealthy", "wrong-revision", "is at def, and the Stage promoted abc");
    let drifted = json!({"status": {"sync": {"status": "OutOfSync"}}});
    assert_application_gives(drifted, "Healthy", "application-healthy", "at the promoted revision");
}

#[test]
fn revisions_are_compared_by_position_and_an_empty_one_accepts_any() {
    let application = two_sources(json!(["1.2.0", "abc"]));
    assert_always(&[wanting(json!(["", "abc"])), application.clone()], "Healthy", "application-healthy", "promoted");
    let text = "source 1 (https://example.com/values) is at abc, and the Stage promoted 1.2.0";
    assert_always(&[wanting(json!(["", "1.2.0"])), application], "Unhealthy", "wrong-revision", text);
}

#[test]
fn the_applications_health_decides_last() {
    let with = |status: &str| json!({"status": {"health": {"status": status}}});
    for status in ["Progressing", "Suspended", ""] {
        assert_application_gives(with(status), "Progressing", "application-progressing", status);
    }
    for status in ["Degraded", "Missing", "Unknown"] {
        assert_application_gives(with(status), "Unhealthy", "application-unhealthy", status);
    }
}

#[test]
fn the_revision_comes_before_the_health_from_1_10() {
    let rolling_to_another = json!({"status": {"health": {"status": "Progressing"}, "sync": {"revision": "def"}}});
    let objects = [stage(json!({})), application(rolling_to_another)];
    assert_verdict(&judge(&objects, "--kargo-version 1.10"), "Unhealthy", "wrong-revision", "def");
    assert_verdict(&judge(&objects, "--kargo-version 1.9"), "Progressing", "application-progressing", "Progressing");
}

#[test]
fn the_worst_of_many_applications_counts() {
    let named =
        |name, status| application(json!({"metadata": {"name": name}, "status": {"health": {"status": status}}}));
    let applications = [named("good", "Healthy"), named("slow", "Progressing"), named("bad", "Degraded")];
    for (names, health, rule) in [
        (&["slow", "good"][..], "Progressing", "application-progressing"),
        (&["good", "absent", "slow"], "Unknown", "application-not-found"),
        (&["bad", "absent", "slow"], "Unhealthy", "application-unhealthy"),
    ] {
        let stage = stage(checks(names.iter().map(|name| json!({"name": name})).collect()));
        assert_always(&[&[stage], &applications[..]].concat(), health, rule, "Application argocd/");
    }
}
