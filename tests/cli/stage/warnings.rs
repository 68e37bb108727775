//! What Kargo passes over.

use serde_json::{Value, json};

use super::fixture::{application, checks, judge, patched, prod, stage};

#[test]
fn a_healthy_stage_has_no_warning() {
    assert_eq!(judge(&[stage(json!({})), application(json!({}))], "").exits(0).list("warnings"), [] as [Value; 0]);
}

#[test]
fn a_failed_sync_is_named_under_a_healthy_stage_only() {
    let failed = application(json!({"status": {"operationState": {"phase": "Failed", "message": "hook failed"}}}));
    let objects = [stage(json!({})), failed];
    assert_eq!(
        judge(&objects, "").exits(0).warnings("stage-over-failed-sync"),
        ["Stage shop/prod is Healthy, though the last sync of Application argocd/web ended as Failed: hook failed"]
    );
    assert!(judge(&objects, "--kargo-version 1.9").exits(1).warnings("stage-over-failed-sync").is_empty());
}

#[test]
fn two_revisions_of_one_source_conflict_within_a_stage_and_between_stages() {
    let wanting = |revisions: &[Value]| {
        stage(checks(revisions.iter().map(|wanted| json!({"name": "web", "desiredRevisions": wanted})).collect()))
    };
    let conflicts = |stages: &[Value]| judge(stages, "").warnings("conflicting-revisions");
    assert!(conflicts(&[wanting(&[json!(["abc"]), json!(["def"])])])[0].contains("abc (Stage shop/prod) and def"));
    assert!(conflicts(&[wanting(&[json!(["abc", ""]), json!(["", "def"]), json!(["abc", "def"])])]).is_empty());
    let other = patched(wanting(&[json!(["def"])]), &json!({"metadata": {"name": "test"}}));
    assert!(conflicts(&[wanting(&[json!(["abc"])]), other])[0].contains("def (Stage shop/test)"));
}

#[test]
fn an_application_that_does_not_authorize_the_stage_is_named_and_leaves_it_healthy() {
    for (authorized, count) in [(Value::Null, 1), (json!("shop:production"), 1), (json!("shop:test, shop:prod"), 0)] {
        let annotated =
            application(json!({"metadata": {"annotations": {"kargo.akuity.io/authorized-stage": authorized}}}));
        assert_eq!(judge(&[stage(json!({})), annotated], "").exits(0).warnings("stage-not-authorized").len(), count);
    }
}

#[test]
fn a_list_authorizes_only_from_1_11_and_a_glob_voids_it() {
    for (authorized, release, why) in [
        ("shop:test,shop:prod", "1.10", "only from 1.11"),
        ("shop:prod,shop:*", "1.11", "a glob"),
        ("shop:prod,test", "1.11", "not PROJECT:STAGE"),
    ] {
        let annotated =
            application(json!({"metadata": {"annotations": {"kargo.akuity.io/authorized-stage": authorized}}}));
        let outcome = judge(&[stage(json!({})), annotated], &format!("--kargo-version {release}"));
        assert!(outcome.warnings("stage-not-authorized")[0].contains(why));
    }
}

#[test]
fn the_order_of_two_applications_with_one_name_decides_nothing() {
    let degraded = |authorized| {
        let annotations = json!({"kargo.akuity.io/authorized-stage": authorized});
        application(json!({"metadata": {"annotations": annotations}, "status": {"health": {"status": "Degraded"}}}))
    };
    for (other, health) in [(degraded("shop:test"), "Healthy"), (degraded("shop:prod"), "Unknown")] {
        let (stage, own) = (stage(json!({})), application(json!({})));
        assert_eq!(prod(&judge(&[stage.clone(), own.clone(), other.clone()], ""))["health"], health);
        assert_eq!(prod(&judge(&[stage, other, own], ""))["health"], health);
    }
}
