//! ValidatingAdmissionPolicies and webhooks.

use serde_json::{Value, json};

use super::*;

fn plain(resource: &str, expression: &str) -> Vec<Value> {
    policy(resource, expression, json!({}), json!({}))
}

#[test]
fn deny_refuses_and_warn_only_warns() {
    let spec = json!({"validations": [{"expression": "false", "messageExpression": "object.kind + ' is not wanted'"}]});
    let denied = diff(&[web()], &policy("deployments", "", spec.clone(), json!({})));
    let words =
        "ValidatingAdmissionPolicy rule (live.json:1) with the binding bound denies it: Deployment is not wanted";
    assert_refused(&denied.resource("Deployment/web"), "rejected", "policy", words);
    let warned = diff(&[web()], &policy("deployments", "", spec, json!({"validationActions": ["Warn"]})));
    assert_admitted(&warned.resource("Deployment/web"));
    assert_warns(&warned, "admission-warning", "Deployment is not wanted");
}

#[test]
fn parameters_are_missing_only_where_the_dump_shows_it() {
    let spec = json!({"paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}});
    let binding = json!({"paramRef": {"name": "limits", "parameterNotFoundAction": "Deny"}});
    let rules = policy("deployments", "object.spec.replicas <= int(params.data.most)", spec, binding);
    let beside = |name, most| {
        diff(&[web()], &[rules.clone(), vec![core("ConfigMap", name, json!({"data": {"most": most}}))]].concat())
    };
    assert_admitted(&beside("limits", "1").resource("Deployment/web"));
    assert_refused(&beside("limits", "0").resource("Deployment/web"), "rejected", "policy", "failed expression");
    assert_refused(&beside("other", "1").resource("Deployment/web"), "rejected", "policy", "do not exist");
    let uncovered = diff(&[web()], &rules);
    assert_admitted(&uncovered.resource("Deployment/web"));
    assert_warns(&uncovered, "admission-not-checked", "ConfigMap shop/limits");
}

#[test]
fn what_only_the_server_knows_is_a_warning() {
    let by_user = json!({"matchConditions": [{"name": "user", "expression": "request.userInfo.username != 'argo'"}]});
    let by_label = json!({"matchResources": {"namespaceSelector": {"matchLabels": {"tier": "prod"}}}});
    for (spec, binding, words) in
        [(by_user, json!({}), "the user"), (json!({}), by_label, "the Namespace, which is not in the dump")]
    {
        let outcome = diff(&[web()], &policy("deployments", "false", spec, binding));
        assert_admitted(&outcome.resource("Deployment/web"));
        assert_warns(&outcome, "admission-not-checked", words);
    }
}

#[test]
fn a_prune_can_be_refused() {
    let live =
        [plain("configmaps", "request.operation != 'DELETE'"), vec![tracked(core("ConfigMap", "old", json!({})))]];
    assert_refused(&sync(&[web()], &live.concat()).resource("ConfigMap/old"), "rejected", "policy", "DELETE");
}

#[test]
fn a_policy_of_the_same_sync_counts_if_it_comes_first() {
    let synced = |wave| {
        let rules = plain("deployments", "false").into_iter().map(|rule| in_wave(wave, rule));
        sync(&rules.chain([web()]).collect::<Vec<_>>(), &[namespace(json!({}))])
    };
    assert_refused(&synced(-1).resource("Deployment/web"), "rejected", "policy", "git.json:1");
    let later = synced(1);
    assert_admitted(&later.resource("Deployment/web"));
    assert_warns(&later, "would-be-refused", "Deployment shop/web would be refused at the next write");
}

#[test]
fn no_message_shows_a_secrets_value() {
    let secret = core("Secret", "db", json!({"stringData": {"password": "planted"}}));
    let message = json!({"expression": "false", "messageExpression": "object.data.password"});
    for validation in [message, json!({"expression": "{'a': true}[object.data.password]"})] {
        let rules = policy("secrets", "", json!({"validations": [validation]}), json!({}));
        let outcome = diff(std::slice::from_ref(&secret), &rules);
        assert_refused(&outcome.never_shows("cGxhbnRlZA").resource("Secret/db"), "rejected", "policy", "denies it");
    }
}

#[test]
fn a_webhook_is_named_once_and_in_the_plan() {
    let hook = |name, resource| {
        let rule = json!({"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE"], "resources": [resource]});
        json!({"name": name, "rules": [rule]})
    };
    let hooks = json!({"webhooks": [hook("inject.example.com", "pods"), hook("other.example.com", "secrets")]});
    let live = [object(ADMISSION, "MutatingWebhookConfiguration", "mesh", hooks)];
    let git = [web(), deployment("api", 1, json!({}), json!({}))];
    assert_warns(&diff(&git, &live), "webhook-not-run", "shop/api: the webhook inject.example.com");
    let plan = files(&git, &live).run("plan --git git.json --live live.json");
    plan.prints("would complete").prints("not checked: the webhook inject.example.com").never_shows("other.example");
}
