//! Identity, tracking and prunes.

use serde_json::json;

use crate::support::scene::{Scene, TRACKING_ID, annotation, fields};

const SETTINGS: &str = "ConfigMap/settings";
const LABELLED: &str = "ConfigMap/labelled";

#[test]
fn what_argo_cd_applied_is_synced() {
    let all = [
        "Deployment/web",
        "Service/web",
        "StatefulSet/db",
        "Secret/token",
        "ClusterRole/reader",
        "Widget/small",
        SETTINGS,
    ];
    let outcome = Scene::app(&all).diff();
    assert_eq!(outcome.exits(0).application("shop")["sync"], "Synced");
    assert_eq!(outcome.resource("Deployment/web")["namespace"], "shop");
    assert_eq!(outcome.resource("Deployment/web")["application"], "shop");
}

#[test]
fn a_cluster_scoped_kind_loses_its_namespace() {
    let outcome = Scene::app(&["ClusterRole/reader"])
        .git("ClusterRole/reader", json!({"metadata": {"namespace": "other"}}))
        .diff();
    assert_eq!(outcome.exits(0).resource("ClusterRole/reader")["namespace"], "");
}

#[test]
fn the_version_is_no_part_of_the_identity() {
    let name = "HorizontalPodAutoscaler/scaled";
    let outcome =
        Scene::app(&[name]).git(name, json!({"apiVersion": "autoscaling/v1", "spec": {"maxReplicas": 4}})).diff();
    assert_eq!(fields(&outcome.resource(name)["changes"]), ["spec.maxReplicas"]);
}

#[test]
fn of_two_manifests_with_one_identity_the_last_wins() {
    let outcome =
        Scene::app(&[SETTINGS]).git(SETTINGS, json!({"data": {"colour": "blue"}})).only_in_git(SETTINGS).diff();
    assert_eq!(outcome.exits(0).list("resources").len(), 1);
    assert!(outcome.warnings("repeated-resource")[0].contains("git.json:1"));
}

#[test]
fn a_manifest_with_only_a_generate_name_pairs_with_nothing() {
    let mut scene = Scene::app(&[SETTINGS]);
    let unnamed = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"generateName": "settings"}});
    scene.git.extend([unnamed.clone(), unnamed]);
    let actions: Vec<_> =
        scene.diff().exits(1).list("resources").iter().map(|resource| resource["action"].clone()).collect();
    assert_eq!(actions, ["create", "create", "none"]);
}

#[test]
fn a_tracked_object_that_git_lacks_is_a_prune() {
    let outcome = Scene::app(&[SETTINGS]).only_live("ClusterRole/reader").only_live("ConfigMap/untracked").diff();
    assert_eq!(outcome.exits(1).resource("ClusterRole/reader")["action"], "prune");
    assert_eq!(outcome.application("shop")["sync"], "OutOfSync");
    assert_eq!(outcome.list("resources").len(), 2);
}

#[test]
fn ignore_extraneous_leaves_the_application_synced() {
    let extraneous = annotation("argocd.argoproj.io/compare-options", "IgnoreExtraneous");
    let outcome = Scene::app(&["Service/web"]).only_live(SETTINGS).live(SETTINGS, extraneous).diff();
    assert_eq!(outcome.exits(0).application("shop")["sync"], "Synced");
    assert_eq!(outcome.resource(SETTINGS)["sync"], "OutOfSync");
}

#[test]
fn an_object_with_an_owner_is_never_a_prune() {
    let owned =
        json!({"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Service", "name": "web", "uid": "1"}]}});
    Scene::app(&["Service/web"]).only_live(SETTINGS).live(SETTINGS, owned).diff().exits(0);
}

#[test]
fn a_stateful_set_owns_its_claims_without_saying_so() {
    let claim = "PersistentVolumeClaim/data-db-0";
    Scene::app(&["StatefulSet/db"]).only_live(claim).diff().exits(0);
    assert_eq!(Scene::app(&[SETTINGS]).only_live(claim).diff().resource(claim)["action"], "prune");
}

#[test]
fn an_id_that_names_another_object_tracks_nothing() {
    for copied in
        ["shop:/ConfigMap:shop/original", "shop:/Secret:shop/settings", "shop:/ConfigMap:other/settings", "shop"]
    {
        Scene::app(&["Service/web"])
            .only_live(SETTINGS)
            .live(SETTINGS, annotation(TRACKING_ID, copied))
            .diff()
            .exits(0);
    }
}

#[test]
fn a_crd_gets_no_tracking_and_is_no_prune() {
    let crd = "CustomResourceDefinition/widgets.example.com";
    Scene::app(&[crd]).diff().exits(0);
    Scene::app(&[crd]).run("diff --tracking label").exits(0);
    Scene::app(&[SETTINGS]).only_live(crd).diff().exits(0);
}

#[test]
fn a_live_object_with_no_id_is_out_of_sync() {
    let change = &Scene::app(&["ConfigMap/untracked"]).diff().exits(1).resource("ConfigMap/untracked")["changes"][0];
    assert_eq!(change["to"], "shop:/ConfigMap:shop/untracked");
}

#[test]
fn another_applications_object_is_out_of_sync_and_shared() {
    let outcome = Scene::app(&[SETTINGS]).application(json!({"metadata": {"name": "rival"}})).diff();
    assert_eq!(
        outcome.exits(1).warnings("shared-resource"),
        ["ConfigMap shop/settings is part of the Applications rival and shop"]
    );
}

#[test]
fn an_application_outside_argo_cds_namespace_has_its_namespace_in_the_id() {
    let scene = Scene::app(&[SETTINGS]).application(json!({"metadata": {"namespace": "team-a"}}));
    assert_eq!(scene.diff().resource(SETTINGS)["changes"][0]["to"], "team-a_shop:/ConfigMap:shop/settings");
    scene.run("diff --argocd-namespace team-a").exits(0);
    scene.application(json!({"status": {"controllerNamespace": "team-a"}})).diff().exits(0);
}

#[test]
fn a_namespace_that_looks_like_argo_cds_own_is_a_guess() {
    let outcome = Scene::app(&[SETTINGS]).application(json!({"metadata": {"namespace": "openshift-gitops"}})).diff();
    assert_eq!(outcome.exits(0).warnings("argocd-namespace-guessed").len(), 1);
}

#[test]
fn annotation_tracking_forgives_an_object_that_has_the_label() {
    assert_eq!(Scene::app(&[LABELLED]).diff().exits(0).resource(LABELLED)["ignored"].as_array().unwrap().len(), 2);
    Scene::app(&[SETTINGS]).only_live(LABELLED).diff().exits(0);
}

#[test]
fn label_tracking_is_chosen_by_flag_setting_or_release() {
    let scene = Scene::app(&[SETTINGS]).only_live(LABELLED);
    let by_setting = scene.clone().setting("application.resourceTrackingMethod", "label").diff();
    for outcome in
        [scene.run("diff -o json --tracking label"), scene.run("diff -o json --argocd-version 2.14"), by_setting]
    {
        assert_eq!(outcome.resource(LABELLED)["action"], "prune");
        assert!(
            fields(&outcome.resource(SETTINGS)["changes"])
                .contains(&r#"metadata.labels["app.kubernetes.io/instance"]"#)
        );
    }
    Scene::app(&[LABELLED]).run("diff --tracking label").exits(0);
}

#[test]
fn prunes_that_only_label_tracking_would_find_are_a_warning() {
    let labelled = json!({"metadata": {"labels": {"app.kubernetes.io/instance": "shop"}}});
    let scene = Scene::app(&[LABELLED]).only_live("ConfigMap/untracked").live("ConfigMap/untracked", labelled);
    assert!(scene.diff().exits(0).warnings("tracking-guessed")[0].contains("ConfigMap shop/untracked"));
    assert!(scene.run("diff -o json --tracking annotation").warnings("tracking-guessed").is_empty());
}

#[test]
fn the_label_can_have_another_key() {
    let scene = Scene::app(&[SETTINGS]).setting("application.instanceLabelKey", "owner");
    let resource = scene.run("diff -o json --tracking annotation+label").resource(SETTINGS);
    assert_eq!(fields(&resource["changes"]), ["metadata.labels.owner"]);
}

#[test]
fn another_installations_object_is_no_prune() {
    let scene = Scene::app(&["ConfigMap/untracked"]).only_live(SETTINGS).setting("installationID", "east");
    assert_eq!(scene.diff().list("resources").len(), 1);
    assert_eq!(
        scene.live(SETTINGS, annotation("argocd.argoproj.io/installation-id", "east")).diff().list("resources").len(),
        2
    );
}

#[test]
fn with_no_application_tracking_metadata_is_no_drift() {
    let scene = Scene::of(&[SETTINGS, LABELLED]).only_live("Service/web");
    scene.diff().exits(0);
    let strict = scene.run("diff -o json --tracking none");
    assert!([SETTINGS, LABELLED].iter().all(|name| strict.resource(name)["action"] == "update"));
}

#[test]
fn a_value_that_git_gives_the_instance_label_is_a_change() {
    let scene =
        Scene::of(&[LABELLED]).git(LABELLED, json!({"metadata": {"labels": {"app.kubernetes.io/instance": "new"}}}));
    scene.diff().exits(1);
    scene.run("diff --tracking label").exits(0);
}
