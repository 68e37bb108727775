//! A field that cannot be read makes its Stage Unknown, and the other Stages are still judged.

use serde_json::json;

use super::fixture::{application, asking, assert_verdict, checks, freight, judge, stage};

#[test]
fn a_dump_with_no_stage_is_an_error_that_gives_the_command() {
    judge(&[application(json!({}))], "").exits(2).complains("kubectl get stages.kargo.akuity.io");
}

#[test]
fn a_release_before_1_7_is_refused() {
    judge(&[stage(json!({}))], "--kargo-version 1.6").exits(2).complains("1.7");
}

#[test]
fn an_unreadable_field_of_an_application_is_named() {
    for (status, field) in [
        (json!({"operationState": {"finishedAt": "yesterday"}}), "status.operationState.finishedAt"),
        (json!({"reconciledAt": 5}), "status.reconciledAt"),
        (json!({"health": "Healthy"}), "status.health"),
    ] {
        let objects = [stage(json!({})), application(json!({"status": status}))];
        assert_verdict(&judge(&objects, ""), "Unknown", "unreadable", field);
    }
}

#[test]
fn an_unreadable_field_of_a_stage_is_named() {
    for (stage, field) in [
        (asking("prod", json!({"stages": ["test"], "requiredSoakTime": "2d"})), "[0].sources.requiredSoakTime"),
        (asking("prod", json!({"stages": "test"})), "spec.requestedFreight[0].sources.stages"),
        (stage(checks(json!([{"name": "web", "desiredRevisions": "abc"}]))), "apps[0].desiredRevisions"),
    ] {
        let outcome = judge(&[stage, asking("test", json!({"direct": true}))], "");
        assert_verdict(&outcome, "Unknown", "unreadable", field);
        assert_eq!(outcome.list("stages")[1]["health"], "Healthy");
    }
}

#[test]
fn an_unreadable_soak_of_freight_is_named_and_holds_it_back() {
    for (status, field) in [
        (json!({"verifiedIn": {"test": {"longestSoak": "long"}}}), "Freight f1: status.verifiedIn.test.longestSoak"),
        (json!({"verifiedIn": {"test": {}}, "currentlyIn": {"test": {"since": "noon"}}}), "currentlyIn.test.since"),
    ] {
        let outcome =
            judge(&[asking("prod", json!({"stages": ["test"], "requiredSoakTime": "1h"})), freight(status)], "");
        assert_verdict(&outcome, "Unknown", "unreadable", field);
        assert_eq!(outcome.list("stages")[0]["freight"][0]["available"], false);
    }
}
