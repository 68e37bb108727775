//! A release that Helm installed is upgraded as Helm would.

mod real_helm;

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::{Outcome, Scratch, has_programs};

fn object(api_version: &str, kind: &str, name: &str, content: Value) -> Value {
    let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}});
    json_patch::merge(&mut object, &content);
    object
}

fn config(name: &str, data: Value) -> Value {
    object("v1", "ConfigMap", name, json!({"data": data}))
}

fn owner(manager: &str, operation: &str, fields: Value) -> Value {
    json!({"manager": manager, "operation": operation, "apiVersion": "v1", "fieldsV1": fields})
}

/// `object` as a live one of the release `team/shop`.
fn installed(mut object: Value, owners: &[Value]) -> Value {
    let annotations = json!({"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "team"});
    let labels = json!({"app.kubernetes.io/managed-by": "Helm"});
    let metadata = json!({"namespace": "team", "annotations": annotations, "labels": labels, "managedFields": owners});
    json_patch::merge(&mut object, &json!({"metadata": metadata}));
    object
}

fn record(manifests: &[Value]) -> Value {
    revision(1, "deployed", manifests)
}

fn revision(number: u8, status: &str, manifests: &[Value]) -> Value {
    let manifest: String = manifests.iter().map(|manifest| format!("---\n{manifest}\n")).collect();
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(json!({"manifest": manifest}).to_string().as_bytes()).unwrap();
    let release = STANDARD.encode(STANDARD.encode(packer.finish().unwrap()));
    let labels = json!({"owner": "helm", "name": "shop", "status": status, "version": number.to_string()});
    let content = json!({"metadata": {"namespace": "team", "labels": labels}, "type": "helm.sh/release.v1", "data": {"release": release}});
    object("v1", "Secret", &format!("sh.helm.release.v1.shop.v{number}"), content)
}

fn list(items: &[Value]) -> String {
    json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
}

fn diff(git: &[Value], live: &[Value], flags: &str) -> Outcome {
    let scratch = Scratch::new();
    scratch.write("git.json", list(git)).write("live.json", list(live));
    scratch.run(&format!("diff --git git.json --live live.json -o json {flags}"))
}

fn changed(outcome: &Outcome, resource: &str) -> Vec<Value> {
    outcome.resource(resource)["changes"].as_array().unwrap().iter().map(|change| change["path"].clone()).collect()
}

#[test]
fn helm_3_removes_a_key_that_it_wrote_and_leaves_one_added_by_hand() {
    let owners = [
        owner("helm", "Update", json!({"f:data": {".": {}, "f:a": {}, "f:b": {}}})),
        owner("kubectl-edit", "Update", json!({"f:data": {"f:c": {}}})),
    ];
    let (git, live) = ([config("web", json!({"a": "1"}))], config("web", json!({"a": "1", "b": "2", "c": "3"})));
    let live = [installed(live, &owners)];
    let outcome = diff(&git, &live, "");
    assert_eq!(changed(outcome.exits(1), "ConfigMap/web"), ["/data/b"]);
    assert_eq!(outcome.application("shop")["deployer"], "helm");
    assert_eq!(outcome.warnings("no-release-record").len(), 1);
    assert!(diff(&git, &live, "--apply client -n team").exits(0).list("applications").is_empty());
}

#[test]
fn the_release_secret_says_what_is_removed_and_is_never_shown() {
    let login = object("v1", "Secret", "login", json!({"stringData": {"word": "hunter2"}}));
    let live = [
        installed(config("web", json!({"a": "1", "b": "hand"})), &[]),
        installed(config("old", json!({})), &[]),
        installed(config("left", json!({})), &[]),
        record(&[config("web", json!({"a": "1", "b": "2"})), config("old", json!({})), login]),
    ];
    let outcome = diff(&[config("web", json!({"a": "1"}))], &live, "--with-objects");
    assert_eq!(changed(outcome.exits(1).never_shows("hunter2"), "ConfigMap/web"), ["/data/b"]);
    assert_eq!(outcome.resource("ConfigMap/old")["action"], "prune");
    assert_eq!(outcome.list("resources").len(), 2);
}

#[test]
fn helm_3_leaves_a_hand_edit_of_a_custom_resource() {
    let widget = |size| object("example.com/v1", "Widget", "web", json!({"spec": {"size": size}}));
    let live = [installed(widget(7), &[]), record(&[widget(1)])];
    assert_eq!(diff(&[widget(1)], &live, "").exits(0).resource("Widget/web")["ineffective"][0]["path"], "/spec/size");
    assert_eq!(changed(diff(&[widget(2)], &live, "").exits(1), "Widget/web"), ["/spec/size"]);
}

#[test]
fn helm_4_is_rejected_on_a_conflict() {
    let owners = [
        owner("helm", "Apply", json!({"f:data": {"f:a": {}}})),
        owner("kubectl-edit", "Update", json!({"f:data": {"f:b": {}}})),
    ];
    let live = [installed(config("web", json!({"a": "1", "b": "hand"})), &owners)];
    diff(&[config("web", json!({"a": "1"}))], &live, "").exits(0);
    let git = [config("web", json!({"a": "1", "b": "2"}))];
    assert_eq!(diff(&git, &live, "").resource("ConfigMap/web")["rejected"]["path"], "/data/b");
    assert_eq!(diff(&git, &live, "--conflicts force").resource("ConfigMap/web")["rejected"], Value::Null);
}

#[test]
fn an_object_of_someone_else_is_not_adopted_and_a_kept_one_is_not_deleted() {
    let keep = json!({"metadata": {"annotations": {"helm.sh/resource-policy": "keep"}}});
    let live = [
        installed(config("web", json!({})), &[]),
        installed(object("v1", "ConfigMap", "kept", keep), &[]),
        object("v1", "ConfigMap", "theirs", json!({"metadata": {"namespace": "team"}})),
    ];
    assert_eq!(
        diff(&[config("web", json!({}))], &live, "").exits(0).resource("ConfigMap/kept")["prune"]["policy"],
        "keep"
    );
    let outcome = diff(&[config("web", json!({})), config("theirs", json!({}))], &live, "");
    assert_eq!(outcome.exits(1).resource("ConfigMap/theirs")["rejected"]["by"], "deployer");
}

#[test]
fn a_chart_gets_its_release_name_from_the_dump_and_keeps_what_it_looks_up() {
    if !has_programs(&["helm"]) {
        return;
    }
    let template = r#"{{- $old := lookup "v1" "Secret" .Release.Namespace "login" }}
apiVersion: v1
kind: Secret
metadata: {name: {{ .Release.Name }}-login}
data:
  user: {{ .Values.user | b64enc }}
  word: {{ if $old }}{{ $old.data.word }}{{ else }}{{ randAlphaNum 12 | b64enc }}{{ end }}
"#;
    let live =
        object("v1", "Secret", "shop-login", json!({"type": "Opaque", "data": {"user": "YQ==", "word": "YQ=="}}));
    let scratch = Scratch::new();
    scratch.write("chart/Chart.yaml", "{apiVersion: v2, name: store, version: 1.0.0}");
    scratch.write("chart/templates/secret.yaml", template).write("live.json", list(&[installed(live, &[])]));
    let diff = |user: &str| scratch.run(&format!("diff --git chart --live live.json --set user={user} -o json"));
    assert_eq!(diff("a").exits(0).warnings("lookup-not-run").len(), 1);
    assert_eq!(changed(diff("b").exits(1), "Secret/shop-login"), ["/data/user"]);
}

#[test]
fn a_named_release_whose_objects_are_all_renamed_loses_the_old_ones() {
    let outcome = diff(&[config("new", json!({}))], &[installed(config("old", json!({})), &[])], "--release-name shop");
    assert_eq!(outcome.resource("ConfigMap/old")["action"], "prune");
    assert_eq!(outcome.resource("ConfigMap/new")["namespace"], "team");
}

#[test]
fn without_the_record_an_edited_custom_resource_is_never_synced_and_the_doubt_is_named() {
    let widget = |size| object("example.com/v1", "Widget", "web", json!({"spec": {"size": size}}));
    let owners = [
        owner("helm", "Update", json!({"f:spec": {".": {}}})),
        owner("kubectl-patch", "Update", json!({"f:spec": {"f:size": {}}})),
    ];
    let scratch = Scratch::new();
    scratch.write("git.json", list(&[widget(1)])).write("base.json", list(&[widget(2)]));
    scratch.write("live.json", list(&[installed(widget(7), &owners)]));
    let run = |line: &str| scratch.run(&format!("{line} --git git.json --live live.json"));
    assert!(run("diff -o json").exits(1).warnings("edit-may-stay")[0].contains("spec.size"));
    run("explain").prints("a sync reverts it only if Git's value has changed");
    let with_base = run("diff -o json --base base.json");
    assert!(with_base.warnings("edit-may-stay").is_empty());
    assert_eq!(with_base.resource("Widget/web")["changes"][0]["cause"], "git");
}

#[test]
fn the_base_shows_that_an_edited_field_was_the_charts() {
    let owners = [
        owner("helm", "Update", json!({"f:data": {".": {}, "f:a": {}}})),
        owner("kubectl-edit", "Update", json!({"f:data": {"f:b": {}}})),
    ];
    let scratch = Scratch::new();
    scratch.write("git.json", list(&[config("web", json!({"a": "1"}))]));
    scratch.write("base.json", list(&[config("web", json!({"a": "1", "b": "2"}))]));
    scratch.write("live.json", list(&[installed(config("web", json!({"a": "1", "b": "hand"})), &owners)]));
    let outcome = scratch.run("diff --git git.json --base base.json --live live.json -o json");
    assert_eq!(changed(&outcome, "ConfigMap/web"), ["/data/b"]);
}

#[test]
fn an_upgrade_starts_from_the_deployed_revision_and_not_at_all_after_a_pending_one() {
    let (web, extra) = (config("web", json!({})), config("extra", json!({})));
    let git = [web.clone()];
    let live = |status| {
        let last = revision(2, status, &[web.clone(), extra.clone()]);
        [installed(web.clone(), &[]), installed(extra.clone(), &[]), record(&git), last]
    };
    assert_eq!(diff(&git, &live("failed"), "").exits(0).list("resources").len(), 1);
    let scratch = Scratch::with(&[("git.json", &list(&git)), ("live.json", &list(&live("failed")))]);
    scratch.run("snapshot live.json --out snapshot.yaml").exits(0);
    scratch.run("diff --git git.json --live snapshot.yaml").complains("last revision of the release team/shop failed");
    let pending = diff(&git, &live("pending-upgrade"), "");
    assert!(pending.exits(1).application("shop")["message"].as_str().unwrap().contains("pending"));
}

#[test]
fn a_chart_is_rendered_as_for_an_upgrade_unless_that_needs_lookup() {
    if !has_programs(&["helm"]) {
        return;
    }
    let template =
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {first: '{{ .Release.IsInstall }}'}}\n";
    let scratch = Scratch::with(&[("chart/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}")]);
    scratch.write("live.json", list(&[installed(config("web", json!({"first": "true"})), &[])]));
    let diff = |more: &str| {
        scratch.write("chart/templates/web.yaml", format!("{template}{more}"));
        scratch.run("diff --git chart --live live.json -o json")
    };
    assert_eq!(changed(diff("").exits(1), "ConfigMap/web"), ["/data/first"]);
    assert_eq!(diff("# {{ .Release.Revision }}").warnings("revision-guessed").len(), 1);
    let guard =
        r#"{{ if and .Release.IsUpgrade (not (lookup "v1" "Secret" "team" "login")) }}{{ fail "no word" }}{{ end }}"#;
    assert_eq!(diff(guard).exits(0).warnings("lookup-not-run").len(), 1);
}

#[test]
fn a_map_whose_keys_have_all_gone_to_others_keeps_theirs() {
    let owners = [
        owner("helm", "Update", json!({"f:data": {}})),
        owner("kubectl-edit", "Update", json!({"f:data": {"f:a": {}, "f:z": {}}})),
    ];
    let live = [installed(config("web", json!({"a": "hand", "z": "hand"})), &owners)];
    assert_eq!(changed(&diff(&[config("web", json!({"a": "1"}))], &live, ""), "ConfigMap/web"), ["/data/a"]);
}
