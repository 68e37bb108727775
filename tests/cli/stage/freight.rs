//! Each way in which Freight becomes available, and each reason why it does not.

use serde_json::{Value, json};

use super::fixture::{asking, assert_says, freight, judge, patched, prod};

#[track_caller]
fn assert_offer(sources: &Value, status: Value, available: bool, reason: &str) -> Value {
    let offer = prod(judge(&[asking("prod", sources.clone()), freight(status)], "").exits(0))["freight"][0].clone();
    assert_eq!((&offer["name"], &offer["available"]), (&json!("f1"), &json!(available)), "{offer}");
    assert_says(&offer["reason"], reason);
    offer
}

#[test]
fn direct_freight_needs_no_verification_and_no_soak() {
    assert_offer(&json!({"direct": true, "requiredSoakTime": "1h"}), json!({}), true, "direct from Warehouse main");
}

#[test]
fn approval_counts_for_the_stage_that_it_names() {
    let sources = json!({"stages": ["test"], "requiredSoakTime": "1h"});
    assert_offer(&sources, json!({"approvedFor": {"prod": {}}}), true, "approved");
    assert_offer(&sources, json!({"approvedFor": {"other": {}}}), false, "not verified in test");
}

#[test]
fn one_upstream_stage_is_enough_unless_the_strategy_is_all() {
    let one_of = json!({"stages": ["eu", "us"]});
    assert_offer(&one_of, json!({"verifiedIn": {"us": {}}}), true, "verified in us");
    assert_offer(&one_of, json!({"verifiedIn": {"test": {}}}), false, "not verified in eu; not verified in us");
    let all = json!({"stages": ["eu", "us"], "availabilityStrategy": "All"});
    assert_offer(&all, json!({"verifiedIn": {"us": {}}}), false, "not verified in eu");
    assert_offer(&all, json!({"verifiedIn": {"us": {}, "eu": {}}}), true, "verified in eu; verified in us");
    assert_offer(&json!({}), json!({}), false, "no upstream Stage");
    assert_offer(&json!({"availabilityStrategy": "All"}), json!({}), true, "no upstream Stage");
}

#[test]
fn the_current_stay_soaks_up_to_the_second() {
    let sources = json!({"stages": ["test"], "requiredSoakTime": "1h"});
    let since = |time| json!({"verifiedIn": {"test": {}}, "currentlyIn": {"test": {"since": time}}});
    assert_offer(&sources, since("2026-03-01T11:00:00Z"), true, "soaked for 1h0m0s");
    let offer = assert_offer(&sources, since("2026-03-01T11:00:01Z"), false, ": 1s left");
    assert_eq!(offer["availableFrom"], "2026-03-01T12:00:01Z");
    let unverified = json!({"currentlyIn": {"test": {"since": "2026-01-01T00:00:00Z"}}});
    assert_offer(&sources, unverified, false, "not verified in test");
}

#[test]
fn the_longest_stay_counts_and_stays_do_not_add_up() {
    let sources = json!({"stages": ["test"], "requiredSoakTime": "1h"});
    let soaked = |longest| json!({"verifiedIn": {"test": {"longestSoak": longest}}});
    assert_offer(&sources, soaked("1h0m0s"), true, "soaked");
    assert_offer(&sources, soaked("59m59s"), false, "1s short, and no longer there");
    let back_again = patched(soaked("50m"), &json!({"currentlyIn": {"test": {"since": "2026-03-01T11:40:00Z"}}}));
    assert_offer(&sources, back_again, false, "40m0s left");
}

#[test]
fn with_the_strategy_all_it_soaks_in_every_upstream_stage() {
    let status = json!({"verifiedIn": {"eu": {"longestSoak": "5m"}, "us": {"longestSoak": "2h"}}});
    let sources =
        |strategy| json!({"stages": ["eu", "us"], "requiredSoakTime": "1h", "availabilityStrategy": strategy});
    assert_offer(&sources("OneOf"), status.clone(), true, "verified in us");
    assert_offer(&sources("All"), status, false, "verified in eu and soaked for 5m0s of 1h0m0s");
}

#[test]
fn freight_of_another_project_or_origin_is_never_available() {
    let offers = |patch| {
        let other = patched(freight(json!({})), &patch);
        prod(&judge(&[asking("prod", json!({"direct": true})), other], ""))["freight"].clone()
    };
    assert_eq!(offers(json!({"metadata": {"namespace": "blog"}})), json!([]));
    assert_eq!(offers(json!({"origin": {"name": "nightly"}})), json!([]));
    let approved = offers(json!({"origin": {"name": "nightly"}, "status": {"approvedFor": {"prod": {}}}}));
    assert_eq!(approved[0]["available"], false);
    assert_says(&approved[0]["reason"], "requests nothing from Warehouse nightly");
}

#[test]
fn up_to_1_10_approval_suffices_whatever_the_origin() {
    let approved = patched(freight(json!({"approvedFor": {"prod": {}}})), &json!({"origin": {"name": "nightly"}}));
    let outcome = judge(&[asking("prod", json!({"direct": true})), approved], "--kargo-version 1.10");
    assert_eq!(prod(&outcome)["freight"][0]["available"], true);
}
