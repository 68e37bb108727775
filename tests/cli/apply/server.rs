//! Server-side apply: ownership decides what goes.

use serde_json::{Value, json};

use super::story::*;

const WEB: &str = r#"spec/template/spec/containers/{"name":"web"}"#;

fn in_web(path: &str) -> String {
    format!("{WEB}/{path}")
}

#[test]
fn removes_only_what_the_manager_alone_owned() {
    let live = config_map(json!({"kept": "1", "dropped": "1", "shared": "1", "theirs": "1"}));
    let ours = applies(ARGO_CD, &["data/kept", "data/dropped", "data/shared"]);
    let live = managed(&live, &[ours, applies("operator", &["data/shared", "data/theirs"])]);
    sync(&config_map(json!({"kept": "1"})), &live, "")
        .stores("/data", json!({"kept": "1", "shared": "1", "theirs": "1"}));
}

#[test]
fn forces_a_conflict() {
    let live = managed(&config_map(json!({"a": "2"})), &[updates("kubectl-edit", &["data/a"])]);
    sync(&config_map(json!({"a": "1"})), &live, "--apply server").stores("/data", json!({"a": "1"}));
}

#[test]
fn a_struct_goes_with_its_defaults() {
    let live = deployment(json!({"livenessProbe": {"tcpSocket": {"port": 80}, "periodSeconds": 10}}));
    let live = managed(&live, &[applies(ARGO_CD, &[&in_web("livenessProbe/tcpSocket/port")])]);
    sync(&deployment(json!({})), &live, "").stores(&format!("{CONTAINER}/livenessProbe"), Value::Null);
}

#[test]
fn a_struct_that_is_emptied_goes_though_git_has_it() {
    let live = deployment(json!({"securityContext": {"runAsUser": 1}}));
    let live = managed(&live, &[applies(ARGO_CD, &[&in_web("securityContext/runAsUser")])]);
    sync(&deployment(json!({"securityContext": {}})), &live, "")
        .stores(&format!("{CONTAINER}/securityContext"), Value::Null);
}

#[test]
fn an_atomic_map_is_replaced() {
    let selecting =
        |labels: Value| with(&deployment(json!({})), json!({"spec": {"template": {"spec": {"nodeSelector": labels}}}}));
    sync(&selecting(json!({"pool": "web"})), &selecting(json!({"pool": "web", "zone": "a"})), "--apply server")
        .stores("/spec/template/spec/nodeSelector", json!({"pool": "web"}));
}

#[test]
fn a_port_is_known_by_its_default_protocol() {
    let ports = |ports: Value| deployment(json!({"ports": ports}));
    let (tcp, udp) = (json!({"containerPort": 53, "protocol": "TCP"}), json!({"containerPort": 53, "protocol": "UDP"}));
    sync(&ports(json!([{"containerPort": 53}, udp])), &ports(json!([tcp])), "--apply server")
        .stores(&format!("{CONTAINER}/ports"), json!([tcp, udp]));
}

#[test]
fn the_items_of_others_keep_their_places() {
    sync(&with_env("A=1 N=1"), &with_env("A=1 X=1"), "--apply server").stores_env("A=1 X=1 N=1");
    sync(&with_env("B=1 A=1"), &with_env("A=1 X=1 B=1"), "--apply server").stores_env("X=1 B=1 A=1");
}

#[test]
fn a_subresource_owns_fields_too() {
    let live = with(&deployment(json!({})), json!({"spec": {"replicas": 4}}));
    let mut live = managed(&live, &[applies(ARGO_CD, &["spec/replicas"]), updates(ARGO_CD, &["spec/replicas"])]);
    live["metadata"]["managedFields"][1]["subresource"] = json!("scale");
    sync(&deployment(json!({})), &live, "").is_synced();
}

#[test]
fn fields_owned_in_another_api_version_are_removed() {
    let spec =
        json!({"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 5});
    let git = object("autoscaling/v2", "HorizontalPodAutoscaler", json!({"spec": spec}));
    let mut live =
        managed(&with(&git, json!({"spec": {"minReplicas": 3}})), &[applies(ARGO_CD, &["spec/minReplicas"])]);
    live["metadata"]["managedFields"][0]["apiVersion"] = json!("autoscaling/v1");
    sync(&git, &live, "").stores("/spec/minReplicas", json!(1));
}

#[test]
fn fields_that_others_own_in_another_api_version_stay() {
    let spec =
        json!({"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 5});
    let git = object("autoscaling/v1", "HorizontalPodAutoscaler", json!({"spec": spec}));
    let behavior = json!({"behavior": {"scaleDown": {"stabilizationWindowSeconds": 10}}});
    let live = with(
        &git,
        json!({"apiVersion": "autoscaling/v2", "metadata": {"annotations": {"old": "1"}}, "spec": behavior}),
    );
    let theirs = updates("kubectl-edit", &["spec/behavior/scaleDown/stabilizationWindowSeconds"]);
    let mut live = managed(&live, &[applies(ARGO_CD, &["metadata/annotations/old"]), theirs]);
    live["metadata"]["managedFields"][0]["apiVersion"] = json!("autoscaling/v1");
    sync(&git, &live, "")
        .stores("/metadata/annotations", Value::Null)
        .stores("/spec/behavior/scaleDown/stabilizationWindowSeconds", json!(10));
}

/// A Deployment that client-side apply made, and that Git now gives the strategy Recreate.
fn recreate_after_client_side(sync_options: Option<&str>) -> Sync {
    let last = deployment(json!({}));
    let owned = [
        OWNS_LAST_APPLIED,
        "spec/strategy/type",
        "spec/strategy/rollingUpdate/maxSurge",
        "spec/strategy/rollingUpdate/maxUnavailable",
    ];
    let live = managed(&applied(&last, &last), &[updates("kubectl-client-side-apply", &owned)]);
    let annotations = json!({"argocd.argoproj.io/sync-options": sync_options});
    let git =
        with(&last, json!({"metadata": {"annotations": annotations}, "spec": {"strategy": {"type": "Recreate"}}}));
    sync(&git, &live, "--apply server")
}

#[test]
fn argo_cd_takes_over_client_side_fields_before_it_applies_and_kubectl_after() {
    recreate_after_client_side(Some("ServerSideApply=true")).stores("/spec/strategy", json!({"type": "Recreate"}));
    recreate_after_client_side(None).is_rejected("rollingUpdate");
    recreate_after_client_side(Some("ServerSideApply=true,ClientSideApplyMigration=false"))
        .is_rejected("rollingUpdate");
}

#[test]
fn without_managed_fields_it_warns_only_where_they_matter() {
    let git = with_env("A=1");
    assert!(sync(&git, &git, "--apply server").is_synced().warning_codes().is_empty());
    assert!(sync(&with_env("A=2"), &git, "--apply server").warning_codes().is_empty());
    assert!(sync(&git, &with_env("A=1 B=2"), "--apply client").warning_codes().is_empty());
    let result = sync(&git, &with_env("A=1 B=2"), "--apply server");
    assert!(result.is_synced().outcome.warnings("no-managed-fields")[0].contains("--show-managed-fields"));
}

#[test]
fn without_managed_fields_last_applied_stands_in_for_them() {
    let last = with(&with_env("A=1 B=2"), json!({"metadata": {"annotations": {"team": "shop"}}}));
    let live = with(&last, json!({"metadata": {"annotations": {"deployment.kubernetes.io/revision": "3"}}}));
    let result = sync(&with_env("A=1"), &applied(&live, &last), "--apply server");
    result.stores_env("A=1").stores("/metadata/annotations", json!({"deployment.kubernetes.io/revision": "3"}));
    assert_eq!(result.warning_codes(), ["no-managed-fields"]);
}

#[test]
fn an_emptied_data_source_is_not_filled_again_from_its_mirror() {
    let claim = |sources| {
        let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
        object("v1", "PersistentVolumeClaim", json!({"spec": with(&spec, sources)}))
    };
    let source = json!({"kind": "PersistentVolumeClaim", "name": "seed"});
    let live = claim(json!({"dataSource": source, "dataSourceRef": source}));
    let live = managed(&live, &[applies(ARGO_CD, &["spec/dataSourceRef/kind", "spec/dataSourceRef/name"])]);
    sync(&claim(json!({"dataSourceRef": {}})), &live, "--apply server").is_rejected("dataSourceRef");
}
