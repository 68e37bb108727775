//! Where the chart of a HelmRelease comes from.

use std::fs;

use serde_json::{Value, json};

use super::releases::{TEMPLATE, fleet, installed, release};
use super::{Fleet, source};

const CHART_LAYER: &str = "application/vnd.cncf.helm.chart.content.v1.tar+gzip";

/// The chart shows its version.
fn versioned(spec: Value) -> Option<Fleet> {
    let fleet = fleet(spec)?;
    fleet.0.write("chart/templates/a.yaml", TEMPLATE.replace(".Values.data", "(dict \"v\" .Chart.Version)"));
    Some(fleet)
}

fn package(fleet: &Fleet, version: &str, folder: &str) {
    fleet.0.tool(&format!("helm package chart --version {version} --destination {folder}"));
}

#[test]
fn a_helm_repository_gives_the_best_cached_version_to_a_template_or_a_helm_chart() {
    let chart = json!({"chart": "chart", "version": "1.x", "sourceRef": {"kind": "HelmRepository", "name": "charts"}});
    let by_reference = json!({"chart": null, "chartRef": {"kind": "HelmChart", "name": "mine"}});
    for (spec, url, pull) in [
        (
            json!({"chart": {"spec": chart}}),
            "https://charts.example.com",
            "helm pull chart --repo https://charts.example.com",
        ),
        (by_reference, "oci://charts.example.com", "helm pull oci://charts.example.com/chart"),
    ] {
        let Some(fleet) = versioned(spec) else { return };
        let sources =
            [source("HelmRepository", "charts", json!({"url": url})), source("HelmChart", "mine", chart.clone())];
        fleet.put("web/sources.yaml", &sources).run("render --print-missing").prints(pull);
        assert_eq!(fleet.run("diff").json()["sync"], "Unknown");
        for version in ["1.0.0", "1.2.0", "2.0.0"] {
            package(&fleet, version, "cache/charts.example.com");
        }
        assert_eq!(fleet.rendered("site")["data"]["v"], "1.2.0");
    }
}

#[test]
fn an_oci_chart_gets_the_digest_in_its_version_where_the_cache_shows_it() {
    let Some(fleet) = versioned(json!({"chart": null, "chartRef": {"kind": "OCIRepository", "name": "mine"}})) else {
        return;
    };
    let spec = json!({"url": "oci://registry.example.com/chart", "ref": {"tag": "1.2.0"},
        "layerSelector": {"mediaType": CHART_LAYER, "operation": "copy"}});
    fleet.put("web/source.yaml", &[source("OCIRepository", "mine", spec)]);
    package(&fleet, "1.2.0", "cache/registry.example.com");
    let site =
        |version| fleet.put("live.yaml", &[installed(json!({"v": version}))]).run("diff").resource("ConfigMap/site");
    assert_eq!([&site("1.2.0+0123456789ab")["sync"], &site("1.1.0+0123456789ab")["sync"]], ["Synced", "OutOfSync"]);

    let chart = fs::read(fleet.0.path("cache/registry.example.com/chart-1.2.0.tgz")).unwrap();
    let (folder, config) = ("cache/oci/registry.example.com/chart/1.2.0", "application/vnd.cncf.helm.config.v1+json");
    let digest = fleet.0.oci_layout(folder, config, &[(CHART_LAYER, &chart)]);
    assert_eq!(fleet.rendered("site")["data"]["v"], format!("1.2.0+{}", &digest["sha256:".len()..][..12]));
    assert_eq!(site("1.2.0+0123456789ab")["sync"], "OutOfSync");
}

#[test]
fn values_files_replace_the_charts_own_values() {
    let Some(fleet) = fleet(json!({})) else { return };
    fleet.0.write("chart/values.yaml", "data: {a: default, b: default}").write("prod.yaml", "data: {b: prod}");
    let with_chart = |spec| fleet.put("web/release.yaml", &[release(json!({"chart": {"spec": spec}}))]);
    let data = |spec| with_chart(spec).rendered("site")["data"].take();
    assert_eq!(data(json!({"valuesFiles": ["./prod.yaml"]})), json!({"b": "prod"}));
    assert_eq!(data(json!({"valuesFiles": ["chart/values.yaml", "prod.yaml"]})), json!({"a": "default", "b": "prod"}));
    assert_eq!(
        data(json!({"valuesFiles": ["gone.yaml", "prod.yaml"], "ignoreMissingValuesFiles": true})),
        json!({"b": "prod"})
    );
    with_chart(json!({"valuesFiles": ["gone.yaml"]}))
        .run("render")
        .exits(2)
        .complains("gone.yaml: valuesFiles names it");
}

#[test]
fn an_edited_chart_that_keeps_its_version_is_said_not_to_take_effect() {
    for (strategy, version, warnings) in
        [("ChartVersion", "1.0.0", 1), ("ChartVersion", "1.0.1", 0), ("Revision", "1.0.0", 0)]
    {
        let Some(fleet) = fleet(json!({"chart": {"spec": {"reconcileStrategy": strategy}}})) else { return };
        fleet.0.commit().write("chart/values.yaml", "data: {a: new}");
        fleet.0.write("chart/Chart.yaml", format!("{{apiVersion: v2, name: chart, version: {version}}}"));
        assert_eq!(
            fleet.run("diff --base HEAD").warnings("chart-version-unchanged").len(),
            warnings,
            "{strategy} {version}"
        );
    }
}
