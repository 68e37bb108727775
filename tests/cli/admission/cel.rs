//! The language and its limits.

use serde_json::{Value, json};

use super::{assert_refused, core, diff, files, namespace, policy, with};

fn settings() -> Value {
    core("ConfigMap", "settings", json!({"data": {"a": "1", "b": "two words"}}))
}

#[test]
fn each_expression_gives_what_it_does_on_a_server() {
    let lines = include_str!("expressions.txt").lines().filter(|line| !line.starts_with('#'));
    let cases: Vec<_> = lines.map(|line| line.split_once(' ').unwrap()).collect();
    let (mut git, mut live) = (Vec::new(), vec![namespace(json!({}))]);
    for (number, (_, expression)) in cases.iter().enumerate() {
        let name = format!("case-{number}");
        let binding =
            json!({"policyName": name, "matchResources": {"objectSelector": {"matchLabels": {"case": name}}}});
        let named = |object| with(object, json!({"metadata": {"name": name, "labels": {"case": name}}}));
        live.extend(policy("configmaps", expression, json!({}), binding).into_iter().map(named));
        git.push(named(settings()));
    }
    let outcome = diff(&git, &live);
    let unchecked = outcome.warnings("admission-not-checked");
    for (number, (expected, expression)) in cases.into_iter().enumerate() {
        let rejected = &outcome.resource(&format!("ConfigMap/case-{number}"))["rejected"];
        let found = match rejected["message"].as_str() {
            Some(message) if message.contains("failed expression") => "false",
            Some(_) => "error",
            None if unchecked.iter().any(|warning| warning.contains(&format!("case-{number}:"))) => "unknown",
            None => "true",
        };
        assert_eq!(found, expected.replace("newer", "true"), "{expression}: {rejected}");
    }
}

#[test]
fn past_a_limit_the_resource_is_unknown() {
    let doubled = ".map(s, s + s)".repeat(40);
    let cases = [
        ("lists.range(100).all(a, lists.range(100).all(b, true))", "--max-cel-cost 5000", "--max-cel-cost"),
        (&format!("size(['a']{doubled}) == 1"), "--max-cel-memory 1MiB", "--max-cel-memory"),
        (&format!("{}0 == 0", "0+".repeat(40_000)), "", "too long"),
    ];
    for (expression, flags, words) in cases {
        let scratch = files(&[settings()], &policy("configmaps", expression, json!({}), json!({})));
        let resource = scratch
            .run(&format!("diff --git git.json --live live.json -o json {flags}"))
            .resource("ConfigMap/settings");
        assert_eq!((&resource["sync"], &resource["rejected"]), (&json!("Unknown"), &Value::Null));
        assert!(resource["message"].as_str().unwrap().contains(words), "{resource}");
    }
}

#[test]
fn a_policy_in_git_with_a_syntax_error_is_refused() {
    let outcome = diff(&policy("pods", "object.spec.( > 1", json!({}), json!({})), &[settings()]);
    assert_refused(&outcome.resource("ValidatingAdmissionPolicy/rule"), "rejected", "server", "is not valid CEL");
}
