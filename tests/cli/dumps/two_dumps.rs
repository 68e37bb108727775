//! `compare` on two dumps, and on two environments.

use serde_json::{Value, json};

use super::{config_map, dump, entry, example, names};
use crate::support::scene::{fields, lines};
use crate::support::{Scratch, has_programs};

#[test]
fn two_dumps_show_who_changed_what_and_not_what_controllers_made() {
    let scratch = example();
    let outcome = scratch.run("compare fresh.yaml live.yaml -o json");
    let differing: Vec<_> =
        outcome.exits(1).list("resources").into_iter().filter(|it| it["sync"] != "Synced").collect();
    assert_eq!(names(&differing), ["ConfigMap/cache", "ConfigMap/settings", "Secret/debug-token", "Deployment/web"]);
    let changes = &outcome.resource("Deployment/web")["changes"];
    assert_eq!(
        fields(changes),
        ["spec.template.spec.containers[name=web].env[name=DEBUG]", "spec.template.spec.containers[name=web].image"]
    );
    assert_eq!([&changes[1]["manager"], &changes[1]["cause"]], ["kubectl-set", "drift"]);
    scratch
        .run("compare fresh.yaml live.yaml")
        .prints("(kubectl-set, 20")
        .prints("made by: kubectl-create")
        .never_shows("ReplicaSet");
    scratch.run("compare fresh.yaml live.yaml --only rs").exits(1).prints("+ ReplicaSet");
}

fn service(uid: &str, address: &str, node_port: u16, managers: Value) -> Value {
    let spec = json!({"type": "NodePort", "clusterIP": address, "clusterIPs": [address], "ports": [{"port": 80, "nodePort": node_port, "protocol": "TCP"}]});
    json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "namespace": "shop", "uid": uid, "managedFields": managers}, "spec": spec})
}

fn two(old: &[Value], new: &[Value]) -> Scratch {
    Scratch::with(&[("old.json", &lines(old)), ("new.json", &lines(new))])
}

#[test]
fn an_allocation_is_no_difference_unless_someone_chose_it() {
    let compare = |uid, managers: Value| {
        two(&[service("1", "10.0.0.1", 30001, managers.clone())], &[service(uid, "10.0.0.2", 30002, managers)])
            .run("compare old.json new.json")
    };
    compare("2", Value::Null).exits(0);
    compare("1", Value::Null).exits(1).prints("30001 → 30002");
    let owned = json!({"f:spec": {"f:ports": {"k:{\"port\":80,\"protocol\":\"TCP\"}": {".": {}, "f:nodePort": {}}}}});
    compare("2", json!([entry("helm", "Update", 1, owned)])).exits(1).prints("30001 → 30002").never_shows("10.0.0");
}

#[test]
fn a_change_of_health_shows() {
    let claim = |phase| json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data", "namespace": "shop", "uid": "1"}, "status": {"phase": phase}});
    let scratch = two(&[claim("Bound")], &[claim("Lost")]);
    scratch
        .run("compare old.json new.json")
        .exits(0)
        .prints("health: Healthy → Degraded")
        .prints("1 with changed health");
    assert_eq!(
        scratch.run("compare old.json new.json -o json --fail-on degraded").exits(1).list("resources")[0]["healthBefore"],
        "Healthy"
    );
}

#[test]
fn two_namespaces_of_one_dump_are_compared() {
    let settings = |namespace, pool| config_map("settings", json!({"pool": pool}), json!({"namespace": namespace}));
    let only_in_prod = config_map("extra", json!({}), json!({"namespace": "prod"}));
    let scratch = dump(&[settings("prod", "50"), settings("staging", "5"), settings("other", "1"), only_in_prod]);
    for sides in ["live.json live.json", "live.json"] {
        scratch
            .run(&format!("compare {sides} --map-namespace staging=prod"))
            .exits(1)
            .prints("\"5\" → \"50\"")
            .prints("Different: 1 changed, 1 added\n");
    }
    scratch
        .run_with_stdin("compare - --map-namespace prod=staging", scratch.read("live.json"))
        .prints("Different: 1 changed, 1 removed\n");
    scratch
        .write("copy.json", scratch.read("live.json"))
        .run("compare live.json copy.json --map-namespace staging=prod")
        .exits(1)
        .prints("1 changed, 1 added, 1 the same");
    scratch.run("compare live.json --map-namespace no=such").exits(2).complains("has nothing");
}

fn environment(name: &str, pool: &str) -> [Value; 2] {
    let container =
        json!({"name": "web", "image": "web:1", "envFrom": [{"configMapRef": {"name": format!("settings-{name}")}}]});
    let metadata = json!({"name": format!("web-{name}"), "namespace": name, "labels": {"app": format!("web-{name}")}});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container]}});
    [config_map(&format!("settings-{name}"), json!({"pool": pool}), json!({"namespace": name})), pod]
}

#[test]
fn names_are_mapped_with_their_references_and_the_mapping_is_suggested() {
    let scratch = two(&environment("staging", "5"), &environment("prod", "50"));
    scratch
        .run("compare old.json new.json")
        .complains("try: --map-namespace staging=prod --map-name '*-staging=*-prod'");
    let mapped = scratch.run("compare old.json new.json --map-namespace staging=prod --map-name *-staging=*-prod");
    assert_eq!(mapped.exits(1).prints("Different: 1 changed, 1 the same").stderr, "");
    scratch.run("compare old.json new.json --map-name *-a=b").exits(2).complains("one *");
}

#[test]
fn a_reference_to_the_other_environment_is_a_difference() {
    let [settings, mut pod] = environment("prod", "5");
    pod["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"] = "settings-staging".into();
    let scratch = two(&environment("staging", "5"), &[settings, pod]);
    scratch
        .run("compare old.json new.json --map-namespace staging=prod --map-name *-staging=*-prod")
        .exits(1)
        .prints("settings-staging");
}

#[test]
fn one_chart_is_compared_under_two_sets_of_values() {
    if !has_programs(&["helm"]) {
        return;
    }
    let scratch = example();
    scratch.write("a.yaml", "maxMemory: 2gb").write("b.yaml", "maxMemory: 8gb");
    scratch.run("compare cache --old-values a.yaml --new-values b.yaml").exits(1).prints("2gb → 8gb");
    scratch.run("compare cache cache -f a.yaml --new-set maxMemory=3gb").exits(1).prints("2gb → 3gb");
    scratch.run("compare cache -f a.yaml").exits(2).complains("--new-values");
    scratch.run("compare manifests --new-values a.yaml").complains("values-unused");
}
