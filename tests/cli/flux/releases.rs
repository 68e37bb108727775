use serde_json::{Value, json};

use super::{Fleet, config, edited, entry, object, secret, with};

pub const TEMPLATE: &str =
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }}}\ndata: {{ toJson .Values.data }}\n";

/// The HelmRelease shares its name with the Kustomization that deploys it.
pub fn fleet(spec: Value) -> Option<Fleet> {
    let fleet = Fleet::new(json!({}))?;
    fleet
        .0
        .write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}")
        .write("chart/templates/a.yaml", TEMPLATE);
    fleet.put("web/release.yaml", &[release(spec)]);
    Some(fleet)
}

pub fn release(spec: Value) -> Value {
    let chart = json!({"spec": {"chart": "./chart", "sourceRef": {"kind": "GitRepository", "name": "fleet"}}});
    object(
        "helm.toolkit.fluxcd.io/v2",
        "HelmRelease",
        "web",
        with(json!({"chart": chart, "releaseName": "site"}), spec),
    )
}

pub fn installed(data: Value) -> Value {
    let metadata = json!({
        "labels": {"app.kubernetes.io/managed-by": "Helm", "helm.toolkit.fluxcd.io/name": "web", "helm.toolkit.fluxcd.io/namespace": "shop"},
        "annotations": {"meta.helm.sh/release-name": "site", "meta.helm.sh/release-namespace": "shop"},
        "managedFields": [entry("helm-controller", "Apply", &data)]});
    with(config("site", data), json!({"metadata": metadata}))
}

#[test]
fn values_are_merged_in_order_and_post_renderers_follow() {
    let patch = json!([{"op": "add", "path": "/data/d", "value": "patched"}]).to_string();
    let Some(fleet) = fleet(
        json!({"releaseName": null, "targetNamespace": "mall", "values": {"data": {"b": "inline"}},
        "valuesFrom": [{"kind": "ConfigMap", "name": "v"}, {"kind": "Secret", "name": "v", "valuesKey": "c", "targetPath": "data.c"}],
        "postRenderers": [{"kustomize": {"patches": [{"target": {"kind": "ConfigMap"}, "patch": patch}]}}]}),
    ) else {
        return;
    };
    fleet.put(
        "web/values.yaml",
        &[config("v", json!({"values.yaml": "data: {a: map, b: map}"})), secret("v", json!({"c": "hunter2"}))],
    );
    assert_eq!(fleet.rendered("mall-web")["data"], json!({"a": "map", "b": "inline", "c": "hunter2", "d": "patched"}));
    assert_eq!(fleet.run("diff").never_shows("hunter2").resource("ConfigMap/mall-web")["namespace"], "mall");
}

#[test]
fn a_removed_value_is_removed_and_drift_is_said_to_stay() {
    let values = json!({"values": {"data": {"a": "1"}}});
    let Some(fleet) = fleet(values.clone()) else { return };
    let sync = |fleet: &Fleet, live: Value| {
        fleet.put("live.yaml", &[live]).run("diff").resource("ConfigMap/site")["sync"].take()
    };
    assert_eq!(sync(&fleet, installed(json!({"a": "1"}))), "Synced");
    assert_eq!(sync(&fleet, installed(json!({"a": "1", "b": "2"}))), "OutOfSync");
    assert_eq!(fleet.run("diff").warnings("drift-stays").len(), 0);
    let drifted = edited(installed(json!({})), "kubectl-edit", json!({"a": "2"}));
    assert_eq!(sync(&fleet, drifted.clone()), "OutOfSync");
    assert_eq!(fleet.run("diff").warnings("drift-stays").len(), 1);
    let detection = json!({"mode": "enabled", "ignore": [{"paths": ["/data/a"], "target": {"kind": "Config.*"}}]});
    assert_eq!(sync(&self::fleet(with(values, json!({"driftDetection": detection}))).unwrap(), drifted), "Synced");
}

#[test]
fn values_that_no_file_shows_are_never_guessed() {
    let Some(whole) = fleet(json!({"valuesFrom": [{"kind": "Secret", "name": "v"}]})) else { return };
    assert_eq!(whole.run("diff").prints("could change anything in the release").json()["sync"], "Unknown");
    let one = fleet(json!({"valuesFrom": [{"kind": "Secret", "name": "v", "targetPath": "data.a"}]})).unwrap();
    one.0.write(
        "chart/templates/a.yaml",
        TEMPLATE.replace("toJson .Values.data", "toJson (dict \"sum\" (sha256sum .Values.data.a))"),
    );
    let site = one.put("live.yaml", &[installed(json!({"sum": "abc"}))]).run("diff").resource("ConfigMap/site");
    assert!(site["sync"] == "Synced" && site["notCompared"].is_array(), "{site}");
}

#[test]
fn crds_are_written_as_the_policy_says() {
    let crd = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "as.example.com"},
        "spec": {"group": "example.com", "scope": "Cluster", "names": {"kind": "A", "plural": "as"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}]}});
    for (spec, is_installed, action) in [
        (json!({}), false, "create"),
        (json!({}), true, "none"),
        (json!({"upgrade": {"crds": "Create"}}), true, "create"),
    ] {
        let Some(fleet) = fleet(spec) else { return };
        if is_installed {
            fleet.put("live.yaml", &[installed(json!({}))]);
        }
        let report = fleet.put("chart/crds/a.yaml", std::slice::from_ref(&crd)).run("diff");
        assert_eq!(report.resource("CustomResourceDefinition/as.example.com")["action"], action);
    }
}

#[test]
fn a_forced_upgrade_replaces_what_others_wrote_unless_it_is_server_side() {
    let live = edited(installed(json!({"a": "1"})), "some-operator", json!({"more": "2"}));
    for (force, server_side, sync) in
        [(true, "disabled", "OutOfSync"), (false, "disabled", "Synced"), (true, "enabled", "Synced")]
    {
        let upgrade = json!({"force": force, "serverSideApply": server_side});
        let Some(fleet) = fleet(json!({"values": {"data": {"a": "1"}}, "upgrade": upgrade})) else { return };
        let report = fleet.put("live.yaml", std::slice::from_ref(&live)).run("plan");
        assert_eq!(report.resource("ConfigMap/site")["sync"], sync, "{upgrade}");
        assert_eq!(report.never_shows("Replace=true").stdout.contains("spec.upgrade.force"), sync == "OutOfSync");
    }
}

#[test]
fn a_release_that_gets_another_chart_or_name_is_uninstalled_first() {
    let Some(fleet) = fleet(json!({"values": {"data": {"a": "1"}}})) else { return };
    let diff = |name: &str, chart: &str| {
        let last = json!({"version": 1, "name": name, "namespace": "shop", "chartName": chart});
        let own = with(release(json!({})), json!({"status": {"storageNamespace": "shop", "history": [last]}}));
        let metadata = json!({"name": name, "annotations": {"meta.helm.sh/release-name": name}});
        fleet.put("live.yaml", &[own, with(installed(json!({"a": "1"})), json!({"metadata": metadata}))]).run("diff")
    };
    assert_eq!(diff("site", "chart").warnings("release-reinstalled").len(), 0);
    let report = diff("site", "other");
    assert!(report.warnings("release-reinstalled")[0].contains("another chart"));
    assert_eq!(report.resource("ConfigMap/site")["recreate"], true);
    let report = diff("old", "chart");
    assert!(report.warnings("release-reinstalled")[0].contains("another name"));
    assert_eq!(
        ["old", "site"].map(|name| report.resource(&format!("ConfigMap/{name}"))["action"].take()),
        ["prune", "create"]
    );
}

#[test]
fn a_release_that_was_upgraded_renders_as_an_upgrade() {
    let Some(fleet) = fleet(json!({})) else { return };
    let template =
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: mode\ndata:\n  upgrade: '{{ .Release.IsUpgrade }}'\n";
    fleet.0.write("chart/templates/mode.yaml", template);
    for (version, is_upgrade) in [(1, "false"), (2, "true")] {
        fleet.put("live.yaml", &[with(release(json!({})), json!({"status": {"history": [{"version": version}]}}))]);
        assert_eq!(fleet.rendered("mode")["data"]["upgrade"], is_upgrade);
    }
}
