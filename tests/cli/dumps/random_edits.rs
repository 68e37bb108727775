//! Seeded random hand edits on a real server: the dump alone finds what Git finds, and `adopt` ends each drift.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Scratch, has_cluster, has_programs};

const OBJECTS: &str = include_str!("../../../testdata/adopt/edited.yaml");
const POD: &str = "/spec/template/spec";
const WEB: &str = "/spec/template/spec/containers/0";

/// A JSON patch operation for the object at `kind` in [`OBJECTS`].
fn random_edit(kind: usize, random: &mut Rng) -> Value {
    let (number, word) =
        (random.u32(3..60), random.choice(["on", "x: y", "0644", "plain", "a, b", "# no", "é", "two\nlines"]).unwrap());
    let set = |path: String, value: Value| json!({"op": "add", "path": path, "value": value});
    let remove = |path: String| json!({"op": "remove", "path": path});
    let mut edits = vec![set("/metadata/annotations/note".into(), word.into())];
    edits.extend(match kind {
        0 => vec![
            set("/spec/replicas".into(), number.into()),
            set("/spec/minReadySeconds".into(), number.into()),
            set("/spec/strategy/rollingUpdate/maxSurge".into(), number.into()),
            set("/spec/strategy".into(), json!({"type": "Recreate"})),
            set("/metadata/labels/tier".into(), format!("t{number}").into()),
            set("/metadata/annotations/example.com~1owner".into(), word.into()),
            set("/spec/template/metadata/labels/canary".into(), "true".into()),
            set(format!("{POD}/nodeSelector"), json!({"pool": format!("p{number}")})),
            set(format!("{POD}/tolerations/-"), json!({"key": "gpu", "operator": "Exists"})),
            set(format!("{POD}/containers/{}", random.usize(..3)), json!({"name": "debug", "image": "tool:1"})),
            set(format!("{POD}/containers/1/image"), "proxy:latest".into()),
            set(format!("{WEB}/image"), format!("web:{number}").into()),
            set(format!("{WEB}/args/{}", random.usize(..3)), word.into()),
            set(format!("{WEB}/env/{}", random.usize(..3)), json!({"name": "DEBUG", "value": word})),
            set(format!("{WEB}/env/{}/value", random.usize(..2)), word.into()),
            json!({"op": "replace", "path": format!("{WEB}/env/1"), "value": {"name": "MODE", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}}),
            set(format!("{WEB}/ports/-"), json!({"containerPort": 9000 + number})),
            set(format!("{WEB}/resources/limits/memory"), format!("{number}Gi").into()),
            set(format!("{WEB}/resources/requests"), json!({"cpu": format!("{number}m")})),
            set(format!("{WEB}/readinessProbe/periodSeconds"), (number + 10).into()),
            set(format!("{WEB}/livenessProbe"), json!({"tcpSocket": {"port": 3000}})),
            remove("/metadata/labels/tier".into()),
            remove(format!("{POD}/tolerations")),
            remove(format!("{POD}/containers/1")),
            remove(format!("{WEB}/args/1")),
            remove(format!("{WEB}/env/{}", random.usize(..2))),
            remove(format!("{WEB}/resources/limits")),
            remove(format!("{WEB}/readinessProbe")),
            json!({"op": "move", "from": format!("{WEB}/env/1"), "path": format!("{WEB}/env/0")}),
        ],
        1 => vec![
            set("/data/pool".into(), (number + 20).to_string().into()),
            set("/data/new".into(), word.into()),
            set("/data/proxy.conf".into(), format!("timeout {number}m;\nretries 2;\n").into()),
            set("/metadata/labels".into(), json!({"team": "shop"})),
            remove("/data/level".into()),
        ],
        _ => vec![
            set("/spec/ports/0/targetPort".into(), (8000 + number).into()),
            json!({"op": "replace", "path": "/spec/ports/1/port", "value": 8000 + number}),
            set("/spec/ports/-".into(), json!({"name": "metrics", "port": 9090})),
            set("/spec/selector/canary".into(), "true".into()),
            set("/spec/sessionAffinity".into(), "ClientIP".into()),
            set("/spec/type".into(), "NodePort".into()),
            remove("/spec/ports/1".into()),
        ],
    });
    random.choice(edits).unwrap()
}

/// The names of the objects in which a report finds a hand edit.
fn edited(scratch: &Scratch, desired: &str) -> BTreeSet<String> {
    let resources = scratch.run(&format!("diff {desired} --live live.yaml -o json")).list("resources");
    let is_edited = |resource: &&Value| resource["changes"] != json!([]) || resource["unmanaged"] != json!([]);
    resources.iter().filter(is_edited).map(|resource| resource["name"].as_str().unwrap().to_owned()).collect()
}

/// Applies `count` objects with `flags` and edits each once. Returns the edits by the names of their objects.
fn stage(scratch: &Scratch, namespace: &str, flags: &str, count: usize) -> Vec<(String, Value)> {
    let (mut random, objects) = (Rng::with_seed(16), OBJECTS.split("---\n").collect::<Vec<_>>());
    let kinds: Vec<_> = (0..count).map(|_| random.choice([0, 0, 0, 0, 1, 2]).unwrap()).collect();
    for (number, kind) in kinds.iter().enumerate() {
        scratch.write(&format!("git/e{number}.yaml"), objects[*kind].replace("NAME", &format!("e{number}")));
    }
    let kubectl = |line: &str| scratch.tool(&format!("kubectl --namespace {namespace} {line}"));
    kubectl(&format!("create namespace {namespace}"));
    kubectl(&format!("apply --filename git {flags}"));
    let dump =
        || scratch.write("live.yaml", kubectl("get deployments,configmaps,services -o yaml --show-managed-fields"));
    assert_eq!(edited(dump(), ""), BTreeSet::new(), "a fresh install shows nothing");
    let edit = |(number, kind): (usize, &usize)| {
        let mut edit = random_edit(*kind, &mut random);
        // Only client-side apply and the Deployment's manifest make the map.
        if edit["path"] == "/metadata/annotations/note" && *kind > 0 && !flags.is_empty() {
            edit = json!({"op": "add", "path": "/metadata/annotations", "value": {"note": edit["value"]}});
        }
        scratch.write("edit.json", json!([edit]).to_string());
        kubectl(&format!("patch --filename git/e{number}.yaml --type json --patch-file edit.json"));
        (format!("e{number}"), edit)
    };
    let edits = kinds.iter().enumerate().map(edit).collect();
    dump();
    edits
}

/// Applies the patch, and returns the objects that still have a hand edit.
fn left_after_adopting(scratch: &Scratch, desired: &str) -> BTreeSet<String> {
    let comments = || scratch.tool("grep --recursive --no-filename --only-matching #.[A-Z].* git").lines().count();
    let (before, outcome) = (comments(), scratch.run(&format!("adopt {desired} --live live.yaml")));
    scratch.write("edits.patch", &outcome.stdout).tool("git apply edits.patch");
    assert_eq!(comments(), before, "comments on lines of their own stay");
    edited(scratch, desired)
}

#[test]
fn after_client_side_apply_the_dump_alone_finds_what_git_finds_and_each_patch_ends_its_drift() {
    if !has_cluster() || !has_programs(&["git", "grep"]) {
        return;
    }
    let (scratch, desired) = (Scratch::new(), "--git git -n random-client");
    let edits = stage(&scratch, "random-client", "", 200);
    let of = |names: BTreeSet<String>| edits.iter().filter(|(name, _)| names.contains(name)).collect::<Vec<_>>();
    let (with_git, alone) = (edited(&scratch, desired), edited(&scratch, ""));
    println!("Git finds {} of 200, and the dump alone {} of those", with_git.len(), (&with_git & &alone).len());
    assert_eq!(with_git.len(), 200);
    assert_eq!(of(&with_git - &alone), [&edits[0]; 0]);
    assert_eq!(of(left_after_adopting(&scratch, desired)), [&edits[0]; 0]);
}

/// Here nothing records a removal or an order, so neither the dump alone nor `adopt` can tell one from a change in Git.
#[test]
fn after_server_side_apply_that_holds_for_all_but_removals_and_moves() {
    if !has_cluster() || !has_programs(&["git", "grep"]) {
        return;
    }
    let (scratch, desired) =
        (Scratch::new(), "--git git -n random-server --apply server --field-manager argocd-controller");
    let edits = stage(&scratch, "random-server", "--server-side --field-manager argocd-controller", 100);
    // Each `replace` here removes a field or a list item too.
    let leaves_a_trace = |edit: &Value| edit["op"] == "add";
    let of = |names: BTreeSet<String>| {
        edits.iter().filter(|(name, edit)| names.contains(name) && leaves_a_trace(edit)).collect::<Vec<_>>()
    };
    let (with_git, alone) = (edited(&scratch, desired), edited(&scratch, ""));
    println!("Git finds {} of 100, and the dump alone {} of those", with_git.len(), (&with_git & &alone).len());
    assert_eq!(of(&with_git - &alone), [&edits[0]; 0]);
    assert_eq!(of(left_after_adopting(&scratch, desired)), [&edits[0]; 0]);
}
