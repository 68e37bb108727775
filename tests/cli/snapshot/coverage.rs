//! Outside what a snapshot declares, a missing object is Unknown and not a create.

use super::{FLAGS, diff, snapshot_of};

const POLICY: &str = "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: new, namespace: shop}\n";
const OTHER_SERVICE: &str =
    "apiVersion: serving.knative.dev/v1\nkind: Service\nmetadata: {name: new, namespace: shop}\n";
const NAMESPACE: &str = "apiVersion: v1\nkind: Namespace\nmetadata: {name: new}\n";

#[test]
fn declared_coverage_tells_a_create_from_an_unknown() {
    for (flags, git, sync) in [
        ("--kinds cm,netpol", POLICY, "OutOfSync"),
        ("--kinds networkpolicies.v1.networking.k8s.io --namespaces *", POLICY, "OutOfSync"),
        ("--kinds networking.k8s.io/NetworkPolicy --namespaces shop", POLICY, "OutOfSync"),
        ("--kinds *", POLICY, "OutOfSync"),
        ("--kinds all,configmaps", POLICY, "Unknown"),
        ("--kinds netpol --namespaces other", POLICY, "Unknown"),
        ("--namespaces other", POLICY, "Unknown"),
        ("--kinds services", OTHER_SERVICE, "Unknown"),
        ("--kinds services.serving.knative.dev", OTHER_SERVICE, "OutOfSync"),
        ("--kinds ns --namespaces other", NAMESPACE, "OutOfSync"),
    ] {
        let outcome = diff(&snapshot_of(FLAGS, flags), git);
        assert_eq!(outcome.exits(1).list("resources")[0]["sync"], sync, "{flags}");
        assert!(outcome.warnings("kind-not-in-dump").is_empty(), "{flags}");
    }
}

#[test]
fn with_none_declared_a_missing_kind_is_warned_of_as_in_a_dump() {
    let outcome = diff(&snapshot_of(FLAGS, ""), POLICY);
    assert_eq!(outcome.resource("NetworkPolicy/new")["action"], "create");
    assert_eq!(outcome.warnings("kind-not-in-dump").len(), 1);
}
