use serde_json::json;

use super::{Fleet, applied, config, kustomization, secret, switched, with};

#[test]
fn a_folder_without_a_kustomization_gives_all_that_is_not_ignored() {
    let Some(fleet) = Fleet::new(json!({"namePrefix": "a-", "commonMetadata": {"labels": {"team": "x"}}})) else {
        return;
    };
    for name in ["one", "deep/two", "drafts/three", "base/four", "base/five"] {
        fleet.put(&format!("web/{name}.yaml"), &[config(name.rsplit('/').next().unwrap(), json!({}))]);
    }
    fleet.0.write("web/base/kustomization.yaml", "resources: [four.yaml]").write(".sourceignore", "drafts/\n");
    let found = ["one", "two", "three", "four", "five"].map(|name| !fleet.rendered(&format!("a-{name}")).is_null());
    assert_eq!(found, [true, true, false, true, false]);
    assert_eq!(fleet.rendered("a-one")["metadata"]["labels"]["team"], "x");
    fleet.0.write(".sourceignore", "four.yaml\n");
    fleet.run("render").exits(2).complains("four.yaml: the ignore rules of its source keep it from Flux");
}

#[test]
fn variables_are_expanded_as_flux_does() {
    let Some(fleet) = Fleet::new(json!({"postBuild": {"substitute": {"HOST": "a.b.org", "N": "3"}}})) else { return };
    let written = json!({"a": "${HOST%%.*}-${HOST##*.}", "b": "${NONE:=${HOST//./-}}", "c": "$${HOST} $HOST", "d": "${N}",
        "e": "${HOST^^}${NONE}", "f": "${HOST:2:1}${#HOST}"});
    fleet.put(
        "web/all.yaml",
        &[config("on", written.clone()), switched(config("off", written.clone()), "substitute", "disabled")],
    );
    let expected = json!({"a": "a-org", "b": "a-b-org", "c": "${HOST} $HOST", "d": 3, "e": "A.B.ORG", "f": "b7"});
    assert_eq!([&fleet.rendered("on")["data"], &fleet.rendered("off")["data"]], [&expected, &written]);
    assert!(fleet.run("diff").warnings("variable-unset")[0].contains("NONE"));
    fleet.put("web/all.yaml", &[config("on", json!({"a": "${HOST-x}"}))]);
    fleet.run("render").exits(2).complains("${HOST is malformed");
}

#[test]
fn variables_in_git_beat_the_dump_even_where_another_unit_deploys_them() {
    let from = json!({"postBuild": {"substituteFrom": [{"kind": "ConfigMap", "name": "vars"}]}});
    let Some(fleet) = Fleet::new(from) else { return };
    fleet
        .put("web/a.yaml", &[config("a", json!({"k": "${V}"}))])
        .put("live.yaml", &[config("vars", json!({"V": "live"}))]);
    assert_eq!(fleet.rendered("a")["data"]["k"], "live");
    fleet
        .put("cluster/z.yaml", &[kustomization("z", json!({}))])
        .put("z/vars.yaml", &[config("vars", json!({"V": "git"}))]);
    assert_eq!(fleet.rendered("a")["data"]["k"], "git");
}

#[test]
fn a_value_from_a_secret_is_compared_and_never_shown() {
    let from = json!({"postBuild": {"substituteFrom": [{"kind": "Secret", "name": "vars"}]}});
    let Some(fleet) = Fleet::new(from) else { return };
    fleet
        .put("web/a.yaml", &[config("a", json!({"k": "to ${V}"}))])
        .put("live.yaml", &[applied("a", json!({"k": "to hunter2"}))]);
    fleet.put("cluster/vars.yaml", &[secret("vars", json!({"V": "hunter2"}))]);
    assert_eq!(fleet.run("diff").exits(0).resource("ConfigMap/a")["notCompared"], json!(null));
    fleet.put("cluster/vars.yaml", &[secret("vars", json!({"V": "hunter3"}))]);
    fleet.run("diff").exits(1).never_shows("hunter");
    fleet.run("render").exits(0).prints("to <hidden:V>").never_shows("hunter");
    assert_eq!(fleet.rendered("a")["data"]["k"], "to hunter3");
}

#[test]
fn an_encrypted_value_is_not_compared_and_the_text_around_it_is() {
    let from = json!({"postBuild": {"substituteFrom": [{"kind": "Secret", "name": "vars"}]}});
    let Some(fleet) = Fleet::new(from) else { return };
    fleet.put(
        "cluster/vars.yaml",
        &[with(secret("vars", json!({"V": "ENC[AES256_GCM,data:eA==]"})), json!({"sops": {}}))],
    );
    fleet
        .put("web/a.yaml", &[config("a", json!({"k": "to ${V}"}))])
        .put("live.yaml", &[applied("a", json!({"k": "to hunter2"}))]);
    assert!(fleet.run("diff").exits(0).resource("ConfigMap/a")["notCompared"].is_array());
    fleet.put("web/a.yaml", &[config("a", json!({"k": "from ${V}"}))]);
    fleet.run("diff").exits(1).never_shows("hunter");
    fleet.put("web/a.yaml", &[config("${V}", json!({}))]);
    assert_eq!(fleet.run("diff").resource("ConfigMap/a")["sync"], "Unknown");
}

#[test]
fn a_parent_patches_the_definitions_that_it_deploys() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let patch = json!([{"op": "add", "path": "/spec/nameSuffix", "value": "-z"}]).to_string();
    let root = kustomization("cluster", json!({"patches": [{"target": {"name": "web"}, "patch": patch}]}));
    fleet.put("cluster/root.yaml", &[root]).put("web/a.yaml", &[config("a", json!({}))]);
    let report = fleet.run("diff");
    assert_eq!(report.resource("ConfigMap/a-z")["application"], "web");
    assert_eq!([&report.application("web")["parent"], &report.application("web")["deployer"]], ["cluster", "flux"]);
}

#[test]
fn a_source_that_cannot_be_read_is_unknown_until_a_folder_stands_for_it() {
    let Some(fleet) = Fleet::new(json!({"sourceRef": {"kind": "Bucket", "name": "files"}})) else { return };
    fleet.put("web/a.yaml", &[config("a", json!({}))]);
    assert_eq!(fleet.run("diff").prints("--repo Bucket/files=DIR").application("web")["sync"], "Unknown");
    assert_eq!(fleet.run("diff --repo Bucket/files=.").resource("ConfigMap/a")["action"], "create");
}

#[test]
fn an_artifact_generator_composes_a_source() {
    let Some(fleet) = Fleet::new(json!({"path": "./", "sourceRef": {"kind": "ExternalArtifact", "name": "made"}}))
    else {
        return;
    };
    let generator = json!({"apiVersion": "source.extensions.fluxcd.io/v1beta1", "kind": "ArtifactGenerator",
        "metadata": {"name": "maker", "namespace": "shop"},
        "spec": {"sources": [{"alias": "git", "kind": "GitRepository", "name": "fleet"}],
            "artifacts": [{"name": "made", "copy": [{"from": "@git/web/**", "to": "@artifact/", "exclude": ["b.yaml"]}]}]}});
    fleet.put("cluster/maker.yaml", &[generator]);
    fleet.put("web/a.yaml", &[config("a", json!({}))]).put("web/b.yaml", &[config("b", json!({}))]);
    assert_eq!([fleet.rendered("a").is_null(), fleet.rendered("b").is_null()], [false, true]);
}
