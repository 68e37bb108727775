//! Orders that cannot work.

use serde_json::{Value, json};

use super::fixture::{Change, cluster_object, config_map, deployment, forecast, job, object, plan, synced};

const CODE: &str = "unworkable-order";

fn mounting(volume: Value) -> Value {
    json!({"volumes": [json!({"name": "v"}).with(volume)]})
}

fn in_container(list: &str, fields: Value) -> Value {
    json!({list: [json!({"name": "c", "image": "c:1"}).with(fields)]})
}

fn claim(name: &str) -> Value {
    object("v1", "PersistentVolumeClaim", name)
        .with(json!({"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}))
}

#[test]
fn a_workload_cannot_wait_for_what_a_later_wave_creates() {
    let from_key =
        |reference: &str| json!({"env": [{"name": "A", "valueFrom": {reference: {"name": "x", "key": "k"}}}]});
    let secret = || object("v1", "Secret", "x");
    for (needed, pod) in [
        (object("v1", "ServiceAccount", "x"), json!({"serviceAccountName": "x"})),
        (config_map("x"), mounting(json!({"configMap": {"name": "x"}}))),
        (config_map("x"), mounting(json!({"projected": {"sources": [{"configMap": {"name": "x"}}]}}))),
        (config_map("x"), in_container("containers", from_key("configMapKeyRef"))),
        (config_map("x"), in_container("initContainers", json!({"envFrom": [{"configMapRef": {"name": "x"}}]}))),
        (secret(), mounting(json!({"secret": {"secretName": "x"}}))),
        (secret(), in_container("containers", from_key("secretKeyRef"))),
        (secret(), in_container("containers", json!({"envFrom": [{"secretRef": {"name": "x"}}]}))),
        (claim("x"), mounting(json!({"persistentVolumeClaim": {"claimName": "x"}}))),
    ] {
        let kind = needed["kind"].as_str().unwrap().to_owned();
        let outcome = plan(&[deployment("web").pod(pod), needed.wave(1)], &[]);
        let expected =
            format!("Deployment shop/web in Sync wave 0 needs {kind} shop/x, which only Sync wave 1 creates");
        assert!(outcome.exits(0).warnings(CODE)[0].starts_with(&expected), "{outcome:?}");
        assert_eq!(forecast(&outcome), "waits at Sync 0, PostSync none");
    }
}

#[test]
fn a_pre_sync_hook_cannot_use_what_the_sync_phase_creates() {
    let hook = job("migrate").hook("PreSync").pod(mounting(json!({"configMap": {"name": "x"}})));
    let outcome = plan(&[hook, config_map("x").wave(-100)], &[]);
    assert_eq!(outcome.warnings(CODE).len(), 1);
    assert_eq!(forecast(&outcome), "waits at PreSync 0, PostSync none");
}

#[test]
fn an_order_that_works_has_no_warning() {
    let web = |reference| deployment("web").pod(mounting(json!({"configMap": reference})));
    let (needy, late) = (web(json!({"name": "x"})), config_map("x").wave(1));
    let elsewhere = late.clone().with(json!({"metadata": {"namespace": "blog"}}));
    for (git, live) in [
        ([needy.clone().wave(1), late.clone()], vec![]),
        ([needy.clone(), late.clone()], vec![synced(&late)]),
        ([needy.clone(), elsewhere], vec![]),
        ([needy.with(json!({"spec": {"replicas": 0}})), late.clone()], vec![]),
        ([web(json!({"name": "x", "optional": true})), late], vec![]),
    ] {
        let outcome = plan(&[&git[..], &[config_map("last").wave(9)]].concat(), &live);
        assert_eq!(outcome.exits(0).warnings(CODE), [""; 0], "{git:?}");
    }
}

#[test]
fn a_claim_that_waits_for_its_first_consumer_cannot_come_a_wave_before_it() {
    let git = [
        claim("data").wave(-1),
        deployment("db").pod(mounting(json!({"persistentVolumeClaim": {"claimName": "data"}}))),
    ];
    let with = |mode| {
        let class = cluster_object("storage.k8s.io/v1", "StorageClass", "standard")
            .annotated("storageclass.kubernetes.io/is-default-class", "true")
            .with(json!({"provisioner": "example.com/disk", "volumeBindingMode": mode}));
        plan(&git, &[class])
    };
    assert_eq!(forecast(with("WaitForFirstConsumer").prints(CODE)), "waits at Sync -1, PostSync none");
    assert_eq!(forecast(with("Immediate").never_shows(CODE)), "rolls-out, PostSync none");
}

#[test]
fn pruning_what_a_workload_needs_is_pointed_out() {
    let git = [deployment("web").pod(mounting(json!({"configMap": {"name": "x"}})))];
    assert_eq!(
        plan(&git, &[synced(&config_map("x"))]).warnings("pruned-while-needed"),
        ["Deployment shop/web needs ConfigMap shop/x, which this sync prunes"]
    );
    plan(&git, &[synced(&config_map("x").options("Prune=false"))]).never_shows("pruned-while-needed");
}

#[test]
fn a_workload_outlives_a_hook_that_is_deleted_on_success() {
    let warnings = |user: Value, policy| {
        let needed = config_map("x").hook("PreSync").annotated("argocd.argoproj.io/hook-delete-policy", policy);
        plan(&[needed, user.pod(mounting(json!({"configMap": {"name": "x"}})))], &[]).warnings("pruned-while-needed")
    };
    assert_eq!(
        warnings(deployment("web"), "HookSucceeded"),
        ["Deployment shop/web needs ConfigMap shop/x, a hook that is deleted on HookSucceeded"]
    );
    assert_eq!(warnings(deployment("web"), "BeforeHookCreation"), [""; 0]);
    assert_eq!(warnings(job("migrate").hook("PreSync"), "HookSucceeded"), [""; 0]);
}
