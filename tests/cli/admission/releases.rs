//! Clusters of other releases: `--kube-version`, and what a snapshot says of its server.

use serde_json::{Value, json};

use super::*;
use crate::support::{has_cluster, project_path};

const OLDER: &str = "1.31.4";

#[test]
fn the_version_asked_for_decides_what_is_served() {
    let spec = json!({"spec": {"cidrs": ["192.0.2.0/24"]}});
    let on = |api_version, release| {
        let range = [object(api_version, "ServiceCIDR", "more", spec.clone())];
        let line = format!("diff --git git.json --live live.json -o json --kube-version {release}");
        files(&range, &range).run(&line).resource("ServiceCIDR/more")
    };
    assert_admitted(&on("networking.k8s.io/v1beta1", "1.36"));
    assert_refused(&on("networking.k8s.io/v1beta1", "v1.37.0"), "rejected", "server", "since Kubernetes 1.37");
    assert_refused(&on("networking.k8s.io/v1", "1.32"), "rejected", "server", "only from Kubernetes 1.33");
    files(&[web()], &[web()])
        .run("diff --git git.json --live live.json --kube-version next")
        .exits(2)
        .complains("not a version");
}

fn with_snapshot(git: &[Value], answers: &[Value]) -> Outcome {
    let scratch = files(git, &[namespace(json!({}))]);
    scratch.write("server.json", lines(answers));
    scratch.run("snapshot live.json --server server.json --kinds cm,ns --out snapshot.yaml").exits(0);
    scratch.run("diff --git git.json --live snapshot.yaml -o json")
}

#[test]
fn a_newer_servers_schema_decides_and_without_it_an_unknown_field_only_warns() {
    let git = |field: &str| [core("ConfigMap", "a", json!({field: true}))];
    let version = json!({"gitVersion": "v1.36.1-eks-1"});
    let guessed = with_snapshot(&git("sealed"), std::slice::from_ref(&version));
    assert_admitted(&guessed.resource("ConfigMap/a"));
    assert_warns(&guessed, "field-may-be-newer", "sealed");

    let kind = json!({
        "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "ConfigMap"}],
        "properties": {"apiVersion": {}, "kind": {}, "metadata": {}, "sealed": {"type": "boolean"}},
    });
    let answers =
        [version, json!({"openapi": "3.0.0", "components": {"schemas": {"io.k8s.api.core.v1.ConfigMap": kind}}})];
    assert_admitted(&with_snapshot(&git("sealed"), &answers).resource("ConfigMap/a"));
    assert_refused(
        &with_snapshot(&git("seald"), &answers).resource("ConfigMap/a"),
        "rejected",
        "server",
        "\"sealed\"?",
    );
}

/// The script runs against a server of its own, and the verdicts are that server's.
#[test]
fn an_older_server_is_judged_by_its_own_snapshot() {
    if !has_cluster() {
        return;
    }
    let names = json!({"kind": "Monitor", "plural": "monitors"});
    let version =
        json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}});
    let spec = json!({"spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]}});
    let crd = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "monitors.example.com", spec);
    // A Pod has had resources of its own since 1.32.
    let newer = deployment("newer", 1, json!({}), json!({"resources": {"limits": {"cpu": "1"}}}));
    let git = [web(), newer.clone(), object("example.com/v1", "Monitor", "shop/first", json!({}))];
    let scratch = files(&git, &[namespace(json!({})), crd]);
    scratch
        .write("newer.json", newer.to_string())
        .write("take.sh", &scratch.run("snapshot --print-script").exits(0).stdout);
    let story = "kubectl apply -f live.json && kubectl wait --for condition=Established crd --all \
        && sh take.sh --out snapshot.yaml && ! kubectl create --dry-run=server -f newer.json";
    let mut server = scratch.program_with_binary_on_path(project_path(".ci/with-apiserver").to_str().unwrap());
    server.args(["sh", "-c", story]).env("DRIFTCHECK_TEST_KUBERNETES", OLDER);
    Outcome::from(server.output().unwrap()).exits(0).complains("unknown field \"spec.template.spec.resources\"");

    let outcome = scratch.run("diff --git git.json --live snapshot.yaml -o json");
    assert_eq!(outcome.resource("Deployment/newer")["rejected"]["reason"], "unknown-field");
    assert_admitted(&outcome.resource("Deployment/web"));
    assert_eq!(outcome.resource("Monitor/first")["action"], "create");
    assert_admitted(&scratch.run("diff --git git.json --live live.json -o json").resource("Deployment/newer"));
}
