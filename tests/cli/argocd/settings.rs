//! argocd-cm: exclusions, compare options, and where it is found.

use serde_json::json;

use crate::support::scene::{Scene, argocd_cm, fields};

const WIDGET: &str = "Widget/small";

fn kinds(scene: &Scene) -> Vec<String> {
    scene.diff().list("resources").iter().map(|resource| resource["kind"].as_str().unwrap().to_owned()).collect()
}

fn three_kinds() -> Scene {
    Scene::app(&["ConfigMap/settings", "Deployment/web"]).only_live(WIDGET)
}

#[test]
fn status_is_ignored_unless_the_settings_say_otherwise() {
    let scene = Scene::app(&[WIDGET]).git(WIDGET, json!({"status": {"phase": "Old"}}));
    scene.diff().exits(0);
    scene.clone().setting("resource.compareoptions", "ignoreResourceStatusField: all").diff().exits(0);
    for word in ["crd", "none", "off", "false", "'off'"] {
        let outcome =
            scene.clone().setting("resource.compareoptions", &format!("ignoreResourceStatusField: {word}")).diff();
        assert_eq!(fields(&outcome.resource(WIDGET)["changes"]), ["status.phase"], "{word}");
    }
}

#[test]
fn crd_ignores_the_status_of_crds_alone() {
    let crd = "CustomResourceDefinition/widgets.example.com";
    let scene = Scene::app(&[crd]).git(crd, json!({"status": {"storedVersions": []}}));
    scene.clone().setting("resource.compareoptions", "ignoreResourceStatusField: crd").diff().exits(0);
    scene.setting("resource.compareoptions", "ignoreResourceStatusField: none").diff().exits(1);
}

#[test]
fn aggregated_rules_can_be_ignored() {
    let scene = Scene::app(&["ClusterRole/aggregated"]);
    scene.diff().exits(1);
    let lenient = scene.setting("resource.compareoptions", "ignoreAggregatedRoles: true");
    lenient.diff().exits(0);
    lenient
        .only_live("ClusterRole/reader")
        .only_in_git("ClusterRole/reader")
        .git("ClusterRole/reader", json!({"rules": []}))
        .diff()
        .exits(1);
}

#[test]
fn exclusions_drop_manifests_and_prunes() {
    let scene = three_kinds()
        .setting("resource.exclusions", "- {apiGroups: ['*.com']}\n- {kinds: [Deployment], clusters: ['https://*']}");
    assert_eq!(kinds(&scene), ["ConfigMap"]);
    assert_eq!(scene.diff().exits(0).warnings("excluded-resource").len(), 1);
}

#[test]
fn an_exclusion_holds_only_on_its_clusters_and_for_exact_kinds() {
    let scene = three_kinds()
        .setting("resource.exclusions", "- {kinds: ['*'], clusters: ['https://prod*']}\n- {kinds: ['Deploy*']}");
    assert_eq!(kinds(&scene).len(), 3);
}

#[test]
fn an_inclusion_hides_the_rest_and_an_exclusion_beats_it() {
    let scene = three_kinds().setting("resource.inclusions", "- {apiGroups: ['', apps]}");
    assert_eq!(kinds(&scene), ["ConfigMap", "Deployment"]);
    assert_eq!(kinds(&scene.setting("resource.exclusions", "- {apiGroups: [apps]}")), ["ConfigMap"]);
}

#[test]
fn leases_are_always_hidden_from_argo_cd() {
    assert_eq!(kinds(&Scene::app(&["ConfigMap/settings", "Lease/leader"])), ["ConfigMap"]);
    assert_eq!(kinds(&Scene::of(&["Lease/leader"])), ["Lease"]);
}

#[test]
fn with_an_application_the_dumps_settings_are_used_and_named() {
    let settings =
        argocd_cm(json!({"resource.customizations.ignoreDifferences.all": "jsonPointers: [/spec/replicas]"}));
    let (mut with_app, mut without) = (Scene::app(&["Deployment/scaled"]), Scene::of(&["Deployment/scaled"]));
    with_app.live.push(settings.clone());
    without.live.push(settings);
    with_app.run("diff").exits(0).prints("Using argocd-cm from live.json");
    assert_eq!(with_app.diff().json()["settings"]["fromLive"], true);
    with_app.setting("url", "https://argocd.example.com").diff().exits(1);
    without.diff().exits(1);
}

#[test]
fn a_malformed_entry_is_an_error_that_names_it() {
    for (key, text, cause) in [
        ("resource.exclusions", "- kinds: Secret", "[0].kinds"),
        ("resource.exclusions", "- apiGroups: ['[']", "not a glob"),
        ("resource.compareoptions", "a: b\n c: [", "line 2"),
        ("application.resourceTrackingMethod", "labels", "is not annotation, label or"),
        ("resource.customizations.ignoreDifferences.apps_Deployment", "jsonPointers: /spec", "jsonPointers"),
        ("resource.customizations.ignoreDifferences.all", "jqPathExpressions: ['.spec[']", "jqPathExpressions[0]"),
        ("resource.customizations.ignoreDifferences.a_b_c", "jsonPointers: []", "GROUP_KIND"),
        ("resource.customizations.knownTypeFields.Pod", "- field: spec", "type"),
    ] {
        three_kinds()
            .setting(key, text)
            .diff()
            .exits(2)
            .complains(&format!("cm.json:1: argocd-cm: {key}"))
            .complains(cause);
    }
}
