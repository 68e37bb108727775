//! A field as a report prints it works in `--ignore`.

use serde_json::{Value, json};

use crate::support::Scratch;

fn deployment(pod: Value) -> String {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"selector": {"matchLabels": {"app": "web"}}, "template": template}}).to_string()
}

/// Differs in every form of path that a report prints.
fn sides() -> Scratch {
    let side = |version: u16| {
        let container = json!({
            "name": "c", "image": format!("web:{version}"), "args": ["serve", version.to_string()],
            "ports": [{"containerPort": 53, "name": format!("tcp{version}")}, {"containerPort": 53, "protocol": "UDP"}],
            "volumeMounts": [{"name": "v", "mountPath": "/a:/b,c[0]d", "subPath": version.to_string()}],
        });
        deployment(
            json!({"containers": [container], "nodeSelector": {"example.com/pool": version.to_string()}, "volumes": [{"name": "v"}]}),
        )
    };
    Scratch::with(&[("git.json", &side(1)), ("live.json", &side(2))])
}

fn changed(scratch: &Scratch, rule: &str) -> Vec<String> {
    let outcome = scratch.run_args(&["compare", "live.json", "git.json", "-o", "json", "--ignore", rule]);
    assert_eq!(outcome.list("warnings"), [Value::Null; 0], "{rule}");
    let changes = outcome.resource("Deployment/web")["changes"].clone();
    changes.as_array().unwrap().iter().map(|change| change["field"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_printed_field_hides_just_its_own_change() {
    let scratch = sides();
    let all = changed(&scratch, "spec.paused");
    assert_eq!(all.len(), 5);
    for field in &all {
        for rule in [field.clone(), format!("Deployment/web:{field}")] {
            assert_eq!(changed(&scratch, &rule), Vec::from_iter(all.iter().filter(|other| *other != field).cloned()));
        }
    }
}

#[test]
fn a_star_is_any_key_item_or_text() {
    let scratch = sides();
    for (rule, left) in [
        ("*:spec.template.spec.containers[*].image", 4),
        ("Deployment:/spec/template/spec/containers/*/image", 4),
        ("spec.template.spec.nodeSelector[\"example.com/*\"]", 4),
        ("spec.template.spec.containers[name=*].*", 1),
        ("spec.template.spec.containers[name=other].*", 5),
        ("Deployment:spec.*", 0),
    ] {
        assert_eq!(changed(&scratch, rule).len(), left, "{rule}");
    }
}

#[test]
fn a_rule_that_cannot_match_is_a_warning() {
    for (rule, why) in [
        ("Deployment:spec.replcas", "did you mean \"replicas\""),
        ("Deployment:/spec/replcas", "did you mean \"replicas\""),
        ("spec.template.spec.containers.image", "containers[*]"),
        ("spec.template.spec.containers[nmae=c].image", "did you mean \"name\""),
        ("Deployment:/spec/template/spec/containers[name=c]/image", "only by its index"),
        ("metadata.labels.example.com", "a key that has dots"),
    ] {
        sides()
            .run_args(&["diff", "--git", "git.json", "--live", "live.json", "--ignore", rule])
            .exits(1)
            .complains(why);
    }
}

#[test]
fn explain_suggests_keys_and_not_indexes() {
    let outcome = super::example().run("explain --git manifests -n shop --live live.yaml");
    outcome.prints("--ignore 'Deployment/web:spec.template.spec.containers[name=web].image'");
}

#[test]
fn explain_finds_the_right_item_where_keys_repeat() {
    let alias = |host: &str| json!({"ip": "192.0.2.7", "hostnames": [host]});
    let pod =
        |aliases: Value| deployment(json!({"containers": [{"name": "c", "image": "web:1"}], "hostAliases": aliases}));
    let applied = pod(json!([alias("a"), alias("b")]));
    let mut live: Value = serde_json::from_str(&applied).unwrap();
    live["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": applied});
    let scratch = Scratch::with(&[("git.json", &pod(json!([alias("b")]))), ("live.json", &live.to_string())]);
    let stories = scratch.run("explain --git git.json --live live.json -o json").resource("Deployment/web")["explanation"]["fields"].clone();
    let told: Vec<_> = stories
        .as_array()
        .unwrap()
        .iter()
        .map(|story| json!([story["live"], story["git"], story["lastApplied"]]))
        .collect();
    assert_eq!(told, [json!([alias("a"), null, alias("a")]), json!([alias("b"), alias("b"), alias("b")])]);
}
