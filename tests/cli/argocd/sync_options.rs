//! Sync options, from the Application and from annotations.

use serde_json::{Value, json};

use crate::support::scene::{Scene, annotation, application, fields};

const SETTINGS: &str = "ConfigMap/settings";
const WEB: &str = "Deployment/web";

fn option(text: &str) -> Value {
    annotation("argocd.argoproj.io/sync-options", text)
}

/// Git drops a key that `kubectl apply` wrote, and nothing records that but `managedFields`.
fn dropped_key() -> Scene {
    let name = "ConfigMap/by-kubectl";
    let forgotten = annotation("kubectl.kubernetes.io/last-applied-configuration", "{}");
    Scene::app(&[name]).git(name, json!({"data": {"size": null}})).live(name, forgotten)
}

#[test]
fn server_side_apply_first_takes_over_the_fields_of_client_side_apply() {
    dropped_key().diff().exits(0);
    let outcome = dropped_key().sync_option("ServerSideApply=true").diff();
    assert_eq!(fields(&outcome.resource("ConfigMap/by-kubectl")["changes"]), ["data.size"]);
    let options =
        json!({"spec": {"syncPolicy": {"syncOptions": ["ServerSideApply=true", "ClientSideApplyMigration=false"]}}});
    // The kubectl inside Argo CD still takes them over.
    dropped_key().application(options).diff().exits(1);
}

#[test]
fn a_resource_can_turn_server_side_apply_on_or_off() {
    let name = "ConfigMap/by-kubectl";
    let drops = |scene: Scene| fields(&scene.diff().resource(name)["changes"]).contains(&"data.size");
    assert!(drops(dropped_key().git(name, option("ServerSideApply=true"))));
    assert!(!drops(dropped_key().sync_option("ServerSideApply=true").git(name, option("ServerSideApply=false"))));
}

#[test]
fn server_side_apply_forces_conflicts() {
    let resource =
        Scene::app(&["Deployment/scaled"]).sync_option("ServerSideApply=true").diff().resource("Deployment/scaled");
    assert_eq!(fields(&resource["changes"]), ["spec.replicas"]);
    assert_eq!(resource["rejected"], Value::Null);
}

#[test]
fn replace_does_not_change_the_status() {
    Scene::app(&[WEB, "ConfigMap/server-side"]).sync_option("Replace=true").diff().exits(0);
}

#[test]
fn force_recreates_what_cannot_be_updated_but_only_as_an_annotation() {
    let labels = json!({"app": "other"});
    let selector = json!({"spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}}}});
    let scene = Scene::app(&[WEB]).git(WEB, selector);
    assert_eq!(scene.clone().sync_option("Force=true").diff().resource(WEB)["rejected"]["reason"], "immutable");
    assert_eq!(scene.clone().live(WEB, option("Force=true")).diff().resource(WEB)["recreate"], true);
    let forced = scene.git(WEB, option("Force=true,Replace=true"));
    forced.run("diff --fail-on prune").exits(1);
    let forced = forced.diff().resource(WEB);
    assert_eq!(
        [&forced["rejected"], &forced["recreate"], &forced["sync"]],
        [&Value::Null, &json!(true), &json!("OutOfSync")]
    );
}

#[test]
fn without_validation_unknown_fields_are_dropped() {
    let scene = Scene::app(&[WEB]).git(WEB, json!({"spec": {"replica": 3}}));
    assert_eq!(scene.diff().exits(1).resource(WEB)["rejected"]["reason"], "unknown-field");
    scene.sync_option("Validate=false").diff().exits(0);
}

#[test]
fn the_prune_policy_is_the_live_annotations_or_else_the_applications() {
    let scene = Scene::app(&[WEB]).only_live(SETTINGS).sync_option("Prune=confirm");
    assert_eq!(scene.diff().resource(SETTINGS)["prune"]["policy"], "confirm");
    let kept = scene.live(SETTINGS, option("Prune=false"));
    assert_eq!(kept.diff().exits(1).resource(SETTINGS)["prune"]["policy"], "keep");
    kept.run("diff --fail-on prune").exits(0).prints("Prune=false keeps it");
}

#[test]
fn new_namespace_metadata_is_out_of_sync() {
    let metadata = |team| json!({"managedNamespaceMetadata": {"labels": {"team": team}}});
    let with_last_sync = |team| {
        let mut scene = Scene::app(&[WEB])
            .only_live("Namespace/shop")
            .application(json!({"spec": {"syncPolicy": metadata("shop")}}));
        let mut dumped = application("shop");
        dumped["status"] = json!({"operationState": {"syncResult": metadata(team)}});
        scene.live.push(dumped);
        scene.diff()
    };
    with_last_sync("shop").exits(0);
    assert_eq!(with_last_sync("old").exits(1).application("shop")["sync"], "OutOfSync");
}

#[test]
fn a_kind_with_no_crd_fails_the_sync_even_if_its_dry_run_is_skipped() {
    let crd = "CustomResourceDefinition/widgets.example.com";
    let widget = Scene::app(&[WEB]).only_live(crd).only_in_git("Widget/small");
    assert_eq!(widget.diff().resource("Widget/small")["rejected"], Value::Null);
    let stranger = widget.git("Widget/small", json!({"apiVersion": "other.example.com/v1"}));
    assert_eq!(stranger.diff().resource("Widget/small")["rejected"]["path"], "/kind");
    let skipped = stranger.sync_option("SkipDryRunOnMissingResource=true");
    assert_eq!(skipped.diff().resource("Widget/small")["rejected"]["by"], "missing-object");
}

#[test]
fn a_dump_of_gits_own_crds_does_not_show_that_another_is_missing() {
    let scene = Scene::app(&["CustomResourceDefinition/widgets.example.com"]).only_in_git("Widget/small");
    let outcome = scene.git("Widget/small", json!({"apiVersion": "other.example.com/v1"})).diff();
    assert_eq!(outcome.resource("Widget/small")["rejected"], Value::Null);
    assert_eq!(outcome.warnings("crd-not-seen").len(), 1);
}

#[test]
fn what_argo_cd_would_pass_over_gets_a_warning() {
    let misspellings = |scene: Scene| scene.diff().warnings("misspelt-option");
    let annotated = |options: &str| Scene::app(&[WEB]).git(WEB, annotation("argocd.argoproj.io/sync-options", options));
    for (scene, hint) in [
        (Scene::app(&[WEB]).sync_option("ServerSideApply=True"), "\"ServerSideApply=true\"?"),
        (Scene::app(&[WEB]).sync_option("RespectIgnoreDifference=true"), "\"RespectIgnoreDifferences=true\"?"),
        (annotated("Validate=false, prune=false"), "\"Prune=false\"?"),
    ] {
        let found = misspellings(scene);
        assert!(found.len() == 1 && found[0].contains(hint), "{found:?}");
    }
    assert!(misspellings(annotated("Delete=confirm,PrunePropagationPolicy=orphan")).is_empty());
}
