//! When an Application's health is trusted, and the stall that follows.

use serde_json::{Value, json};

use super::fixture::{FINISHED, application, assert_says, assert_verdict, judge, prod, stage};
use crate::support::Outcome;

fn with_application(patch: Value, flags: &str) -> Outcome {
    judge(&[stage(json!({})), application(patch)], flags)
}

#[test]
fn up_to_1_9_health_is_trusted_ten_seconds_after_the_operation() {
    for release in ["1.7", "v1.9.3"] {
        let at = |time| {
            let never_reconciled = json!({"status": {"reconciledAt": null}});
            with_application(never_reconciled, &format!("--kargo-version {release} --now 2026-03-01T10:00:{time}Z"))
        };
        let early = at("09.999");
        assert_verdict(&early, "Unknown", "health-not-trusted", "until 2026-03-01T10:00:10Z");
        assert_eq!(prod(&early)["findings"][0]["application"]["trustedFrom"], "2026-03-01T10:00:10Z");
        assert_verdict(&at("10"), "Healthy", "application-healthy", "is Healthy");
    }
}

#[test]
fn only_up_to_1_9_the_operation_has_to_succeed() {
    let failed = json!({"status": {"operationState": {"phase": "Failed"}}});
    assert_verdict(&with_application(failed.clone(), "--kargo-version 1.9"), "Unknown", "health-not-trusted", "Failed");
    assert_verdict(&with_application(failed, "--kargo-version 1.10"), "Healthy", "application-healthy", "is Healthy");
}

#[test]
fn from_1_10_health_is_trusted_once_reconciled_and_that_is_the_default() {
    for flags in ["--kargo-version 1.10", ""] {
        let reconciled =
            |time| with_application(json!({"status": {"reconciledAt": time}}), &format!("{flags} --now {FINISHED}"));
        assert_verdict(&reconciled(Value::Null), "Unknown", "health-not-trusted", "reconciledAt is absent");
        assert_verdict(&reconciled(json!("2026-03-01T09:59:59Z")), "Unknown", "health-not-trusted", "09:59:59Z");
        assert_verdict(&reconciled(json!(FINISHED)), "Healthy", "application-healthy", "is Healthy");
    }
}

#[test]
fn untrusted_health_comes_before_an_error_condition() {
    let patch = json!({"status": {"reconciledAt": null, "conditions": [{"type": "ComparisonError"}]}});
    for release in ["1.9", "1.10"] {
        let outcome = with_application(patch.clone(), &format!("--kargo-version {release} --now {FINISHED}"));
        assert_verdict(&outcome, "Unknown", "health-not-trusted", "not trusted");
    }
}

#[test]
fn auto_sync_is_named_only_where_it_is_on() {
    let with = |automated| {
        with_application(
            json!({"spec": {"syncPolicy": {"automated": automated}}, "status": {"reconciledAt": null}}),
            "",
        )
    };
    assert_verdict(&with(json!({})), "Unknown", "health-not-trusted", "auto-sync");
    with(json!({"enabled": false})).exits(1).never_shows("auto-sync");
    with(Value::Null).exits(1).never_shows("auto-sync");
}

#[test]
fn a_stall_explains_the_wait_of_its_release_and_gives_the_refresh_command() {
    let objects = [stage(json!({"status": {"health": {"status": "Unknown"}}})), application(json!({}))];
    for (release, wait, other) in [("1.8", "163.84 s", "5-minute"), ("1.11", "5-minute", "163.84")] {
        let stage = prod(judge(&objects, &format!("--kargo-version {release}")).exits(0).never_shows(other));
        assert_eq!((&stage["health"], &stage["reported"]), (&json!("Healthy"), &json!("Unknown")));
        assert_says(&stage["stall"]["message"], "waiting for its next check");
        assert_says(&stage["stall"]["retry"], wait);
        assert_eq!(stage["stall"]["command"], "kargo refresh stage --project=shop prod");
    }
}

#[test]
fn there_is_no_stall_where_kargo_and_the_files_agree() {
    let recorded = |status| stage(json!({"status": {"health": {"status": status}}}));
    judge(&[recorded("Healthy"), application(json!({}))], "").exits(0).never_shows("stall");
    judge(&[recorded("Unknown")], "").exits(1).never_shows("stall");
}
