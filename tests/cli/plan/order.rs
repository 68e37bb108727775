//! Phase, wave, kind, name; and what moves out of that order.

use serde_json::json;

use super::fixture::{Change, cluster_object, config_map, crd, deployment, job, object, plan, steps, synced};

#[test]
fn phase_comes_before_wave_and_wave_before_kind_and_name() {
    let git = [
        job("notify").hook("PostSync").wave(-9),
        config_map("late").wave(10),
        deployment("a"),
        config_map("z"),
        config_map("y"),
        config_map("second").wave(2),
        deployment("first").wave(-1),
        job("migrate").hook("PreSync").wave(9),
    ];
    assert_eq!(
        steps(plan(&git, &[]).exits(0)),
        [
            "PreSync 9 hook migrate",
            "Sync -1 create first",
            "Sync 0 create y",
            "Sync 0 create z",
            "Sync 0 create a",
            "Sync 2 create second",
            "Sync 10 create late",
            "PostSync -9 hook notify",
        ]
    );
}

#[test]
fn kinds_go_in_argo_cds_order_and_the_rest_last() {
    let kinds = "v1/Namespace networking.k8s.io/v1/NetworkPolicy v1/ResourceQuota v1/LimitRange \
        policy/v1beta1/PodSecurityPolicy policy/v1/PodDisruptionBudget v1/ServiceAccount v1/Secret v1/ConfigMap \
        storage.k8s.io/v1/StorageClass v1/PersistentVolume v1/PersistentVolumeClaim \
        apiextensions.k8s.io/v1/CustomResourceDefinition rbac.authorization.k8s.io/v1/ClusterRole \
        rbac.authorization.k8s.io/v1/ClusterRoleBinding rbac.authorization.k8s.io/v1/Role \
        rbac.authorization.k8s.io/v1/RoleBinding v1/Service apps/v1/DaemonSet v1/Pod v1/ReplicationController \
        apps/v1/ReplicaSet apps/v1/Deployment autoscaling/v2/HorizontalPodAutoscaler apps/v1/StatefulSet batch/v1/Job \
        batch/v1/CronJob networking.k8s.io/v1/IngressClass networking.k8s.io/v1/Ingress \
        apiregistration.k8s.io/v1/APIService a.example.com/v1/Anything";
    let kinds: Vec<_> = kinds.split(' ').map(|kind| kind.rsplit_once('/').unwrap()).collect();
    let manifest =
        |&(version, kind)| if kind == "CustomResourceDefinition" { crd("Widget") } else { object(version, kind, "x") };
    let planned = plan(&kinds.iter().rev().map(manifest).collect::<Vec<_>>(), &[]).list("plan");
    assert!(planned.iter().map(|step| step["kind"].as_str().unwrap()).eq(kinds.iter().map(|(_, kind)| *kind)));
}

#[test]
fn helms_weight_is_the_wave_unless_there_is_one() {
    let weighted = |name| config_map(name).annotated("helm.sh/hook-weight", "3");
    let git = [weighted("a"), weighted("b").wave(1), config_map("c").annotated("argocd.argoproj.io/sync-wave", "soon")];
    assert_eq!(steps(&plan(&git, &[])), ["Sync 0 create c", "Sync 1 create b", "Sync 3 create a"]);
}

#[test]
fn unchanged_resources_keep_their_place() {
    let git = [config_map("same"), config_map("changed").with(json!({"data": {"a": "b"}}))];
    let live = [synced(&config_map("same")), synced(&config_map("changed"))];
    assert_eq!(steps(plan(&git, &live).exits(0)), ["Sync 0 update changed", "Sync 0 none same"]);
}

#[test]
fn a_namespace_moves_ahead_to_its_first_user() {
    let namespace = |name| cluster_object("v1", "Namespace", name).wave(5);
    let git = [namespace("shop"), namespace("unused"), job("migrate").hook("PreSync").wave(-2), config_map("a")];
    assert_eq!(
        steps(&plan(&git, &[])),
        ["PreSync -2 create shop", "PreSync -2 hook migrate", "Sync 0 create a", "Sync 5 create unused"]
    );
}

#[test]
fn a_crd_moves_ahead_to_its_first_user() {
    let git = [crd("Widget").wave(3), object("example.com/v1", "Widget", "w").wave(1), deployment("web").wave(1)];
    assert_eq!(
        steps(plan(&git, &[]).exits(0)),
        ["Sync 1 create web", "Sync 1 create widgets.example.com", "Sync 1 create w"]
    );
}

#[test]
fn prune_waves_are_mirrored_and_prunes_go_first_in_a_wave() {
    let live = [("first", 0), ("middle", 2), ("last", 5)].map(|(name, wave)| synced(&deployment(name).wave(wave)));
    assert_eq!(
        steps(plan(&[config_map("a"), config_map("b").wave(9)], &live).exits(0)),
        ["Sync 0 prune last", "Sync 0 create a", "Sync 2 prune middle", "Sync 5 prune first", "Sync 9 create b"]
    );
}

#[test]
fn manifests_with_no_application_have_a_plan_too() {
    let files = super::fixture::files(&[], &[config_map("a").wave(1), config_map("b")], &[]);
    let outcome = files.run("plan --git git.json --live live.json -o json");
    assert_eq!(steps(outcome.exits(0)), ["Sync 0 create b", "Sync 1 create a"]);
}
