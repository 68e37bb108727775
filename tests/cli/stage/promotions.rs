//! What a Stage takes next by itself, why it takes nothing, and the Promotion that runs or has failed.

use serde_json::{Value, json};

use super::fixture::{asking, assert_says, assert_verdict, dump, freight, judge, patched, prod};

fn kargo(kind: &str, name: &str, rest: Value) -> Value {
    let object = json!({"apiVersion": "kargo.akuity.io/v1alpha1", "kind": kind, "metadata": {"name": name, "namespace": "shop"}});
    patched(object, &rest)
}

fn config(policies: Value) -> Value {
    kargo("ProjectConfig", "shop", json!({"spec": {"promotionPolicies": policies}}))
}

fn automatic() -> Value {
    config(json!([{"stageSelector": {"name": "glob:*"}, "autoPromotionEnabled": true}]))
}

/// The Freight `f<day>`, which was made on that day.
fn made_on(day: u8, status: Value) -> Value {
    let metadata = json!({"name": format!("f{day}"), "creationTimestamp": format!("2026-02-0{day}T00:00:00Z")});
    patched(freight(status), &json!({"metadata": metadata}))
}

fn promotion(name: &str, freight: &str, status: Value) -> Value {
    let steps = json!([{"uses": "git-clone"}, {"uses": "git-push"}, {"uses": "http"}]);
    kargo("Promotion", name, json!({"spec": {"stage": "prod", "freight": freight, "steps": steps}, "status": status}))
}

fn direct(patch: Value) -> Value {
    patched(asking("prod", json!({"direct": true})), &patch)
}

fn running(freight: &str) -> Value {
    let current =
        json!({"items": {"Warehouse/main": {"name": freight}}, "verificationHistory": [{"phase": "Successful"}]});
    json!({"status": {"freightHistory": [current]}})
}

/// The next Freight of `prod` under auto-promotion, or why there is none.
fn next(objects: &[Value], release: &str) -> Result<String, Value> {
    let stage = prod(&judge(&[&[automatic()], objects].concat(), &format!("--kargo-version {release}")));
    stage["nextPromotions"][0]["freight"].as_str().map(str::to_owned).ok_or(stage["notPromoted"].clone())
}

#[track_caller]
fn assert_nothing(objects: &[Value], release: &str, why: &str) {
    assert_says(&next(objects, release).unwrap_err(), why);
}

#[test]
fn the_newest_available_freight_is_next_unless_the_stage_runs_it() {
    let verified = json!({"verifiedIn": {"test": {}}});
    let stock = [made_on(1, verified.clone()), made_on(2, verified), made_on(3, json!({}))];
    let stage = asking("prod", json!({"stages": ["test"]}));
    let found = prod(&judge(&[&[automatic(), stage.clone()], &stock[..]].concat(), ""));
    let reason = "the newest that is available: verified in test";
    assert_eq!(found["nextPromotions"], json!([{"freight": "f2", "origin": "Warehouse/main", "reason": reason}]));
    assert_eq!(found["notPromoted"], Value::Null);
    assert_nothing(
        &[&[patched(stage, &running("f2"))], &stock[..]].concat(),
        "1.11",
        "f3 is not available: not verified",
    );
}

#[test]
fn from_1_11_the_time_of_discovery_says_which_is_newest() {
    let late = patched(made_on(1, json!({})), &json!({"discoveredAt": "2026-02-09T00:00:00Z"}));
    let objects = [direct(json!({})), late, made_on(2, json!({}))];
    assert_eq!((next(&objects, "1.10").unwrap(), next(&objects, "1.11").unwrap()), ("f2".into(), "f1".into()));
}

#[test]
fn the_first_policy_that_selects_the_stage_decides() {
    let is_promoted = |policies: Option<Value>, patch: Value| {
        let stage = patched(direct(patch), &json!({"metadata": {"labels": {"tier": "live"}}}));
        let found = prod(&judge(&[Vec::from_iter(policies.map(config)), vec![stage, freight(json!({}))]].concat(), ""));
        assert_eq!(found["notPromoted"].is_string(), found["nextPromotions"] == json!([]));
        found["nextPromotions"] != json!([])
    };
    let on = |selector| json!({"stageSelector": selector, "autoPromotionEnabled": true});
    for (policies, expected) in [
        (json!([{"stage": "prod", "autoPromotionEnabled": true}]), true),
        (json!([on(json!({"name": "regex:^pr"}))]), true),
        (json!([on(json!({"name": "pr*"}))]), false),
        (json!([on(json!({"matchLabels": {"tier": "live"}}))]), true),
        (json!([on(json!({"name": "prod", "matchLabels": {"tier": "test"}}))]), false),
        (json!([{"stageSelector": {"name": "prod"}}, on(json!({}))]), false),
        (json!([on(json!({"name": "regex:("})), on(json!({}))]), false),
    ] {
        assert_eq!(is_promoted(Some(policies.clone()), json!({})), expected, "{policies}");
    }
    assert!(!is_promoted(None, json!({})) && is_promoted(None, json!({"status": {"autoPromotionEnabled": true}})));
}

#[test]
fn a_hold_stops_it_from_1_11_until_a_promotion_lifts_it() {
    let hold = json!({"Warehouse/main": {"freightName": "f0", "promotionName": "prod.01"}});
    let held = [direct(json!({"status": {"autoPromotionHolds": hold}})), freight(json!({}))];
    assert_nothing(&held, "1.11", "on hold since the promotion prod.01 chose f0");
    assert!(next(&held, "1.10").is_ok());
    let asks = |what: &str, phase| {
        let annotations = json!({format!("kargo.akuity.io/auto-promotion-{what}"): "Warehouse/main"});
        patched(promotion("prod.02", "f0", json!({"phase": phase})), &json!({"metadata": {"annotations": annotations}}))
    };
    assert!(next(&[&held[..], &[asks("resume", "Pending")]].concat(), "1.11").is_ok());
    assert!(next(&[&held[..], &[asks("resume", "Aborted")]].concat(), "1.11").is_err());
    assert_nothing(&[direct(json!({})), freight(json!({})), asks("hold", "Pending")], "1.11", "on hold");
}

#[test]
fn an_earlier_attempt_stops_it() {
    let after = |phase| [direct(json!({})), freight(json!({})), promotion("prod.01", "f1", json!({"phase": phase}))];
    assert_nothing(&after("Errored"), "1.11", "does not try f1 again: its promotion prod.01 ended Errored");
    assert_nothing(&after("Pending"), "1.11", "already under way");
    assert_nothing(&after("Succeeded"), "1.10", "was promoted before");
    assert!(next(&after("Succeeded"), "1.11").is_ok());
    let recorded = json!({"status": {"lastPromotion": {"freight": {"name": "f1"}, "status": {"phase": "Failed"}}}});
    assert_nothing(&[direct(recorded), freight(json!({}))], "1.11", "ended Failed");
}

#[test]
fn the_listing_counts_a_soak_in_any_stage() {
    let soaked = |stages: &[&str]| {
        let soak = |stage| json!({"longestSoak": if stages.contains(&stage) { "2h" } else { "1m" }});
        freight(json!({"verifiedIn": {"dev": soak("dev"), "eu": soak("eu"), "us": soak("us")}}))
    };
    let stage =
        |how| asking("prod", json!({"stages": ["eu", "us"], "requiredSoakTime": "1h", "availabilityStrategy": how}));
    assert!(next(&[stage("All"), soaked(&["eu", "us"])], "1.11").is_ok());
    assert_nothing(&[stage("All"), soaked(&["eu"])], "1.11", "soaked for 1m0s of 1h0m0s");
    let outcome = judge(&[automatic(), stage("All"), soaked(&["dev", "eu", "us"])], "");
    assert_eq!(
        (&prod(&outcome)["freight"][0]["available"], &prod(&outcome)["nextPromotions"]),
        (&json!(true), &json!([]))
    );
    assert!(outcome.warnings("endless-wait")[0].contains("also soaked in dev"));
    assert_nothing(&[stage("OneOf"), soaked(&["dev"])], "1.11", "and then refuses it");
}

#[test]
fn match_upstream_takes_what_runs_upstream_also_in_control_flow() {
    let stage =
        asking("prod", json!({"stages": ["test"], "autoPromotionOptions": {"selectionPolicy": "MatchUpstream"}}));
    let left = made_on(2, json!({"verifiedIn": {"test": {}}}));
    let there = made_on(1, json!({"verifiedIn": {"test": {}}, "currentlyIn": {"test": {}}}));
    let objects = [stage.clone(), left.clone(), there.clone()];
    assert_eq!((next(&objects, "1.7").unwrap(), next(&objects, "1.8").unwrap()), ("f2".into(), "f1".into()));
    let gate = patched(stage, &json!({"spec": {"promotionTemplate": null}}));
    assert_eq!(prod(&judge(&[gate.clone(), left], ""))["verification"], "none");
    assert_eq!(prod(&judge(&[gate, there], ""))["verification"], "verified");
}

#[test]
fn a_wait_that_cannot_end_is_named() {
    let below = |sources| asking("prod", sources);
    let test = asking("test", json!({"direct": true}));
    let after_test = || below(json!({"stages": ["test"]}));
    for (objects, cause) in [
        (
            vec![after_test(), patched(test.clone(), &json!({"spec": {"requestedFreight": []}}))],
            "test requests nothing from",
        ),
        (vec![after_test(), asking("test", json!({"stages": ["prod"]}))], "can reach its upstream Stage"),
        (
            vec![
                below(json!({"stages": ["test"], "requiredSoakTime": "1h"})),
                patched(test.clone(), &json!({"spec": {"promotionTemplate": null}})),
            ],
            "control flow, where Freight never soaks",
        ),
        (vec![direct(json!({})), kargo("Warehouse", "other", json!({}))], "Warehouse main does not exist"),
    ] {
        let outcome = judge(&[objects, vec![automatic(), freight(json!({}))]].concat(), "");
        assert_says(&prod(&outcome)["notPromoted"], cause);
        assert!(outcome.warnings("endless-wait")[0].contains(cause));
    }
    assert!(judge(&[after_test(), test, automatic(), freight(json!({}))], "").warnings("endless-wait").is_empty());
}

#[test]
fn a_promotion_counts_before_the_status_shows_it() {
    let started = promotion("prod.02", "f1", json!({"phase": "Running", "currentStep": 1}));
    assert_verdict(&judge(&[direct(json!({})), started], ""), "Unknown", "promotion-running", "at step 2 (git-push)");

    let steps = json!([{"status": "Succeeded"}, {"status": "Errored", "message": "denied"}, {"status": "Succeeded"}]);
    let failed =
        promotion("prod.02", "f1", json!({"phase": "Errored", "currentStep": 2, "stepExecutionMetadata": steps}));
    let outcome = judge(&[direct(json!({"status": {"currentPromotion": {"name": "prod.02"}}})), failed], "");
    assert_verdict(&outcome, "Unknown", "promotion-failed", "(Errored) at step 2 (git-push)");
    assert_eq!(prod(&outcome)["promotion"]["step"], json!({"number": 2, "uses": "git-push", "message": "denied"}));

    let verifying = direct(json!({"status": {"freightHistory": [{"verificationHistory": [{"phase": "Running"}]}]}}));
    let queued = prod(judge(&[verifying, promotion("prod.02", "f1", json!({"phase": "Pending"}))], "").exits(0));
    assert_says(&queued["promotion"]["message"], "once the current Freight's verification ends");
}

#[test]
fn text_has_the_notable_freight_and_json_has_all() {
    let image = json!({"images": [{"repoURL": "example.com/web", "tag": "1.5"}], "commits": [{"repoURL": "git", "id": "0123456789"}]});
    let mut objects: Vec<_> = (1..=5).map(|day| patched(made_on(day, json!({})), &image)).collect();
    objects.extend([automatic(), direct(running("f2"))]);
    let scratch = dump(&objects);
    scratch
        .run("stage --live live.json --report json=report.json")
        .prints("f2  available, current")
        .prints("f5  available, next, newest")
        .prints("image example.com/web:1.5")
        .prints("commit 0123456 of git")
        .prints("and 3 more; -v shows all")
        .never_shows("f3");
    scratch.run("stage --live live.json -v").prints("f3");
    assert!(scratch.read("report.json").contains("f3"));
    assert_eq!(prod(&judge(&objects, ""))["freight"][2]["images"], image["images"]);
}
