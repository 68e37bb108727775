//! A release that Helm installed is upgraded as Helm would.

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
    let manifest: String = manifests.iter().map(|manifest| format!("---\n{manifest}\n")).collect();
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(json!({"manifest": manifest}).to_string().as_bytes()).unwrap();
    let release = STANDARD.encode(STANDARD.encode(packer.finish().unwrap()));
    let labels = json!({"owner": "helm", "name": "shop", "status": "deployed", "version": "1"});
    let content = json!({"metadata": {"namespace": "team", "labels": labels}, "type": "helm.sh/release.v1", "data": {"release": release}});
    object("v1", "Secret", "sh.helm.release.v1.shop.v1", content)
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
