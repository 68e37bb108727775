//! A snapshot holds no Secret's value, and still compares what it can.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{KEY, changes, diff, run_keyed, snapshot_of};

const PASSWORD: &str = "planted-password";
const TOKEN: &str = "planted-token";

fn secret(fields: Value) -> Value {
    let mut secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db", "namespace": "shop"}});
    json_patch::merge(&mut secret, &fields);
    secret
}

fn encoded(text: &str) -> String {
    BASE64_STANDARD.encode(text)
}

fn manifest() -> Value {
    secret(json!({"stringData": {"password": PASSWORD}, "data": {"token": encoded(TOKEN)}}))
}

/// What `kubectl apply` of the manifest leaves.
fn live() -> String {
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": manifest().to_string()});
    let data = json!({"password": encoded(PASSWORD), "token": encoded(TOKEN)});
    secret(json!({"type": "Opaque", "metadata": {"annotations": annotations}, "data": data})).to_string()
}

fn edited(edit: Value) -> String {
    let mut manifest = manifest();
    json_patch::merge(&mut manifest, &edit);
    manifest.to_string()
}

#[test]
fn no_value_is_stored_plain_or_in_base64() {
    let copied = json!({"kapp.k14s.io/original": "planted", "example.com/copy": format!("is {}", encoded(TOKEN))});
    let odd = [
        secret(json!({"metadata": {"name": "copied", "annotations": copied}, "data": {"a": encoded(TOKEN)}})),
        secret(
            json!({"metadata": {"name": "malformed"}, "data": {"a": PASSWORD, "b": [TOKEN]}, "stringdata": {"a": TOKEN}}),
        ),
        secret(
            json!({"metadata": {"name": "cut", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "{planted"}}}),
        ),
        json!({"apiVersion": "v1", "kind": "SecretList", "items": [{"metadata": {"name": "untyped"}, "data": {"a": encoded(TOKEN)}}]}),
    ];
    let dump = live() + &odd.map(|object| object.to_string()).concat();
    for flags in ["", "--secrets hmac", "-o json"] {
        let stored = snapshot_of(&dump, flags).read("snapshot.yaml");
        assert!(stored.contains("password") && stored.contains("untyped"), "{stored}");
        assert!(
            !stored.contains("planted") && !stored.contains(&encoded("plante")) && !stored.contains(KEY),
            "{stored}"
        );
    }
}

#[test]
fn with_values_dropped_keys_are_compared_and_the_report_says_that_values_were_not() {
    let scratch = snapshot_of(&live(), "");
    diff(&scratch, &edited(json!({"stringData": {"password": "other"}}))).exits(0).complains("not compared");
    assert_eq!(changes(&diff(&scratch, &edited(json!({"stringData": {"user": "x"}})))), ["/data/user"]);
    assert_eq!(changes(&diff(&scratch, &edited(json!({"data": {"token": null}})))), ["/data/token"]);
}

#[test]
fn digests_compare_values_wherever_git_puts_them() {
    let scratch = snapshot_of(&live(), "--secrets hmac");
    diff(&scratch, &edited(json!({}))).exits(0).never_shows("not compared");
    diff(&scratch, &edited(json!({"stringData": null, "data": {"password": encoded(PASSWORD)}}))).exits(0);
    let changed = diff(&scratch, &edited(json!({"stringData": {"password": "planted-other"}})));
    assert_eq!(changes(changed.exits(1).never_shows("planted")), ["/data/password"]);
    assert_eq!(changed.resource("Secret/db")["changes"][0]["cause"], "git");
}

#[test]
fn digests_need_their_key() {
    let scratch = snapshot_of(&live(), "--secrets hmac");
    scratch.write("git.yaml", manifest().to_string());
    let line = "diff --git git.yaml --live snapshot.yaml";
    run_keyed(&scratch, "another", line)
        .exits(2)
        .complains("snapshot.yaml:1: the snapshot was made with a different key");
    run_keyed(&scratch, "", line).exits(2).complains("set DRIFTCHECK_SNAPSHOT_KEY");
    run_keyed(&scratch, "", "health snapshot.yaml").exits(0);
    run_keyed(&scratch, "", "snapshot live.yaml --secrets hmac").exits(2).complains("needs a key");
    run_keyed(&scratch, "short", "snapshot live.yaml --secrets hmac").exits(0).complains("[short-snapshot-key]");
}

#[test]
fn a_placeholder_is_no_cause_for_refusal_but_bad_base64_still_is() {
    let registry =
        secret(json!({"type": "kubernetes.io/dockerconfigjson", "data": {".dockerconfigjson": encoded("{}")}}));
    let scratch = snapshot_of(&registry.to_string(), "");
    diff(&scratch, &registry.to_string()).exits(0);
    let broken = diff(&scratch, &secret(json!({"data": {"a": "not base64"}})).to_string());
    assert!(broken.exits(1).resource("Secret/db")["rejected"].is_object());
}

#[test]
fn a_cluster_secret_keeps_its_address_unless_it_is_redacted() {
    let server = "https://prod.example.com";
    let cluster = secret(json!({
        "metadata": {"labels": {"argocd.argoproj.io/secret-type": "cluster"}},
        "data": {"server": encoded(server), "config": encoded(TOKEN)},
    }));
    let scratch = snapshot_of(&cluster.to_string(), "--secrets hmac");
    let stored = scratch.read("snapshot.yaml");
    assert!(stored.contains(&encoded(server)) && !stored.contains(&encoded(TOKEN)), "{stored}");
    diff(&scratch, &cluster.to_string()).exits(0);
    let redacted = snapshot_of(&cluster.to_string(), "--redact Secret:/data");
    assert!(!redacted.read("snapshot.yaml").contains(&encoded(server)));
}
