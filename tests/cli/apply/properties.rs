//! What holds for any edit. Each object is created, edited by hand, and synced with another random manifest.

use fastrand::Rng;
use serde_json::{Value, json};

use super::story::*;

const OBJECTS: usize = 240;
const MODES: [&str; 2] = ["--apply client", "--apply server"];

#[test]
fn the_patch_turns_live_into_the_prediction() {
    for mode in MODES {
        let changed = random_syncs(mode).into_iter().filter(|(_, resource)| resource["action"] == "update");
        let mut checked = 0;
        for (_, mut resource) in changed {
            let patch: json_patch::Patch = serde_json::from_value(resource["patch"].take()).unwrap_or_default();
            json_patch::patch(&mut resource["live"], &patch).unwrap();
            assert_eq!(resource["live"], resource["predicted"], "{mode}");
            checked += 1;
        }
        assert!(checked > OBJECTS / 2);
    }
}

#[test]
fn a_second_sync_changes_nothing_unless_the_first_was_called_ineffective() {
    for mode in MODES {
        let is_clean =
            |(_, resource): &(Value, Value)| resource["rejected"].is_null() && is_empty(&resource["ineffective"]);
        let (git, first): (Vec<_>, Vec<_>) = random_syncs(mode).into_iter().filter(is_clean).unzip();
        assert!(git.len() > OBJECTS / 2);
        let live: Vec<_> = git.iter().zip(&first).map(|(git, first)| applied(&first["predicted"], git)).collect();
        for (git, second) in git.iter().zip(resources(&git, &live, mode)) {
            assert_eq!(second["sync"], "Synced", "{mode}\n{git}\n{}", second["changes"]);
        }
    }
}

#[test]
fn a_new_object_is_synced_and_has_nothing_to_remark_on() {
    for mode in MODES {
        let git = manifests(&mut Rng::with_seed(3));
        for resource in resources(&git, &created(&git, mode), mode) {
            assert_eq!(resource["sync"], "Synced", "{mode}\n{resource}");
            assert!(is_empty(&resource["unmanaged"]) && is_empty(&resource["ineffective"]), "{mode}\n{resource}");
        }
    }
}

fn is_empty(list: &Value) -> bool {
    list.as_array().is_none_or(Vec::is_empty)
}

/// Each manifest with its entry in the report.
fn random_syncs(mode: &str) -> Vec<(Value, Value)> {
    let mut rng = Rng::with_seed(7);
    let (first, by_hand, second) = (manifests(&mut rng), manifests(&mut rng), manifests(&mut rng));
    let edit = |(live, edit): (Value, Value)| if rng.bool() { with(&live, edit) } else { live };
    let live: Vec<_> = created(&first, mode).into_iter().zip(by_hand).map(edit).collect();
    second.iter().cloned().zip(resources(&second, &live, mode)).collect()
}

fn created(git: &[Value], mode: &str) -> Vec<Value> {
    git.iter().zip(resources(git, &[], mode)).map(|(git, resource)| applied(&resource["predicted"], git)).collect()
}

/// In the order of `git`, whose names are sorted.
fn resources(git: &[Value], live: &[Value], mode: &str) -> Vec<Value> {
    let mut resources = diff_all(git, live, mode).list("resources");
    resources.sort_by_key(|resource| resource["name"].to_string());
    assert_eq!(resources.len(), git.len());
    resources
}

fn manifests(rng: &mut Rng) -> Vec<Value> {
    let generators = [random_deployment, random_service, random_custom_resource];
    let manifest = |number: usize| {
        let metadata =
            json!({"name": format!("web-{number:03}"), "labels": some_fields(rng, json!({"a": "1", "b": "2"}))});
        with(&generators[number % generators.len()](rng), json!({"metadata": metadata}))
    };
    (0..OBJECTS).map(manifest).collect()
}

fn random_deployment(rng: &mut Rng) -> Value {
    let variables: Vec<_> =
        some_of(rng, &["A", "B", "C", "D"]).iter().map(|name| format!("{name}={}", rng.u8(..2))).collect();
    let fields = json!({
        "env": env(&variables.join(" ")),
        "args": some_of(rng, &["-a", "-b"]),
        "resources": {"limits": some_fields(rng, json!({"cpu": "1000m", "memory": "1024Mi"}))},
        "readinessProbe": {"tcpSocket": {"port": rng.u16(80..82)}},
    });
    let spec = json!({"replicas": rng.u8(..3), "minReadySeconds": rng.u8(..2)});
    with(&deployment(some_fields(rng, fields)), json!({"spec": some_fields(rng, spec)}))
}

fn random_service(rng: &mut Rng) -> Value {
    let ports = some_of(rng, &[81, 82, 83])
        .into_iter()
        .chain([80])
        .map(|port| json!({"name": format!("p{port}"), "port": port}));
    let ports: Value = ports.collect();
    let spec = json!({"type": rng.choice(["ClusterIP", "NodePort", "LoadBalancer"]), "sessionAffinity": "ClientIP"});
    service(with(&some_fields(rng, spec), json!({"ports": ports})))
}

fn random_custom_resource(rng: &mut Rng) -> Value {
    let spec =
        json!({"tags": some_of(rng, &["a", "b", "c"]), "nested": some_fields(rng, json!({"a": 1, "b": {"c": 2}}))});
    object("example.com/v1", "Gear", json!({"spec": some_fields(rng, spec)}))
}

/// Some of `pool`, in any order.
fn some_of<T: Copy>(rng: &mut Rng, pool: &[T]) -> Vec<T> {
    let mut chosen: Vec<_> = pool.iter().copied().filter(|_| rng.bool()).collect();
    rng.shuffle(&mut chosen);
    chosen
}

fn some_fields(rng: &mut Rng, mut fields: Value) -> Value {
    fields.as_object_mut().unwrap().retain(|_, _| rng.u8(..3) > 0);
    fields
}
