//! Secrets that are in no Secret: in a URL, in another object, or in a program's message.

use serde_json::{Value, json};

use crate::support::scene::{application, list};
use crate::support::{Outcome, Scratch, has_programs};

const FORMATS: [&str; 7] =
    ["-o text", "-u", "-o json --with-objects", "-o markdown", "-o github", "-o junit", "-o html"];

fn settings(url: &str) -> Value {
    let long = format!("{0}\nurl = {url}\n{0}\n", "line\n".repeat(3));
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "namespace": "shop"}, "data": {"url": url, "file": long}})
}

fn wrapped(password: &str) -> Value {
    let secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "stringData": {"p": password}});
    let mut object = json!({"apiVersion": "example.com/v1", "kind": "Object", "metadata": {"name": "o", "namespace": "shop"}, "spec": {"manifest": secret}});
    object["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": object.to_string()});
    object
}

#[test]
fn credentials_in_a_url_reach_no_format() {
    let scratch = Scratch::new();
    scratch.write("live.json", settings("postgres://app:MARK-old@db/shop").to_string());
    scratch.write("git.json", settings("postgres://app:MARK@new@db/shop").to_string());
    for format in FORMATS {
        scratch.run(&format!("diff --git git.json --live live.json {format}")).exits(1).never_shows("MARK");
    }
    scratch
        .run("diff --git git.json --live live.json")
        .prints("postgres://***before@db/shop → postgres://***after@db/shop");
    scratch.run("diff --git git.json --live live.json --show-secrets").prints("MARK-old");
    scratch.run("diff --git git.json --live live.json --show-secrets -o markdown").never_shows("MARK");
    scratch.run("explain --git git.json --live live.json --show-secrets -o html").never_shows("MARK");
    scratch.run("render --git git.json").never_shows("MARK");

    let mut app = application("shop");
    app["spec"]["source"] =
        json!({"repoURL": "https://MARK@charts.example.com", "chart": "web", "targetRevision": "1.0.0"});
    scratch.write("app.json", app.to_string());
    for format in FORMATS {
        scratch.run(&format!("diff --app app.json --repo . --live live.json {format}")).exits(1).never_shows("MARK");
    }
}

#[test]
fn a_user_name_or_a_variable_is_no_credential() {
    let scratch = Scratch::new();
    scratch.write("live.json", settings("ssh://git@example.com/r").to_string());
    scratch.write("git.json", settings("redis://app:$(PASSWORD)@cache").to_string());
    scratch
        .run("diff --git git.json --live live.json")
        .prints("ssh://git@example.com/r → redis://app:$(PASSWORD)@cache");
}

#[test]
fn a_snapshot_holds_neither_urls_credentials_nor_embedded_secrets_and_still_compares() {
    let objects = |password: &str| [settings(&format!("https://bot:{password}@example.com/r")), wrapped(password)];
    let manifests = |password: &str| {
        let mut both = objects(password);
        both[1]["metadata"].as_object_mut().unwrap().remove("annotations");
        list(&both)
    };
    for (secrets, exit_after_rotation) in [("drop", 0), ("hmac", 1)] {
        let scratch = Scratch::new();
        scratch.write("live.json", list(&objects("MARK-one")));
        scratch.write("same.json", manifests("MARK-one")).write("rotated.json", manifests("MARK-two"));
        let run = |line: &str| -> Outcome {
            let mut command = scratch.command();
            command.env("DRIFTCHECK_SNAPSHOT_KEY", "k".repeat(32)).args(line.split(' ')).output().unwrap().into()
        };
        run(&format!("snapshot live.json --secrets {secrets} --out snapshot.yaml")).exits(0);
        assert!(!scratch.read("snapshot.yaml").contains("MARK"));
        run("diff --git same.json --live snapshot.yaml").exits(0);
        run("diff --git rotated.json --live snapshot.yaml").exits(exit_after_rotation).never_shows("MARK");
        run("diff --git rotated.json --base same.json --live snapshot.yaml --fail-on change")
            .exits(1)
            .never_shows("MARK");
    }
}

#[test]
fn a_value_that_looks_secret_gets_the_rule_that_removes_it() {
    let mut app = application("shop");
    app["spec"]["source"]["helm"] = json!({
        "parameters": [{"name": "db.password", "value": "MARK-1"}],
        "values": "auth:\n  adminPassword: MARK-2\n",
        "valuesObject": {"apiKey": "MARK-3", "existingSecret": "db", "token": "$(TOKEN)"},
    });
    let scratch = Scratch::with(&[("live.json", &app.to_string())]);
    let warning = scratch.run("snapshot live.json --out snapshot.yaml").exits(0).never_shows("MARK").stderr.clone();
    let rules = warning.split_once("add ").unwrap().1.replace('\'', "");
    assert_eq!(rules.matches("--redact").count(), 3);
    scratch.run(&format!("snapshot live.json {rules}")).exits(0).never_shows("MARK").never_shows("warning");
}

#[test]
fn helm_quotes_no_value() {
    if !has_programs(&["helm"]) {
        return;
    }
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  p: {{ .Values.password }}\n";
    for (password, file, text, cause) in [
        ("'*MARKstar'", "a.txt", "", "unknown anchor"),
        ("*MARKbare", "a.txt", "", "unknown anchor"),
        ("'{{MARK}}'", "a.txt", "", "invalid map key"),
        ("'!!int MARK'", "a.txt", "", "cannot decode"),
        ("MARK", "values.schema.json", r#"{"properties": {"password": {"pattern": "^[a-z]+$"}}}"#, "password"),
        ("MARK", "templates/t.yaml", "{{ range .Values.password }}{{ end }}", "iterate"),
        (
            "MARK-weak",
            "templates/t.yaml",
            r#"{{ fail (printf "%s is too weak" .Values.password) }}"#,
            "*** is too weak",
        ),
    ] {
        let scratch = Scratch::with(&[
            ("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n"),
            ("c/templates/s.yaml", secret),
        ]);
        scratch.write("c/values.yaml", format!("password: {password}\n")).write(&format!("c/{file}"), text);
        scratch.run("render --git c").exits(2).complains(cause).never_shows("MARK");
    }
}

#[test]
fn kustomize_quotes_no_value() {
    if !has_programs(&["kustomize"]) {
        return;
    }
    for (kustomization, cause) in [
        ("secretGenerator: [{name: s, envs: [s.env]}]", "invalid utf8"),
        ("patches: [{target: {kind: Secret}, patch: \"- op: add\\n path: /a\\n  value: MARK\"}]", "unable to parse"),
        ("patches: [{patch: \"- {op: add, path: /a, value: MARK}\"}]", "must specify a target"),
    ] {
        let scratch = Scratch::with(&[("k/kustomization.yaml", kustomization)]);
        let outcome = scratch.write("k/s.env", b"PASSWORD=MARKcaf\xe9\n").run("render --git k");
        outcome.exits(2).complains(cause).never_shows("MARK").never_shows("77 65 82 75");
    }
}
