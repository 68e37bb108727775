//! Secrets show which keys changed, and never a value. Every planted value begins with `MARKED`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::Outcome;
use crate::support::scene::{Scene, annotation, fields};

const TOKEN: &str = "Secret/token";
const FORMATS: [&str; 9] = [
    "-v",
    "-u",
    "-o json --with-objects",
    "-o markdown",
    "-o github",
    "-o junit",
    "-o markdown --show-secrets",
    "-o html",
    "-o html --show-secrets",
];

fn edited() -> Scene {
    Scene::of(&[TOKEN])
        .git(TOKEN, json!({"stringData": {"changed": "MARKED-new", "dropped": null}, "data": {"added": STANDARD.encode("MARKED-added")}}))
        .live(TOKEN, json!({"data": {"byhand": STANDARD.encode("MARKED-by-hand")}}))
}

#[track_caller]
fn assert_no_leak(outcome: &Outcome) {
    outcome.never_shows("MARKED").never_shows(&STANDARD.encode("MARKED"));
}

#[test]
fn the_changed_keys_show() {
    assert_eq!(fields(&edited().diff().resource(TOKEN)["changes"]), ["data.added", "data.changed"]);
    edited().run("diff").prints("data.changed  (secret value changed)");
    edited().run("diff -u").prints("-  changed: \"*** (before)\"");
}

#[test]
fn no_format_of_any_command_shows_a_value() {
    let misspelt = edited().git(TOKEN, json!({"stringdata": {"typo": "MARKED-typo"}}));
    let not_base64 = edited().git(TOKEN, json!({"data": {"added": "MARKED-plain!"}}));
    let wrong_type = edited().git(TOKEN, json!({"stringData": {"changed": ["MARKED-list"]}, "data": "MARKED-text"}));
    let (mut created, mut pruned) = (edited(), Scene::app(&["ConfigMap/settings"]).only_live(TOKEN));
    created.live.clear();
    pruned = pruned.live(TOKEN, json!({"data": {"byhand": STANDARD.encode("MARKED-by-hand")}}));
    for scene in [edited(), misspelt, not_base64, wrong_type, created, pruned] {
        FORMATS.iter().for_each(|format| assert_no_leak(scene.run(&format!("diff {format}")).exits(1)));
        for line in [
            "status",
            "explain",
            "explain -o json",
            "plan -o json",
            "status -o html --show-secrets",
            "explain -o html --show-secrets",
            "plan -o html --show-secrets",
            "diff -o html --show-secrets --ignore Secret:/data",
            "diff -o html --show-secrets --base live.json",
            "diff -v --ignore Secret:/data",
            "diff -o json --ignore Secret:/data",
        ] {
            assert_no_leak(&scene.run(line));
        }
        for line in [
            "compare live.json git.json -n shop -u",
            "compare live.json git.json -n shop -o json --with-objects",
            "compare live.json git.json -n shop -o html --show-secrets",
            "explain --live live.json -o html --show-secrets",
            "normalize git.json live.json",
            "render --git git.json",
            "snapshot live.json",
            "health live.json -o json",
        ] {
            assert_no_leak(&scene.files().run(line));
        }
    }
}

#[test]
fn an_error_does_not_quote_a_value() {
    let scratch = edited().files();
    for broken in [
        "password: MARKED: a: b",
        "password: \"MARKED\\q\"",
        "password: *MARKED",
        "password: !!int MARKED",
        "password: [MARKED",
    ] {
        scratch.write(
            "git.yaml",
            format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: token}}\nstringData:\n  {broken}\n"),
        );
        assert_no_leak(scratch.run("diff --git git.yaml --live live.json").exits(2));
    }
}

#[test]
fn values_show_when_asked_for_but_not_in_a_published_copy() {
    let (scene, scratch) = (edited(), edited().files());
    let outcome = scratch.run(&format!(
        "diff {} -o json --show-secrets --report markdown=comment.md --report junit=r.xml --report html=r.html",
        scene.flags()
    ));
    assert_eq!(outcome.resource(TOKEN)["changes"][1]["to"], STANDARD.encode("MARKED-new"));
    assert!(
        ["comment.md", "r.xml", "r.html"].iter().all(|file| !scratch.read(file).contains(&STANDARD.encode("MARKED")))
    );
}

fn sealed(values: Value) -> Scene {
    Scene::of(&[TOKEN]).git(TOKEN, json!({"stringData": values}))
}

#[test]
fn a_sops_file_is_not_compared_but_its_keys_are() {
    let ciphertext = "ENC[AES256_GCM,data:abc=,iv:abc=,tag:abc=,type:str]";
    let with_sops = |values| sealed(values).git(TOKEN, json!({"sops": {"mac": ciphertext, "version": "3.9.0"}})).diff();
    let outcome = with_sops(json!({"changed": ciphertext}));
    assert_eq!(fields(&outcome.exits(0).resource(TOKEN)["notCompared"]), ["stringData.changed"]);
    assert_eq!(outcome.warnings("not-compared").len(), 1);
    let added = with_sops(json!({"added": ciphertext})).resource(TOKEN);
    assert_eq!((fields(&added["changes"]), &added["rejected"]), (vec!["data.added"], &Value::Null));
}

#[test]
fn a_vault_placeholder_is_not_compared() {
    let placeholder = "<path:secret/data/shop#password>";
    sealed(json!({"changed": format!("postgres://web:{placeholder}@db")})).diff().exits(0);
    for written in [placeholder.to_owned(), STANDARD.encode(placeholder)] {
        sealed(json!({"changed": null})).git(TOKEN, json!({"data": {"changed": written}})).diff().exits(0);
    }
    let bare = sealed(json!({"changed": "<password>"}));
    bare.diff().exits(1);
    let path = annotation("avp.kubernetes.io/path", "secret/data/shop");
    bare.git(TOKEN, path.clone()).live(TOKEN, path).diff().exits(0);
    sealed(json!({"changed": placeholder, "kept": "other"})).diff().exits(1);
}

#[test]
fn the_text_around_a_placeholder_is_compared_and_lives_is_masked() {
    let name = "ConfigMap/settings";
    let stored = json!({"data": {"colour": "user=MARKED-user timeout=30 password=MARKED-password"}});
    let applied = annotation("kubectl.kubernetes.io/last-applied-configuration", stored.to_string());
    let with_timeout = |seconds: u32| {
        let template = format!("user=<path:shop#user> timeout={seconds} password=<path:shop#password>");
        let scene = Scene::of(&[name]).live(name, stored.clone()).live(name, applied.clone());
        scene.git(name, json!({"data": {"colour": template}}))
    };
    with_timeout(30).diff().exits(0);
    let changed = with_timeout(60);
    assert_eq!(fields(&changed.diff().exits(1).resource(name)["changes"]), ["data.colour"]);
    FORMATS.iter().for_each(|format| assert_no_leak(&changed.run(&format!("diff {format}"))));
    assert_no_leak(&changed.run("explain"));

    let scratch = with_timeout(30).files();
    scratch.run("snapshot live.json --redact ConfigMap:/data/colour --out snapshot.yaml").exits(0);
    scratch.run("diff --git git.json --live snapshot.yaml -n shop").exits(0);
}

#[test]
fn a_manifest_that_sops_encrypted_whole_is_unknown() {
    let ciphertext = "ENC[AES256_GCM,data:abc=,iv:abc=,tag:abc=,type:str]";
    let whole = json!({"apiVersion": ciphertext, "kind": ciphertext, "metadata": {"name": ciphertext}, "sops": {}});
    let outcome = Scene::of(&[TOKEN]).git(TOKEN, whole).diff();
    assert_eq!(outcome.exits(1).prints("--encrypted-regex").json()["sync"], "Unknown");
}
