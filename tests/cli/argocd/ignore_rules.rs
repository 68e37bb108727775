//! What `ignoreDifferences` hides, and what it must not.

use serde_json::{Value, json};

use crate::support::driftcheck;
use crate::support::scene::{Scene, annotation, fields};

const SCALED: &str = "Deployment/scaled";
const WEB: &str = "Deployment/web";
const IMAGE: &str = "/spec/template/spec/containers/0/image";

fn of_deployments(how: &str, what: &[&str]) -> Value {
    json!([{"group": "apps", "kind": "Deployment", how: what}])
}

#[test]
fn a_pointer_hides_its_field_and_the_report_lists_it() {
    let resource = Scene::app(&[SCALED])
        .ignoring(of_deployments("jsonPointers", &["/spec/replicas"]))
        .diff()
        .exits(0)
        .resource(SCALED);
    assert_eq!([&resource["changes"], &resource["patch"]], [&json!([]); 2]);
    assert_eq!(resource["ignored"][0]["path"], "/spec/replicas");
    assert_eq!(resource["ignored"][0]["rule"], "/spec/replicas (Application shop: spec.ignoreDifferences[0])");
}

#[test]
fn other_differences_stay() {
    let scene = Scene::app(&[SCALED])
        .git_at(SCALED, IMAGE, json!("web:2"))
        .ignoring(of_deployments("jsonPointers", &["/spec/replicas", "/absent/7"]));
    assert_eq!(
        fields(&scene.diff().exits(1).resource(SCALED)["changes"]),
        ["spec.template.spec.containers[name=web].image"]
    );
}

#[test]
fn the_cluster_ip_rule_gives_synced_though_the_server_mirrors_the_field() {
    let scene = Scene::app(&["Service/web"]).git("Service/web", json!({"spec": {"clusterIP": "10.96.0.51"}}));
    assert_eq!(scene.diff().exits(1).resource("Service/web")["rejected"]["reason"], "immutable");
    let ignored = scene.ignoring(json!([{"group": "", "kind": "Service", "jsonPointers": ["/spec/clusterIP"]}]));
    assert_eq!(ignored.diff().exits(0).resource("Service/web")["rejected"]["reason"], "immutable");
    assert_eq!(
        ignored.sync_option("RespectIgnoreDifferences=true").diff().exits(0).resource("Service/web")["rejected"],
        Value::Null
    );

    let example = "examples/ignore-cluster-ip";
    driftcheck(&format!("diff --app {example}/app.yaml --repo {example} --live {example}/live.yaml"))
        .exits(0)
        .prints("ignored: spec.clusterIP");
}

#[test]
fn a_refusal_that_no_rule_covers_stays_out_of_sync() {
    let scene = Scene::app(&[SCALED]).git(SCALED, json!({"spec": {"pause": true}}));
    scene.ignoring(of_deployments("jsonPointers", &["/spec/replicas"])).diff().exits(1);
}

#[test]
fn group_and_kind_are_globs_and_names_are_exact() {
    for (selector, hides) in [
        (json!({"group": "*", "kind": "*"}), true),
        (json!({"group": "ap?s", "kind": "{Deploy*,Job}"}), true),
        (json!({"group": "apps", "kind": "Deployment", "name": "scaled", "namespace": "shop"}), true),
        (json!({"kind": "Deployment"}), false),
        (json!({"group": "apps", "kind": "Deployment", "name": "scal*"}), false),
        (json!({"group": "apps", "kind": "Deployment", "namespace": "other"}), false),
    ] {
        let mut rule = selector.clone();
        rule["jsonPointers"] = json!(["/spec/replicas"]);
        assert_eq!(Scene::app(&[SCALED]).ignoring(json!([rule])).diff().code == Some(0), hides, "{selector}");
    }
}

#[test]
fn pointers_take_escapes_and_an_emptied_map_is_no_difference() {
    let scene = Scene::app(&[WEB])
        .git(WEB, json!({"metadata": {"labels": {"example.com/a": "1"}}}))
        .git(WEB, annotation("b~c", "1"));
    scene
        .ignoring(of_deployments("jsonPointers", &["/metadata/labels/example.com~1a", "/metadata/annotations/b~0c"]))
        .diff()
        .exits(0);
}

#[test]
fn an_index_may_have_leading_zeros() {
    let args = "/spec/template/spec/containers/0/args";
    let scene = Scene::app(&[WEB]).git_at(WEB, args, json!(["first", "edited", "third"]));
    let with = |index| scene.clone().ignoring(of_deployments("jsonPointers", &[&format!("{args}/{index}")])).diff();
    with("01").exits(0);
    with("00").exits(1);
}

#[test]
fn an_earlier_removal_shifts_later_indexes() {
    let args = "/spec/template/spec/containers/0/args";
    let scene = Scene::app(&[WEB]).git_at(WEB, args, json!(["one", "two", "third"]));
    let with = |pointers: [usize; 2]| {
        let [first, second] = pointers.map(|index| format!("{args}/{index}"));
        scene.clone().ignoring(of_deployments("jsonPointers", &[&first, &second])).diff()
    };
    with([0, 0]).exits(0);
    assert_eq!(with([0, 1]).exits(1).resource(WEB)["changes"][0]["path"], format!("{args}/1"));
}

#[test]
fn jq_selects_by_content_and_one_that_fails_leaves_the_object() {
    let name = "Deployment/hotfixed";
    let with = |expression| Scene::app(&[name]).ignoring(of_deployments("jqPathExpressions", &[expression])).diff();
    with(r#".spec.template.spec.containers[] | select(.name == "web") | .image"#).exits(0);
    with(r#".spec.template.spec.containers[] | select(.name == "proxy")"#).exits(1);
    assert_eq!(with(".spec.template, .metadata.name[]").exits(1).resource(name)["sync"], "OutOfSync");
}

#[test]
fn jq_at_its_limit_is_unknown_even_with_nothing_to_hide() {
    let scene =
        Scene::app(&[WEB, "ConfigMap/settings"]).ignoring(of_deployments("jqPathExpressions", &["def f: f; f"]));
    let outcome = scene.run("diff -o json --max-jq-time 50ms");
    assert_eq!(outcome.exits(1).resource(WEB)["sync"], "Unknown");
    assert_eq!(outcome.resource("ConfigMap/settings")["sync"], "Synced");
}

#[test]
fn a_manager_hides_only_the_fields_that_it_owns() {
    let scene = Scene::app(&[SCALED, "Deployment/hotfixed"])
        .ignoring(of_deployments("managedFieldsManagers", &["kube-controller-manager"]));
    let outcome = scene.diff();
    assert_eq!(
        [&outcome.resource(SCALED)["sync"], &outcome.resource("Deployment/hotfixed")["sync"]],
        ["Synced", "OutOfSync"]
    );
    let blind = scene.live(SCALED, json!({"metadata": {"managedFields": null}})).diff();
    assert_eq!(blind.resource(SCALED)["sync"], "OutOfSync");
    assert!(blind.warnings("no-managed-fields")[0].contains("--show-managed-fields"));
}

#[test]
fn argocd_cm_has_rules_in_two_spellings() {
    let pointer = "jsonPointers: [/spec/replicas]";
    for (key, text) in [
        ("resource.customizations.ignoreDifferences.apps_Deployment", pointer),
        ("resource.customizations.ignoreDifferences.all", "managedFieldsManagers: [kube-controller-manager]"),
        ("resource.customizations", "apps/Deployment:\n  ignoreDifferences: |\n    jsonPointers: [/spec/replicas]"),
        ("resource.customizations", "'*/Deploy*':\n  ignoreDifferences: 'jqPathExpressions: [.spec.replicas]'"),
    ] {
        Scene::app(&[SCALED]).setting(key, text).diff().exits(0);
    }
    let core = Scene::app(&["ConfigMap/settings"]).git("ConfigMap/settings", json!({"data": {"size": "large"}}));
    core.setting("resource.customizations.ignoreDifferences.ConfigMap", "jsonPointers: [/data]").diff().exits(0);
}

#[test]
fn the_newer_spelling_replaces_the_older_for_one_kind() {
    let older = Scene::app(&[SCALED])
        .setting("resource.customizations", "apps/Deployment: {ignoreDifferences: 'jsonPointers: [/spec/replicas]'}");
    older
        .setting("resource.customizations.ignoreDifferences.apps_Deployment", "jsonPointers: [/spec/paused]")
        .diff()
        .exits(1);
}

#[test]
fn managers_do_not_work_under_a_wildcard_key() {
    let text = "'*/Deployment':\n  ignoreDifferences: 'managedFieldsManagers: [kube-controller-manager]'";
    let outcome = Scene::app(&[SCALED]).setting("resource.customizations", text).diff();
    assert_eq!(outcome.exits(1).warnings("ignore-rule-has-no-effect").len(), 1);
}

#[test]
fn all_matching_rules_apply() {
    let scene =
        Scene::app(&[SCALED]).git_at(SCALED, IMAGE, json!("web:2")).ignoring(of_deployments("jsonPointers", &[IMAGE]));
    scene.setting("resource.customizations.ignoreDifferences.all", "jsonPointers: [/spec/replicas]").diff().exits(0);
}

#[test]
fn a_sync_overwrites_an_ignored_field_unless_it_respects_the_rule() {
    let scene = Scene::app(&[SCALED])
        .git_at(SCALED, IMAGE, json!("web:2"))
        .ignoring(of_deployments("jsonPointers", &["/spec/replicas"]));
    let replicas = |scene: &Scene| {
        scene.run("diff -o json --with-objects").resource(SCALED)["predicted"]["spec"]["replicas"].clone()
    };
    assert_eq!(replicas(&scene), 2);
    assert_eq!(replicas(&scene.sync_option("RespectIgnoreDifferences=true")), 5);
}

#[test]
fn respecting_a_rule_finds_the_list_item_by_its_name() {
    let name = "Deployment/hotfixed";
    let containers = json!([{"name": "web", "image": "web:1"}, {"name": "proxy", "image": "proxy:2"}]);
    let scene = Scene::app(&[name])
        .git_at(name, "/spec/template/spec/containers", containers)
        .ignoring(of_deployments(
            "jqPathExpressions",
            &[r#".spec.template.spec.containers[] | select(.name == "web").image"#],
        ))
        .sync_option("RespectIgnoreDifferences=true");
    let predicted = scene.run("diff -o json --with-objects").resource(name)["predicted"].take();
    let images = [0, 1].map(|index| &predicted["spec"]["template"]["spec"]["containers"][index]["image"]);
    // Argo CD's patch brings live's order with it.
    assert_eq!(images, ["proxy:2", "web:hotfix"]);
}

#[test]
fn known_types_are_compared_in_canonical_form() {
    let name = "Widget/small";
    let pod = json!({"containers": [{"name": "main", "resources": {"limits": {"memory": "1024Mi"}}}]});
    let scene = Scene::app(&[name]).git(name, json!({"spec": {"cpu": "1000m", "timeout": "60s", "pod": pod}}));
    scene.diff().exits(1);
    let types = "- {field: spec.cpu, type: core/Quantity}\n- {field: spec.timeout, type: meta/v1/Duration}\n- {field: spec.pod, type: core/v1/PodSpec}";
    let known = scene.setting("resource.customizations.knownTypeFields.example.com_Widget", types);
    known.diff().exits(0);
    assert_eq!(fields(&known.git(name, json!({"spec": {"cpu": "2"}})).diff().resource(name)["changes"]), ["spec.cpu"]);
}

#[test]
fn a_rollouts_template_is_a_known_pod_spec() {
    let rollout = |cpu| {
        let pod = json!({"containers": [{"name": "web", "resources": {"requests": {"cpu": cpu}}}]});
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"template": {"spec": pod}}})
    };
    let mut scene = Scene::app(&[]);
    (scene.git, scene.live) = (vec![rollout("0.5")], vec![rollout("500m")]);
    scene.run("diff --tracking none").exits(0);
}

#[test]
fn a_rule_that_names_a_field_only_in_live_does_not_hide_it() {
    let name = "Deployment/hotfixed";
    let by_value = r#".spec.template.spec.containers[] | select(.image == "web:hotfix")"#;
    let by_value_beside_another = format!(".spec.minReadySeconds, ({by_value} | .image)");
    for expression in [by_value, &by_value_beside_another] {
        let scene = Scene::app(&[name])
            .git(name, json!({"spec": {"minReadySeconds": 5}}))
            .ignoring(of_deployments("jqPathExpressions", &[".spec.minReadySeconds", expression]));
        let changes = scene.diff().exits(1).resource(name)["changes"].take();
        assert_eq!(fields(&changes), ["spec.template.spec.containers[name=web].image"]);
        assert_eq!(changes[0]["from"], "web:hotfix");
        let respected = scene.sync_option("RespectIgnoreDifferences=true").diff().exits(1).resource(name);
        assert_eq!(fields(&respected["ineffective"]), ["spec.template.spec.containers[name=web].image"]);
    }
}

#[test]
fn a_pointer_into_a_list_that_shifts_invents_no_change() {
    let containers = "/spec/template/spec/containers";
    let mut scene = Scene::app(&[WEB]).ignoring(of_deployments("jsonPointers", &[IMAGE]));
    let first = json!({"name": "first", "image": "first:1"});
    scene.git[0].pointer_mut(containers).unwrap().as_array_mut().unwrap().insert(0, first);
    let changes = scene.diff().exits(1).resource(WEB)["changes"].take();
    assert_eq!(fields(&changes), ["spec.template.spec.containers[name=first]"]);
}

#[test]
fn a_hand_edit_that_a_rule_names_passes_the_gate() {
    let managed = json!([{
        "manager": "kubectl-edit", "operation": "Update", "apiVersion": "apps/v1", "fieldsType": "FieldsV1",
        "fieldsV1": {"f:spec": {"f:paused": {}}},
    }]);
    let scene = Scene::app(&[WEB]).live(WEB, json!({"metadata": {"managedFields": managed}, "spec": {"paused": true}}));
    let gate = |how, what| scene.clone().ignoring(of_deployments(how, &[what])).run("diff --fail-on unmanaged");
    gate("jsonPointers", "/spec/replicas").exits(1);
    gate("jsonPointers", "/spec/paused").exits(0);
    gate("managedFieldsManagers", "kubectl-scale").exits(1);
    gate("managedFieldsManagers", "kubectl-edit").exits(0);
}
