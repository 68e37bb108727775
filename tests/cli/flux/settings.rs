//! No field of a spec, and no object of the root folder, is passed over in silence.

use serde_json::{Value, json};

use super::{Fleet, applied, config, edited, fleet_source, kustomization, object, with};
use crate::support::has_programs;

fn synced_fleet(spec: Value) -> Option<Fleet> {
    let fleet = Fleet::new(spec)?;
    fleet.put("web/a.yaml", &[config("a", json!({"k": "1"}))]).put("live.yaml", &[applied("a", json!({"k": "1"}))]);
    Some(fleet)
}

/// A value that sets every field of `schema`.
fn filled(schema: &Value) -> Value {
    match (schema["properties"].as_object(), schema.get("items")) {
        (Some(fields), _) => fields.iter().map(|(name, field)| (name.clone(), filled(field))).collect(),
        (None, Some(item)) => json!([filled(item)]),
        (None, None) => json!("x"),
    }
}

#[test]
fn every_field_in_the_crds_of_flux_is_known() {
    let Some(fleet) = Fleet::new(json!({})).filter(|_| has_programs(&["flux", "yq"])) else { return };
    fleet.0.write("flux.yaml", fleet.0.tool("flux install --export"));
    let printed = fleet.0.tool("yq -ojson -I0 select(.kind==\"CustomResourceDefinition\").spec flux.yaml");
    let mut objects = Vec::new();
    for crd in printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (group, kind) = (crd["group"].as_str().unwrap(), crd["names"]["kind"].as_str().unwrap());
        let spec = filled(&crd["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]);
        objects.push(object(&format!("{group}/v1"), kind, "all", with(spec, json!({"canary": 1}))));
        let chart = json!({"chartRef": {"kind": kind, "name": "all"}});
        let user = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", &kind.to_lowercase(), chart);
        objects.extend(group.starts_with("source.").then_some(user));
    }
    let warnings = fleet.put("cluster/web.yaml", &objects).run("diff").warnings("setting-not-judged");
    let unknown: Vec<_> = warnings.iter().filter(|warning| warning.contains("is no field of Flux")).collect();
    assert!(
        unknown.len() == 1 && unknown[0].starts_with("spec.canary ") && unknown[0].contains("5 more"),
        "{unknown:?}"
    );
}

#[test]
fn a_field_that_is_not_known_makes_its_unit_unknown() {
    let Some(fleet) = synced_fleet(json!({"targetNamespce": "mall"})) else { return };
    assert_eq!(fleet.run("diff").prints("did you mean").application("web")["sync"], "Unknown");
}

#[test]
fn a_field_that_is_not_modelled_is_named() {
    let Some(fleet) = synced_fleet(json!({})) else { return };
    assert_eq!(fleet.run("diff").exits(0).warnings("setting-not-judged").len(), 0);
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"serviceAccountName": "tenant"}))]);
    fleet.put("cluster/source.yaml", &[fleet_source(json!({"verify": {"mode": "HEAD"}, "suspend": false}))]);
    let warnings = fleet.run("diff").exits(0).warnings("setting-not-judged");
    let fields: Vec<_> = warnings.iter().filter_map(|warning| warning.split(' ').next()).collect();
    assert_eq!(fields, ["spec.verify", "spec.serviceAccountName"]);
}

#[test]
fn an_account_that_does_not_exist_and_has_no_binding_can_write_nothing() {
    let Some(fleet) = synced_fleet(json!({"serviceAccountName": "tenant"})) else { return };
    let account =
        |name| json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": "shop"}});
    let binding = |kind, namespace, name| {
        json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": {"name": name, "namespace": namespace},
            "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": "shop"}]})
    };
    let judged = |live: &[Value]| {
        let report = fleet.put("live.yaml", live).run("diff");
        (report.resource("ConfigMap/a")["rejected"].is_object(), report.warnings("service-account-missing").len())
    };
    let (default, admin) = (account("default"), binding("ClusterRoleBinding", "", "cluster-admin"));
    assert_eq!(judged(&[config("other", json!({}))]), (false, 0));
    assert_eq!(judged(&[default.clone(), account("tenant")]), (false, 0));
    assert_eq!(judged(std::slice::from_ref(&default)), (false, 1));
    assert_eq!(judged(&[default.clone(), admin.clone(), binding("RoleBinding", "shop", "tenant")]), (false, 1));
    let live = [default, admin, binding("RoleBinding", "shop", "other")];
    assert_eq!(judged(&live), (true, 0));
    fleet.put("cluster/db.yaml", &[kustomization("db", json!({}))]).put("db/account.yaml", &[account("tenant")]);
    assert_eq!(judged(&live), (false, 0));
}

#[test]
fn the_ignore_rules_of_a_kustomization_hide_drift_in_the_fields_that_they_name() {
    let Some(fleet) = synced_fleet(json!({})) else { return };
    fleet.put("live.yaml", &[edited(applied("a", json!({})), "some-operator", json!({"k": "2"}))]);
    for (path, kind, sync) in
        [("/data/k", "ConfigMap", "Synced"), ("/data/k", "Secret", "OutOfSync"), ("/data/x", "", "OutOfSync")]
    {
        let rules = json!({"ignore": [{"paths": [path], "target": {"kind": kind}}]});
        let report = fleet.put("cluster/web.yaml", &[kustomization("web", rules)]).run("diff");
        assert_eq!(report.resource("ConfigMap/a")["sync"], sync, "{path} {kind}");
    }
}

#[test]
fn a_root_object_that_nothing_deploys_is_named_and_its_edits_are_shown() {
    let Some(fleet) = synced_fleet(json!({})) else { return };
    assert_eq!(fleet.run("diff").warnings("not-deployed").len(), 0);
    fleet.put("cluster/loose.yaml", &[config("loose", json!({"k": "old"}))]).0.commit();
    assert!(fleet.run("diff").warnings("not-deployed")[0].contains("ConfigMap shop/loose"));
    fleet.put("cluster/loose.yaml", &[config("loose", json!({"k": "new"}))]);
    for command in ["compare HEAD", "diff --base HEAD"] {
        assert_eq!(fleet.run(command).list("edits")[0]["name"], "loose", "{command}");
    }
    fleet.put("cluster/root.yaml", &[kustomization("cluster", json!({}))]);
    assert_eq!(fleet.run("diff").warnings("not-deployed").len(), 0);
}

#[test]
fn a_resource_set_is_said_not_to_be_rendered_and_may_hide_a_dependency() {
    let Some(fleet) = synced_fleet(json!({"dependsOn": [{"name": "generated"}]})) else { return };
    assert_eq!(fleet.run("diff").warnings("dependency-missing").len(), 1);
    let set = object("fluxcd.controlplane.io/v1", "ResourceSet", "tenants", json!({}));
    for file in ["cluster/set.yaml", "web/set.yaml"] {
        let report = fleet.put(file, std::slice::from_ref(&set)).run("diff");
        assert!(report.warnings("not-followed")[0].contains("ResourceSet shop/tenants"), "{file}");
        assert_eq!(report.warnings("dependency-missing").len(), 0, "{file}");
        fleet.0.tool(&format!("rm {file}"));
    }
}
