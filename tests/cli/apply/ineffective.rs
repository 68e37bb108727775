//! Edits in Git that a sync does not carry out, or overdoes.

use serde_json::{Value, json};

use super::story::*;

#[track_caller]
fn assert_ineffective(result: &Sync, field: &str, words: &str) {
    assert_eq!(result.rows("ineffective", &["field"]), [field]);
    let message = &result.rows("ineffective", &["message"])[0];
    assert!(message.contains(words), "{message}");
    assert!(result.rows("unmanaged", &["field"]).is_empty());
}

fn with_pod_spec(spec: Value) -> Value {
    with(&deployment(json!({})), json!({"spec": {"template": {"spec": spec}}}))
}

#[test]
fn removing_a_key_of_string_data() {
    let secret = |body: Value| object("v1", "Secret", body);
    let git = secret(json!({"stringData": {"user": "shop"}}));
    let live = secret(json!({"data": {"user": "c2hvcA==", "old": "aHVudGVyMg=="}}));
    let client_side = applied(&live, &secret(json!({"stringData": {"user": "shop", "old": "hunter2"}})));
    for live in [client_side, managed(&live, &[applies(ARGO_CD, &["stringData/user", "stringData/old"])])] {
        let result = sync(&git, &live, "");
        assert_ineffective(result.is_synced(), "data.old", "stringData");
        result.outcome.never_shows("aHVudGVyMg").never_shows("hunter2");
    }
}

#[test]
fn removing_or_emptying_a_service_account_name() {
    let last = with_pod_spec(json!({"serviceAccountName": "admin"}));
    for git in [deployment(json!({})), with_pod_spec(json!({"serviceAccountName": ""}))] {
        let result = sync(&git, &applied(&last, &last), "");
        assert_ineffective(result.is_synced(), "spec.template.spec.serviceAccountName", "serviceAccountName: default");
    }
}

#[test]
fn changing_the_old_spelling_of_a_service_account() {
    let last = with_pod_spec(json!({"serviceAccount": "old"}));
    let result = sync(&with_pod_spec(json!({"serviceAccount": "new"})), &applied(&last, &last), "");
    assert_ineffective(result.is_synced(), "spec.template.spec.serviceAccount", "deprecated field");
}

#[test]
fn removing_a_node_port_but_not_leaving_it_null() {
    let on_node = |port: Value| object("v1", "Service", json!({"spec": {"type": "NodePort", "ports": [port]}}));
    let pinned = on_node(json!({"port": 80, "nodePort": 30080}));
    let result = sync(&on_node(json!({"port": 80})), &applied(&pinned, &pinned), "");
    assert_ineffective(result.is_synced(), "spec.ports[port=80,protocol=TCP].nodePort", "the server keeps");
    let git = on_node(json!({"port": 80, "nodePort": null}));
    assert!(sync(&git, &applied(&pinned, &git), "").is_synced().rows("ineffective", &["field"]).is_empty());
}

#[test]
fn removing_a_field_that_another_manager_shares() {
    let live = managed(&config_map(json!({"a": "1"})), &[applies(ARGO_CD, &["data/a"]), updates("helm", &["data/a"])]);
    assert_ineffective(sync(&config_map(json!({})), &live, "").is_synced(), "data.a", "also owned by helm");
}

#[test]
fn removing_one_of_two_duplicates_deletes_both() {
    let last = with_env("A=1 B=1 A=2");
    let result = sync(&with_env("A=1 B=1"), &applied(&last, &last), "");
    assert_ineffective(
        result.stores_env("B=1"),
        "spec.template.spec.containers[name=web].env[name=A]",
        "deletes every item",
    );
    assert_eq!(result.warning_codes(), ["duplicate-list-key"]);
}

#[test]
fn a_second_protocol_overwrites_the_first() {
    let last = service(json!({"ports": [{"name": "tcp", "port": 53}]}));
    let git = service(json!({"ports": [{"name": "tcp", "port": 53}, {"name": "udp", "port": 53, "protocol": "UDP"}]}));
    let result = sync(&git, &applied(&last, &last), "");
    result.stores("/spec/ports", json!([{"name": "tcp", "port": 53, "protocol": "UDP", "targetPort": 53}]));
    assert_ineffective(&result, "spec.ports[port=53]", "server-side apply");
    assert_eq!(result.warning_codes(), ["duplicate-list-key"]);
}

#[test]
fn a_duplicate_put_before_the_live_item_overwrites_it() {
    let last = with_env("A=1");
    let result = sync(&with_env("A=2 A=1"), &applied(&last, &last), "");
    assert_eq!(result.stores_env("A=2").warning_codes(), ["duplicate-list-key"]);
}

#[test]
fn rules_of_an_aggregated_role() {
    let aggregation = json!({"clusterRoleSelectors": [{"matchLabels": {"view": "true"}}]});
    let role = object(
        "rbac.authorization.k8s.io/v1",
        "ClusterRole",
        json!({"metadata": {"namespace": null}, "aggregationRule": aggregation}),
    );
    let live = with(&role, json!({"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]}));
    assert!(sync(&role, &applied(&live, &role), "").is_synced().rows("unmanaged", &["field"]).is_empty());
    let git = with(&role, json!({"rules": []}));
    assert_ineffective(&sync(&git, &applied(&live, &git), ""), "rules", "remove `rules` from Git");
}

#[test]
fn egress_rules_under_policy_types_that_were_defaulted_before() {
    let last = object("networking.k8s.io/v1", "NetworkPolicy", json!({"spec": {"podSelector": {}}}));
    let git = with(&last, json!({"spec": {"egress": [{"ports": [{"port": 53}]}]}}));
    assert_ineffective(&sync(&git, &applied(&last, &last), ""), "spec.egress", "policyTypes");
}

#[test]
fn a_field_behind_a_feature_gate() {
    let last = deployment(json!({}));
    let result = sync(&with_pod_spec(json!({"hostnameOverride": "web"})), &applied(&last, &last), "");
    assert_ineffective(result.is_synced(), "spec.template.spec.hostnameOverride", "HostnameOverride");
    assert_eq!(result.warning_codes(), ["feature-gate"]);
}
