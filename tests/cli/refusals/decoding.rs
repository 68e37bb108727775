//! What is refused before any merge: unknown fields, wrong types and unserved versions.

use super::edit::{Edit, create, diff, rejection, update};
use super::manifests::*;

pub const UNKNOWN_FIELDS: &[Edit] = &[
    update(DEPLOYMENT, "replicas:", "replica:")
        .unknown(r#"spec.replica is not a known field; did you mean "replicas"?"#),
    create(DEPLOYMENT, "image:", "Image:").unknown(r#"containers[name=app].Image is not a known field; did you mean"#),
    create(DEPLOYMENT, "replicas: 2", "restartPolicy: Always").unknown("spec.restartPolicy is not a known field"),
    create(DEPLOYMENT, "imagePullPolicy: Always", "nodeSelector: {}").unknown("put it one level up"),
    create(DEPLOYMENT, "imagePullPolicy: Always", "runAsUser: 1").unknown(r#"put it under "securityContext""#),
    update(DEPLOYMENT, "replicas: 2", "replica: null"),
    update(DEPLOYMENT, "replicas: 2", "replica: null").server_side().unknown("spec.replica"),
];

pub const TYPES: &[Edit] = &[
    create(DEPLOYMENT, "'8080'", "8080").invalid("value is a number, but must be a string; put it in quotes"),
    update(CONFIG_MAP, "blue", "no").invalid("data.colour is a boolean, but must be a string"),
    create(DEPLOYMENT, "replicas: 2", "replicas: '2'").invalid("is a string, but must be a whole number"),
    create(DEPLOYMENT, "replicas: 2", "replicas: 2.5").invalid("is a fraction"),
    create(DEPLOYMENT, "replicas: 2", "replicas: 3000000000").invalid("does not fit in 32 bits"),
    create(DEPLOYMENT, "[{name: PORT, value: '8080'}]", "{PORT: '8080'}").invalid("is a map, but must be a list"),
    create(DEPLOYMENT, "1Gi", "1GB").invalid("limits.memory is not a quantity"),
    create(DEPLOYMENT, "1Gi", "1073741824"),
    create(DEPLOYMENT, "'8080'}", "'8080'}, {name: PORT, value: '80'}"),
    create(DEPLOYMENT, "'8080'}", "'8080'}, {name: PORT, value: '80'}").server_side().invalid("has the same name"),
];

#[test]
fn unknown_fields_come_with_a_suggestion() {
    UNKNOWN_FIELDS.iter().for_each(Edit::check);
}

#[test]
fn wrong_types() {
    TYPES.iter().for_each(Edit::check);
}

#[test]
fn validate_false_drops_unknown_fields_only_under_client_side_apply() {
    let git = CONFIG_MAP
        .replace("labels: {team: shop}", "annotations: {argocd.argoproj.io/sync-options: Validate=false}")
        .replace("immutable", "sealed");
    assert!(rejection(&diff(&git, None, "--apply client")).is_null());
    assert_eq!(rejection(&diff(&git, None, "--apply server"))["reason"], "unknown-field");
}

#[test]
fn a_field_that_the_cluster_has_stored_is_not_unknown() {
    let newer = DEPLOYMENT.replace("replicas: 2", "fieldOfLaterRelease: 2");
    assert!(rejection(&diff(&newer.replace("web:1", "web:2"), Some(&newer), "")).is_null());
}

#[test]
fn a_retired_version_names_its_successor_unless_the_dump_shows_it_in_use() {
    let old = CRON_JOB.replace("batch/v1", "batch/v1beta1");
    for live in [None, Some(CRON_JOB)] {
        diff(&old, live, "").exits(1).prints("has not served CronJob since Kubernetes 1.25; use batch/v1");
    }
    assert!(rejection(&diff(&old.replace("report:1", "report:2"), Some(&old), "")).is_null());
}

#[test]
fn a_version_that_never_existed_is_refused() {
    let git = DEPLOYMENT.replace("apps/v1", "apps/v2");
    diff(&git, Some(DEPLOYMENT), "").exits(1).prints("is not served for Deployment; use apps/v1");
}

#[test]
fn a_large_manifest_needs_server_side_apply() {
    let git = CONFIG_MAP.replace("blue", &"x".repeat(300_000));
    diff(&git, None, "--apply client").prints("ServerSideApply=true");
    assert!(rejection(&diff(&git, None, "--apply server")).is_null());
}

#[test]
fn no_refusal_quotes_a_secret() {
    for (from, to, value) in [
        ("aHVudGVyMg==", "hunter2!", "hunter2"),
        ("data: {password: aHVudGVyMg==}", "stringData: {pin: 918273}", "918273"),
        ("data: {password: aHVudGVyMg==}", "password: hunter2", "hunter2"),
        ("data: {password: aHVudGVyMg==}", "stringData: hunter2", "hunter2"),
        ("Opaque", "kubernetes.io/dockercfg\nstringData: {.dockercfg: hunter2}", "hunter2"),
    ] {
        let outcome = diff(&SECRET.replace(from, to), None, "");
        assert!(rejection(&outcome).is_object(), "{to}");
        outcome.never_shows(value);
    }
}
