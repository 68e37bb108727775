//! Where the files of a Kustomization come from, and which of them Flux gets.

use std::fs;

use serde_json::{Value, json};

use super::{Fleet, config, fleet_source, source, with};
use crate::support::{Scratch, has_programs};

const FLUX_LAYER: &str = "application/vnd.cncf.flux.content.v1.tar+gzip";
const LAYOUTS: &str = "cache/oci/registry.example.com/web";

fn fleet_from(kind: &str) -> Option<Fleet> {
    Fleet::new(json!({"path": "./", "sourceRef": {"kind": kind, "name": "files"}}))
}

/// The layer that `flux build artifact` makes of a ConfigMap for each of `names`.
fn layer(names: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    for name in names {
        scratch.write(&format!("content/{name}.yaml"), config(name, json!({})).to_string());
    }
    scratch.tool("flux build artifact --path content --output layer.tgz");
    fs::read(scratch.path("layer.tgz")).unwrap()
}

fn use_oci(fleet: &Fleet, spec: Value) -> &Fleet {
    let spec = with(json!({"url": "oci://registry.example.com/web"}), spec);
    fleet.put("cluster/files.yaml", &[source("OCIRepository", "files", spec)])
}

#[test]
fn an_oci_artifact_is_chosen_by_digest_range_or_tag() {
    let Some(fleet) = fleet_from("OCIRepository").filter(|_| has_programs(&["flux"])) else { return };
    let fetch = format!("oras cp --to-oci-layout registry.example.com/web:latest {LAYOUTS}/latest");
    use_oci(&fleet, json!({})).run("render --print-missing").prints(&fetch);
    assert_eq!(fleet.run("diff").application("web")["sync"], "Unknown");
    let store = |tag: &str, name| fleet.0.oci_layout(&format!("{LAYOUTS}/{tag}"), "", &[(FLUX_LAYER, &layer(&[name]))]);
    let names = ["newest", "old", "new", "candidate"];
    let digests: Vec<_> =
        ["latest", "1.0.0", "1.1.0", "1.0.5-rc.1"].iter().zip(names).map(|(tag, it)| store(tag, it)).collect();
    fleet.0.tool(&format!("cp -r {LAYOUTS}/1.0.0 {LAYOUTS}/{}", digests[1].replace(':', "-")));
    for (reference, expected) in [
        (json!({}), "newest"),
        (json!({"tag": "1.0.0"}), "old"),
        (json!({"tag": "1.0.0", "semver": "1.x"}), "new"),
        (json!({"semver": ">=1.0.0-0", "semverFilter": "-rc"}), "candidate"),
        (json!({"semver": "1.x", "digest": digests[1]}), "old"),
    ] {
        assert_eq!(use_oci(&fleet, json!({"ref": reference})).rendered_of(&names), [expected], "{reference}");
    }
}

#[test]
fn the_layer_selector_picks_a_layer_and_a_copied_one_ignores_nothing() {
    let Some(fleet) = fleet_from("OCIRepository").filter(|_| has_programs(&["flux"])) else { return };
    let layers = [(FLUX_LAYER, &*layer(&["first", "draft"])), ("application/x-deploy", &layer(&["second"]))];
    fleet.0.oci_layout(&format!("{LAYOUTS}/latest"), "", &layers);
    let rendered = |spec| use_oci(&fleet, spec).rendered_of(&["first", "draft", "second"]);
    assert_eq!(rendered(json!({"layerSelector": {"mediaType": "application/x-deploy"}})), ["second"]);
    assert_eq!(rendered(json!({"ignore": "draft.yaml"})), ["first"]);
    assert_eq!(rendered(json!({"ignore": "draft.yaml", "layerSelector": {"operation": "copy"}})), ["first", "draft"]);
    let absent = json!({"layerSelector": {"mediaType": "text/plain"}});
    use_oci(&fleet, absent).run("render").exits(2).complains("no layer of the media type text/plain");
}

#[test]
fn a_bucket_comes_from_the_cache_less_what_its_prefix_and_ignore_rules_leave_out() {
    let Some(fleet) = fleet_from("Bucket") else { return };
    let use_bucket = |spec| {
        let spec = with(json!({"bucketName": "fleet", "endpoint": "s3.example.com"}), spec);
        fleet.put("cluster/files.yaml", &[source("Bucket", "files", spec)])
    };
    for (provider, command) in [
        ("generic", "aws s3 sync s3://fleet/prod "),
        ("gcp", "gcloud storage rsync --recursive gs://fleet/prod "),
        ("azure", "az storage blob download-batch "),
    ] {
        let script = use_bucket(json!({"provider": provider, "prefix": "prod/a"})).run("render --print-missing");
        script.prints(command).prints(".sourceignore").prints("cache/bucket/s3.example.com/fleet+prod");
    }
    assert_eq!(fleet.run("diff").application("web")["sync"], "Unknown");
    let names = ["a1", "a2", "b1"];
    for name in names {
        fleet.put(&format!("cache/bucket/s3.example.com/fleet+prod/prod/{name}.yaml"), &[config(name, json!({}))]);
    }
    assert_eq!(fleet.rendered_of(&names), ["a1", "a2"]);
    fleet.0.write("cache/bucket/s3.example.com/fleet+prod/.sourceignore", "a2.yaml");
    assert_eq!(fleet.rendered_of(&names), ["a1"]);
    use_bucket(json!({})).run("render").exits(2).complains("the bucket fleet is not in the chart cache");
    use_bucket(json!({"bucketName": "../x"})).run("render").exits(2).complains("is not the name of a bucket");
}

#[test]
fn a_path_outside_the_sparse_checkout_is_not_found() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    fleet
        .put("base/a.yaml", &[config("a", json!({}))])
        .0
        .write("web/kustomization.yaml", "resources: [../base/a.yaml]");
    let with_folders = |folders| fleet.put("cluster/source.yaml", &[fleet_source(json!({"sparseCheckout": folders}))]);
    assert_eq!(with_folders(json!(["./web", "base"])).rendered_of(&["a"]), ["a"]);
    with_folders(json!(["web"])).run("render").exits(2).complains("base/a.yaml: it is outside the spec.sparseCheckout");
    with_folders(json!(["base"])).run("render").exits(2).complains("web: it is outside the spec.sparseCheckout");
    with_folders(json!(["web", "gone"])).run("render").exits(2).complains("gone: spec.sparseCheckout names it");
}

#[test]
fn the_ignore_rules_of_a_source_replace_the_defaults_and_beat_its_files() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    fleet.put("web/a.yaml", &[config("a", json!({}))]).put("web/b.yaml", &[config("b", json!({}))]);
    fleet.put("web/.github/c.yaml", &[config("c", json!({}))]);
    let rendered = |rules: Value| {
        fleet.put("cluster/source.yaml", &[fleet_source(json!({"ignore": rules}))]).rendered_of(&["a", "b", "c"])
    };
    assert_eq!(rendered(Value::Null), ["a", "b"]);
    assert_eq!(rendered(json!("/*\n!/web/b.yaml\n!/web/.github")), ["b", "c"]);
    fleet.0.write("web/.sourceignore", "*.yaml");
    assert_eq!(rendered(json!("!a.yaml")), ["a"]);
}

#[test]
fn an_included_repository_lies_over_the_files_of_its_includer() {
    let (Some(fleet), other) = (Fleet::new(json!({})), Scratch::new()) else { return };
    let include = json!([{"repository": {"name": "shared"}, "fromPath": "deploy", "toPath": "web/shared"}]);
    let shared =
        source("GitRepository", "shared", json!({"url": "https://git.example.com/shared", "ref": {"tag": "v1"}}));
    fleet.put("cluster/source.yaml", &[fleet_source(json!({"include": include})), shared]);
    fleet.put("web/a.yaml", &[config("a", json!({}))]).put("web/shared/b.yaml", &[config("b", json!({"from": "own"}))]);
    fleet.0.commit().tool("git remote add origin https://git.example.com/fleet");
    fleet.run("render --print-missing").prints("git clone").prints("https://git.example.com/shared");
    let commit = |from| other.write("deploy/b.yaml", config("b", json!({"from": from})).to_string()).commit();
    commit("tagged").tool("git tag v1");
    commit("later");
    fleet.0.tool(&format!("git clone --quiet {} cache/git/git.example.com/shared", other.path("").display()));
    assert_eq!(fleet.rendered_of(&["a", "b"]), ["a", "b"]);
    assert_eq!(fleet.rendered("b")["data"]["from"], "tagged");
}
