//! Custom resources, with their CRD and without.

use serde_json::{Value, json};

use super::story::*;

fn gear(spec: Value) -> Value {
    object("example.com/v1", "Gear", json!({"spec": spec}))
}

fn crd() -> Value {
    let port = json!({"type": "object", "properties": {"port": {"type": "integer"}, "protocol": {"type": "string", "default": "TCP"}}});
    let properties = json!({
        "size": {"type": "integer", "default": 1},
        "host": {"type": "string"},
        "pools": {"type": "object", "additionalProperties": {"type": "string"}},
        "ports": {"type": "array", "items": port, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["port"]},
    });
    let schema = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}});
    let version = |name: &str| json!({"name": name, "served": true, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "gears.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Gear", "plural": "gears"}, "versions": [version("v1"), version("v2")]},
    })
}

fn sync_with(crd: Value, git: &Value, live: &Value, flags: &str) -> Sync {
    let outcome = diff_all(std::slice::from_ref(git), &[live.clone(), crd], flags);
    Sync { resource: outcome.resource("Gear/web"), outcome }
}

#[test]
fn client_side_apply_replaces_a_list_that_server_side_apply_merges() {
    let (git, live) = (gear(json!({"ports": [{"port": 80}]})), gear(json!({"ports": [{"port": 80}, {"port": 81}]})));
    sync_with(crd(), &git, &live, "--apply client").stores("/spec/ports", json!([{"port": 80, "protocol": "TCP"}]));
    sync_with(crd(), &git, &live, "--apply server").is_synced();
}

#[test]
fn a_dropped_field_falls_back_to_its_default() {
    let last = gear(json!({"size": 3, "host": "a"}));
    sync_with(crd(), &gear(json!({})), &applied(&last, &last), "").stores("/spec", json!({"size": 1}));
}

#[test]
fn a_default_status_that_is_no_subresource_is_no_change() {
    let mut crd = crd();
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"] =
        json!({"type": "object", "default": {"phase": "New"}, "properties": {"phase": {"type": "string"}}});
    let live = gear(json!({"size": 1}));
    sync_with(crd, &gear(json!({})), &applied(&live, &live), "").is_synced();
}

#[test]
fn a_null_removes_only_when_it_is_new() {
    let (git, live) = (gear(json!({"host": null})), gear(json!({"host": "by-hand"})));
    sync_with(crd(), &git, &applied(&live, &gear(json!({}))), "").stores("/spec/host", Value::Null);
    sync_with(crd(), &git, &applied(&live, &git), "").is_synced();
}

#[test]
fn server_side_apply_refuses_a_null_that_has_no_default() {
    let live = managed(&gear(json!({"pools": {"a": "1"}})), &[applies(ARGO_CD, &["spec/pools/a"])]);
    sync_with(crd(), &gear(json!({"host": null})), &live, "").is_rejected("spec.host is null");
    sync_with(crd(), &gear(json!({"pools": {}})), &live, "").is_rejected("spec.pools becomes null");
    sync_with(crd(), &gear(json!({"size": null})), &live, "").stores("/spec", json!({"size": 1}));
}

#[test]
fn another_version_is_a_guess_only_behind_a_webhook() {
    let live = gear(json!({"host": "a"}));
    let git = with(&live, json!({"apiVersion": "example.com/v2"}));
    assert!(sync_with(crd(), &git, &live, "").is_synced().warning_codes().is_empty());
    let converting = with(&crd(), json!({"spec": {"conversion": {"strategy": "Webhook"}}}));
    let warnings = sync_with(converting, &git, &live, "").outcome.warnings("version-conversion");
    assert!(warnings[0].contains("kubectl get gear.v2.example.com"), "{warnings:?}");
}

#[test]
fn a_missing_crd_is_mentioned_only_when_the_content_changes() {
    let git = gear(json!({"ports": [{"port": 80}]}));
    let with_default = applied(&with(&git, json!({"spec": {"size": 1}})), &git);
    let result = sync(&git, &with_default, "");
    assert!(result.is_synced().warning_codes().is_empty());
    assert!(result.rows("unmanaged", &["field"]).is_empty());

    let with_default_in_list = applied(&gear(json!({"ports": [{"port": 80, "protocol": "TCP"}]})), &git);
    let result = sync(&git, &with_default_in_list, "");
    assert!(result.stores("/spec/ports", json!([{"port": 80}])).outcome.warnings("no-crd")[0].contains("--crd"));
}

#[test]
fn without_a_crd_managed_fields_show_the_keys_of_a_list() {
    let live = gear(
        json!({"ports": [{"port": 80, "protocol": "TCP"}, {"port": 81}, {"port": 82}], "selector": {"a": "1", "b": "2"}}),
    );
    let ours = applies(ARGO_CD, &[r#"spec/ports/{"port":80}/port"#, r#"spec/ports/{"port":81}/port"#]);
    let live = managed(&live, &[ours, updates("kubectl-edit", &[r#"spec/ports/{"port":82}/port"#, "spec/selector"])]);
    sync(&gear(json!({"ports": [{"port": 80}], "selector": {"a": "1"}})), &live, "")
        .stores("/spec", json!({"ports": [{"port": 80, "protocol": "TCP"}, {"port": 82}], "selector": {"a": "1"}}));
}
