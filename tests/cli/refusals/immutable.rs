//! Fields that an update may not change, and those beside them that it may.

use super::edit::{Edit, diff, rejection, update};
use super::manifests::*;

pub const EDITS: &[Edit] = &[
    update(DEPLOYMENT, "matchLabels: {app: web}", "matchLabels: {app: web, tier: front}")
        .immutable("spec.selector.matchLabels.tier cannot be changed; delete and recreate"),
    update(DEPLOYMENT, "tier: front", "tier: back"),
    update(STATEFUL_SET, "1Gi", "2Gi").immutable("volumeClaimTemplates[0].spec.resources.requests.storage"),
    update(STATEFUL_SET, "serviceName: db", "serviceName: other").immutable("--cascade=orphan"),
    update(STATEFUL_SET, "1Gi", "'1073741824'"),
    update(JOB, "migrate:1", "migrate:2").immutable("Force=true"),
    update(JOB, "pool: batch", "pool: spot").immutable("nodeSelector.pool"),
    update(JOB, "backoffLimit: 2", "backoffLimit: 3"),
    update(POD, "[sleep]", "[wait]").immutable("spec.containers[name=shell].args[0]"),
    update(POD, "shell:1", "shell:2"),
    update(SERVICE, "10.96.0.77", "None").immutable("spec.clusterIP"),
    update(SERVICE, "type: ClusterIP", "type: NodePort"),
    update(CONFIG_MAP, "blue", "green").immutable("data.colour cannot be changed once immutable is true"),
    update(CONFIG_MAP, "immutable: true", "immutable: false").immutable("immutable cannot be changed"),
    update(CONFIG_MAP, "team: shop", "team: search"),
    update(SECRET, "Opaque", "example.com/login").immutable("type cannot be changed"),
    update(CLAIM, "fast", "slow").immutable("which may delete its data"),
    update(VOLUME, "/archive", "/other").immutable("spec.nfs.path"),
    update(VOLUME, "10Gi", "20Gi"),
    update(STORAGE_CLASS, "ssd", "hdd").immutable("parameters.type"),
    update(STORAGE_CLASS, "false", "true"),
    update(BINDING, "view", "edit").immutable("roleRef.name"),
    update(BINDING, "name: web", "name: api"),
];

#[test]
fn each_kind_guards_its_own_fields() {
    EDITS.iter().for_each(Edit::check);
}

#[test]
fn an_invalid_value_is_named_first_since_recreating_would_not_fix_it() {
    update(JOB, "image: 'migrate:1'", "image: 'migrate:2', imagePullPolicy: Often").invalid("Often").check();
}

#[test]
fn a_claim_grows_only_once_it_is_bound_and_never_shrinks() {
    let resized = |size: &str, status: &str| {
        rejection(&diff(&CLAIM.replace("10Gi", size), Some(&format!("{CLAIM}status: {status}")), ""))["message"]
            .to_string()
    };
    let bound = "{phase: Bound, capacity: {storage: 10Gi}}";
    assert_eq!(resized("20Gi", bound), "null");
    assert!(resized("5Gi", bound).contains("cannot shrink"));
    assert!(resized("20Gi", "{phase: Pending}").contains("until the claim is bound"));
}

#[test]
fn a_suspended_job_can_be_moved_until_it_has_run() {
    let live = JOB.replace("suspend: false", "suspend: true");
    let git = live.replace("pool: batch", "pool: spot");
    assert!(rejection(&diff(&git, Some(&live), "")).is_null());
    let started = format!("{live}status: {{startTime: '2026-01-02T03:04:05Z'}}");
    assert_eq!(rejection(&diff(&git, Some(&started), ""))["reason"], "immutable");
}
