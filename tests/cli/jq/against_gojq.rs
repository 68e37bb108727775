//! For each expression and each leaf of an object: a change of that leaf is hidden exactly when gojq hides it.

use serde_json::{Value, json};

use super::{DIFF, scratch, widget};
use crate::support::{Outcome, Scratch, has_programs};

const EXPRESSIONS: &str = include_str!("expressions.txt");

fn spec() -> Value {
    json!({
        "replicas": 2,
        "paused": true,
        "args": ["--port=80", "--seed=1"],
        "labels": {"app.kubernetes.io/name": "web", "team": "café crew"},
        "webhooks": [{"clientConfig": {"caBundle": "abc", "url": "a"}}, {"rules": "none"}],
        "containers": [
            {"name": "web", "image": "web:1", "port": 80, "tier": "front", "env": [{"name": "REGION", "value": "eu"}]},
            {"name": "istio-proxy", "image": "proxy:1", "port": 15001},
            {"name": "injected-init-container", "image": "init:1"},
        ],
    })
}

/// `value` once for each of its leaves, with that leaf changed.
fn drifted(value: &Value) -> Vec<Value> {
    let with = |place: &dyn Fn(&mut Value) -> &mut Value, child: &Value| {
        let replaced = drifted(child).into_iter().map(|changed| {
            let mut copy = value.clone();
            *place(&mut copy) = changed;
            copy
        });
        replaced.collect::<Vec<_>>()
    };
    match value {
        Value::Object(map) => map.iter().flat_map(|(key, child)| with(&|copy| &mut copy[key], child)).collect(),
        Value::Array(items) => (0..items.len()).flat_map(|i| with(&|copy| &mut copy[i], &items[i])).collect(),
        Value::String(text) => vec![json!(format!("{text}x"))],
        Value::Bool(truth) => vec![json!(!truth)],
        _ => vec![json!(9)],
    }
}

/// Whether Git's spec and each live one are equal after `del(expression)`. An error leaves an object as it was.
fn equal_to_gojq(scratch: &Scratch, expression: &str) -> Vec<bool> {
    let program =
        format!("map(. as $whole | try del({expression}) catch $whole) | .[0] as $git | .[1:] | map(. == $git)");
    let outcome = Outcome::from(scratch.program("gojq").args([&program, "objects.json"]).output().unwrap());
    serde_json::from_value(outcome.exits(0).json()).unwrap()
}

#[test]
fn hides_what_gojq_deletes() {
    if !has_programs(&["gojq"]) {
        return;
    }
    let rules: Vec<_> = EXPRESSIONS.lines().enumerate().map(|(index, line)| (format!("e{index}"), line)).collect();
    let live_specs = drifted(&spec());
    let (mut git, mut live) = (Vec::new(), Vec::new());
    for (namespace, _) in &rules {
        for (leaf, live_spec) in live_specs.iter().enumerate() {
            git.push(widget(namespace, &format!("w{leaf:02}"), &spec()));
            live.push(widget(namespace, &format!("w{leaf:02}"), live_spec));
        }
    }
    let scratch = scratch(&rules, &git, &live);
    let objects: Vec<_> = [spec()].iter().chain(&live_specs).map(|spec| widget("e", "w", spec)).collect();
    scratch.write("objects.json", json!(objects).to_string());

    let resources = scratch.run(DIFF).exits(1).list("resources");
    let disagreements = rules.iter().filter_map(|(namespace, expression)| {
        let own = resources.iter().filter(|resource| resource["namespace"] == *namespace);
        let ours: Vec<_> = own.map(|resource| resource["sync"] == "Synced").collect();
        let theirs = equal_to_gojq(&scratch, expression);
        let marks = |hidden: &[bool]| hidden.iter().map(|&hidden| if hidden { '#' } else { '.' }).collect::<String>();
        (ours != theirs).then(|| format!("{expression}\n  ours {}\n  gojq {}\n", marks(&ours), marks(&theirs)))
    });
    let disagreements: String = disagreements.collect();
    assert!(disagreements.is_empty(), "{disagreements}");
}
