//! The Pods of a workload, and other objects that a write depends on.

use serde_json::{Value, json};

use super::*;

fn baseline() -> Value {
    namespace(json!({"pod-security.kubernetes.io/enforce": "baseline"}))
}

fn on_host(replicas: u32) -> Value {
    deployment("web", replicas, json!({}), json!({"hostNetwork": true}))
}

#[test]
fn refused_pods_fail_the_gate_and_show_in_every_format() {
    let scratch = files(&[on_host(1)], &[baseline()]);
    let run = |flags| scratch.run(&format!("{flags} --git git.json --live live.json"));
    let resource = run("diff -o json --fail-on rejected").exits(1).resource("Deployment/web");
    assert_refused(&resource, "podsRejected", "pod-security", "\"baseline:latest\": host namespaces (hostNetwork)");
    assert_eq!(resource["podsRejected"]["field"], "spec.template.spec.hostNetwork");
    for flags in ["diff", "diff -o markdown", "diff -o github", "diff -o junit", "status", "plan"] {
        run(flags).exits(1).prints("host namespaces");
    }
}

#[test]
fn only_a_sync_that_makes_new_pods_has_them_refused() {
    let over = |git: Value| diff(&[git], &[baseline(), on_host(2)]).resource("Deployment/web");
    assert_admitted(&over(with(on_host(2), json!({"metadata": {"labels": {"a": "b"}}}))));
    assert_admitted(&over(on_host(1)));
    assert_refused(&over(on_host(3)), "podsRejected", "pod-security", "hostNetwork");
}

#[test]
fn a_namespace_that_the_sync_relaxes_admits_them() {
    let relaxed = namespace(json!({"pod-security.kubernetes.io/enforce": "privileged"}));
    assert_admitted(&sync(&[relaxed, on_host(1)], &[baseline()]).resource("Deployment/web"));
}

#[test]
fn an_account_is_missing_only_where_the_dump_lists_them_and_git_has_none() {
    let (user, account) = (deployment("web", 1, json!({}), json!({"serviceAccountName": "runner"})), |name| {
        core("ServiceAccount", name, json!({}))
    });
    let git = [user, in_wave(5, account("runner"))];
    let pods = |git: &[Value], live: &[Value]| sync(git, live).resource("Deployment/web");
    assert_admitted(&pods(&git[..1], &[account("other")]));
    assert_admitted(&pods(&git, &[account("default")]));
    assert_refused(
        &pods(&git[..1], &[account("default")]),
        "podsRejected",
        "missing-object",
        "runner, which does not exist",
    );
    assert_refused(
        &pods(&git[..1], &[tracked(account("runner"))]),
        "podsRejected",
        "missing-object",
        "which is pruned",
    );
}

#[test]
fn a_namespace_that_goes_takes_nothing_new() {
    let going = with(namespace(json!({})), json!({"metadata": {"deletionTimestamp": "2026-01-02T03:04:05Z"}}));
    let grown = diff(&[on_host(2)], &[going, on_host(1)]);
    assert_refused(&grown.resource("Deployment/web"), "podsRejected", "missing-object", "is being deleted");
    let pruned = sync(&[web()], &[tracked(namespace(json!({})))]);
    assert_refused(&pruned.resource("Deployment/web"), "rejected", "missing-object", "is pruned first");
}

#[test]
fn the_hosts_network_has_no_sysctls_of_the_pods() {
    let pod = json!({"hostNetwork": true, "securityContext": {"sysctls": [{"name": "net.ipv4.tcp_syncookies", "value": "1"}]}});
    let outcome = diff(&[deployment("web", 1, json!({}), pod)], &[baseline()]);
    assert_refused(&outcome.resource("Deployment/web"), "rejected", "server", "when hostNetwork is true");
}

#[test]
fn a_default_limit_can_be_below_a_request() {
    let range =
        core("LimitRange", "team", json!({"spec": {"limits": [{"type": "Container", "default": {"cpu": "200m"}}]}}));
    let outcome =
        diff(&[deployment("web", 1, json!({"resources": {"requests": {"cpu": "0.5"}}}), json!({}))], &[range]);
    assert_refused(
        &outcome.resource("Deployment/web"),
        "podsRejected",
        "limit-range",
        "500m of cpu, above its limit of 200m",
    );
}

#[test]
fn a_node_port_is_taken_until_its_service_is_pruned() {
    let service =
        |name| core("Service", name, json!({"spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": 30080}]}}));
    assert_refused(
        &sync(&[service("new")], &[service("old")]).resource("Service/new"),
        "rejected",
        "server",
        "Service shop/old",
    );
    assert_admitted(&sync(&[service("new")], &[tracked(service("old"))]).resource("Service/new"));
}

#[test]
fn a_claim_grows_only_if_its_class_allows_that() {
    let claim = |size| {
        let spec = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": "disk", "resources": {"requests": {"storage": size}}});
        core("PersistentVolumeClaim", "data", json!({"spec": spec, "status": {"phase": "Bound"}}))
    };
    let grown = |grows| {
        let class = object(
            "storage.k8s.io/v1",
            "StorageClass",
            "disk",
            json!({"provisioner": "a", "allowVolumeExpansion": grows}),
        );
        diff(&[claim("2Gi")], &[claim("1Gi"), class]).resource("PersistentVolumeClaim/data")
    };
    assert_admitted(&grown(true));
    assert_refused(&grown(false), "rejected", "server", "allowVolumeExpansion");
}
