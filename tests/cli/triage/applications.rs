//! What an Application's own status says, and the Stages above it.

use serde_json::Value;

use super::{names, on_dump};

const WELL: &str = "health: {status: Healthy}, sync: {status: Synced}";
const LOST_CLAIM: &str = "{apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Lost}, metadata: {name: data,
    namespace: shop, annotations: {argocd.argoproj.io/tracking-id: 'web:/PersistentVolumeClaim:shop/data'}}}";

fn application(name: &str, status: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Application, status: {{{status}}},
          metadata: {{name: {name}, namespace: argocd, annotations: {{kargo.akuity.io/authorized-stage: 'shop:prod'}}}},
          spec: {{destination: {{name: in-cluster, namespace: shop}}}}}}"
    )
}

fn failed_sync(message: &str, result: &str) -> String {
    format!("operationState: {{phase: Failed, message: '{message}', syncResult: {{resources: [{result}]}}}}")
}

fn stage(status: &str) -> String {
    format!(
        "{{apiVersion: kargo.akuity.io/v1alpha1, kind: Stage, metadata: {{name: prod, namespace: shop}}, status: {status},
          spec: {{promotionTemplate: {{spec: {{steps: [{{uses: git-push}}, {{uses: argocd-update}}]}}}}}}}}"
    )
}

fn problems(command: &str, objects: &[&str]) -> Vec<Value> {
    on_dump(&format!("{command} -o json"), objects).list("problems")
}

#[test]
fn applications_alone_are_taken_at_their_word() {
    let degraded = application("web", "health: {status: Degraded}, sync: {status: Synced}");
    let behind = "health: {status: Healthy}, sync: {status: OutOfSync}, resources: [{kind: Service, name: s, status: OutOfSync}]";
    let objects = [application("api", behind), application("fine", WELL), degraded];
    let objects = objects.each_ref().map(String::as_str);
    let outcome = on_dump("status -o json", &objects);
    assert_eq!(
        (&outcome.exits(1).json()["health"], &outcome.json()["sync"]),
        (&"Degraded".into(), &"OutOfSync".into())
    );
    assert_eq!(
        outcome.list("problems").iter().map(|it| it["state"].clone()).collect::<Vec<_>>(),
        ["Degraded", "OutOfSync"]
    );
    on_dump("status", &objects).prints("the dump has none of its resources; add: kubectl get").prints("Service s");
    on_dump("status --fail-on degraded", &objects).exits(1).prints("degraded (Application argocd/web)");
    on_dump("status", &objects[1..2]).exits(0);
}

#[test]
fn the_recorded_health_of_a_resource_serves_where_the_dump_lacks_it() {
    let status = "health: {status: Degraded}, resources: [{kind: Rollout, name: r, health: {status: Degraded, message: aborted}}]";
    let found = problems("explain", &[&application("web", status)]);
    assert_eq!(
        (names(&found[0]["chain"]), &found[0]["message"]),
        (vec!["Application/web".into(), "Rollout/r".into()], &"aborted".into())
    );
}

#[test]
fn one_repository_that_is_down_is_one_problem() {
    let status =
        "conditions: [{type: ComparisonError, message: no route to git}, {type: OrphanedResourceWarning, message: w}]";
    let found = problems("status", &[&application("a", status), &application("b", status)]);
    assert_eq!((found.len(), names(&found[0]["others"])), (1, vec!["Application/b".to_owned()]));
}

#[test]
fn a_failure_that_git_has_taken_back_is_over_and_a_failed_hook_is_not() {
    let exit =
        |result| on_dump("status", &[&application("web", &format!("{WELL}, {}", failed_sync("failed", result)))]).code;
    assert_eq!(exit("{kind: Service, name: s, status: SyncFailed, message: invalid}"), Some(0));
    assert_eq!(exit("{kind: Job, name: smoke, hookType: PostSync, hookPhase: Failed, message: backoff}"), Some(1));
}

#[test]
fn the_comment_has_no_check_mark_over_a_failed_hook() {
    let sync =
        failed_sync("failed", "{kind: Job, name: smoke, hookType: PostSync, hookPhase: Failed, message: backoff}");
    on_dump("status -o markdown", &[&application("web", &format!("{WELL}, {sync}"))])
        .prints("### ❌")
        .prints("Worst problem: Failed")
        .prints("- 💔 Failed: Job smoke: backoff");
}

#[test]
fn the_quote_of_a_secret_is_left_out_and_the_reason_stays() {
    let patch = r#"error when applying patch: {"data":{"key":"aHVudGVyMg=="}}: field is immutable"#;
    let result = format!("{{kind: Secret, name: db, status: SyncFailed, message: '{patch}'}}");
    let status = format!("{}, conditions: [{{type: SyncError, message: '{patch}'}}]", failed_sync(patch, &result));
    for format in ["text", "json", "markdown", "github", "junit"] {
        let outcome = on_dump(&format!("status -o {format}"), &[&application("web", &status)]);
        outcome.exits(1).prints("field is immutable").never_shows("aHVudGVyMg");
    }
}

#[test]
fn applications_that_list_each_other_end() {
    let lists = |other| {
        format!(
            "health: {{status: Degraded}}, resources: [{{group: argoproj.io, kind: Application, namespace: argocd, name: {other}}}]"
        )
    };
    let found = problems("status", &[&application("a", &lists("b")), &application("b", &lists("a"))]);
    assert_eq!(names(&found[0]["chain"]), ["Application/a", "Application/b"]);
}

#[test]
fn a_stage_leads_through_its_application_to_the_cause() {
    let checked = stage(
        "{lastPromotion: {name: p1, status: {phase: Succeeded, healthChecks: [{uses: argocd-update, config: {apps: [{name: web}]}}]}}}",
    );
    let promoting =
        |step| stage(&format!("{{currentPromotion: {{name: p2, status: {{phase: Running, currentStep: {step}}}}}}}"));
    let degraded = application("web", "health: {status: Degraded}");
    for command in ["stage", "status", "explain", "explain Stage/prod"] {
        for stage in [&checked, &promoting(1)] {
            let found = problems(command, &[stage, &degraded, LOST_CLAIM]);
            assert_eq!(found.len(), 1, "{command}: {found:#?}");
            assert_eq!(names(&found[0]["chain"]), ["Stage/prod", "Application/web", "PersistentVolumeClaim/data"]);
        }
    }
    on_dump("stage", &[&checked, &degraded, LOST_CLAIM]).exits(1).prints("the claim has lost its volume");
    let failed = stage("{lastPromotion: {name: p1, status: {phase: Errored, message: push denied}}}");
    on_dump("status", &[&failed]).exits(1).prints("Failed: Stage shop/prod");
    on_dump("explain --fail-on degraded", &[&failed]).exits(1).prints("push denied");
    // A Promotion that is still pushing to Git does not wait for the Application.
    assert_eq!(names(&problems("stage", &[&promoting(0), &degraded, LOST_CLAIM])[0]["chain"]), ["Stage/prod"]);
}
