//! `adopt --output-dir`, and `normalize --minimal` on what controllers own.

use std::fs;

use serde_json::{Value, json};

use super::{dump, example};
use crate::support::{Outcome, Scratch, has_cluster, project_path};

fn written(scratch: &Scratch) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(scratch.path("out")).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn it_writes_what_people_made_and_lists_the_rest() {
    let scratch = example();
    let outcome = scratch.run("adopt --live live.yaml --output-dir out");
    let expected =
        ["configmap-cache", "configmap-settings", "deployment-web", "kustomization", "namespace-shop", "service-web"];
    assert_eq!(written(&scratch), expected.map(|name| format!("{name}.yaml")));
    for left_out in [
        "Pod shop/web-",
        "ConfigMap shop/kube-root-ca.crt",
        "Secret shop/sh.helm.release.v1.cache.v1",
        "Secret shop/debug-token",
    ] {
        outcome.exits(0).prints(left_out);
    }
    assert!(scratch.read("out/kustomization.yaml").contains("- deployment-web.yaml\n"));
    assert!(
        !scratch.read("out/service-web.yaml").contains("clusterIP")
            && !scratch.read("out/configmap-cache.yaml").contains("meta.helm.sh")
    );
}

#[test]
fn secret_values_are_written_only_when_asked_for_and_known() {
    let scratch = example();
    scratch.run("adopt --live live.yaml --output-dir out --show-secrets --only secrets").exits(0);
    assert_eq!(written(&scratch), ["kustomization.yaml", "namespace-shop.yaml", "secret-debug-token.yaml"]);
    assert!(scratch.read("out/secret-debug-token.yaml").contains("bm90LWEtcmVhbC10b2tlbg=="));
    scratch.run("snapshot live.yaml --out snapshot.yaml").exits(0);
    scratch
        .run("adopt --live snapshot.yaml --output-dir other --show-secrets")
        .exits(0)
        .prints("the snapshot does not hold");
}

#[test]
fn no_file_is_replaced() {
    let scratch = example();
    scratch
        .write("out/service-web.yaml", "mine")
        .run("adopt --live live.yaml --output-dir out")
        .exits(2)
        .complains("service-web.yaml");
    assert_eq!((written(&scratch).len(), scratch.read("out/service-web.yaml").as_str()), (1, "mine"));
}

#[test]
fn odd_names_get_files_of_their_own_inside_the_folder() {
    let role =
        |name| json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": name}});
    let scratch = dump(&[role("a:b"), role("A:b"), role("../../x")]);
    scratch.run("adopt --live live.json --output-dir out").exits(0);
    assert_eq!(
        written(&scratch),
        ["clusterrole-.._.._x.yaml", "clusterrole-a_b-2.yaml", "clusterrole-a_b.yaml", "kustomization.yaml"]
    );
}

#[test]
fn minimal_leaves_out_what_is_owned_and_warns_of_what_may_have_been_chosen() {
    let outcome = example().run("normalize --minimal live.yaml");
    assert!(
        outcome.stdout.contains("kind: Deployment")
            && !outcome.stdout.contains("kind: Pod")
            && !outcome.stdout.contains("kind: ReplicaSet")
    );
    outcome.complains("owned-left-out").never_shows("choice-dropped");
    let service = json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "uid": "1"}, "spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": 30080}]}});
    dump(&[service])
        .run("normalize --minimal live.json")
        .exits(0)
        .complains("spec.ports[port=80].nodePort of Service web");
}

/// Each half runs beside a server of its own, with the controllers that make Pods, claims and endpoints.
#[test]
fn a_fresh_server_gets_the_same_objects_and_no_stray_pod() {
    if !has_cluster() {
        return;
    }
    let scratch = example();
    scratch.copy("testdata/adopt", ".");
    let on_new_server = |script: &str| {
        const CONTROLLERS: &str =
            "deployment,replicaset,statefulset,job,endpoint,endpointslice,serviceaccount,root-ca-cert-publisher";
        let mut server = scratch.program(project_path(".ci/with-apiserver").to_str().unwrap());
        Outcome::from(server.args(["--controllers", CONTROLLERS, "bash", "namespace.sh", script]).output().unwrap())
            .exits(0);
    };
    on_new_server("fill");
    scratch
        .run("adopt --live fill.json --output-dir out --show-secrets")
        .exits(0)
        .prints("the replicas of Deployment shop/scaled");
    on_new_server("restore");

    let items = |file| serde_json::from_str::<Value>(&scratch.read(file)).unwrap()["items"].as_array().unwrap().clone();
    let pods = |file| {
        let pods = items(file).into_iter().filter(|item| item["kind"] == "Pod");
        let mut owners: Vec<_> = pods
            .map(|pod| pod["metadata"]["ownerReferences"][0]["name"].as_str().unwrap_or("none").to_owned())
            .collect();
        owners.sort();
        owners.dedup_by(|a, b| a == b && a.starts_with("scaled"));
        owners
    };
    assert_eq!(pods("restore.json"), pods("fill.json"));
    assert_eq!(
        pods("restore.json").iter().filter(|owner| *owner == "none").count(),
        1,
        "only the Pod that was made by hand"
    );
    let same = scratch.run("compare fill.json restore.json -o json");
    assert!(same.exits(0).list("resources").len() >= 16, "{same:?}");
    let chosen = |file| {
        items(file).into_iter().find(|item| item["metadata"]["name"] == "fixed").unwrap()["spec"]["ports"][0]["nodePort"].clone()
    };
    assert_eq!(chosen("restore.json"), 30080);
}
