//! Sources that are folders of plain manifests.

use super::fixtures::*;
use crate::support::Scratch;

fn repository() -> Scratch {
    let scratch = Scratch::new();
    for (file, name) in
        [("b.yaml", "b"), ("a.yml", "a"), (".hidden.yaml", "hidden"), ("c/deep.yaml", "deep"), ("e.txt", "text")]
    {
        scratch.write(&format!("web/{file}"), config_map(name));
    }
    scratch.write("web/d.json", r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}}"#);
    scratch
}

#[test]
fn reads_yaml_and_json_in_lexical_order_and_recurses_only_when_asked() {
    let repository = repository();
    assert_eq!(repository.render_source("path: web").names(), ["hidden", "a", "b", "json"]);
    let recursive = repository.render_source("path: web, directory: {recurse: true}");
    assert_eq!(recursive.names(), ["hidden", "a", "b", "deep", "json"]);
}

#[test]
fn include_and_exclude_are_globs_that_cross_slashes_and_exclude_wins() {
    let render =
        |globs| repository().render_source(&format!("path: web, directory: {{recurse: true, {globs}}}")).names();
    assert_eq!(render("include: '*.yaml'"), ["hidden", "b", "deep"]);
    assert_eq!(render("include: '{a.yml,c/*}'"), ["a", "deep"]);
    assert_eq!(render("include: '*.yaml', exclude: '{.*,b*}'"), ["deep"]);
}

#[test]
fn a_file_can_ask_to_be_skipped() {
    let repository = repository();
    repository.write("web/b.yaml", format!("# +argocd:skip-file-rendering\n{}{{{{", config_map("b")));
    assert_eq!(repository.render_source("path: web").names(), ["hidden", "a", "json"]);
}

#[test]
fn yaml_that_is_no_object_is_skipped_unless_it_looks_like_one() {
    let render = |text: &str| {
        Scratch::with(&[("web/a.yaml", &config_map("a")), ("web/b.yaml", text)]).render_source("path: web")
    };
    for skipped in ["replicas: 3\n", "- a\n- b\n", "{{ broken", "", "apiVersion: v2\nname: chart\n"] {
        assert_eq!(render(skipped).names(), ["a"], "{skipped}");
    }
    render(&format!("{}---\nreplicas: 3\n", config_map("b"))).exits(2).complains("web/b.yaml");
    render("apiVersion: v1\nkind: [\nmetadata:\n").exits(2).complains("web/b.yaml");
    render("about: {apiVersion: v1, kind: Pod, metadata: {}}\n").exits(2).complains("web/b.yaml");
}

#[test]
fn an_object_is_read_however_its_keys_are_spelt() {
    let spaced = "{apiVersion : v1, 'kind': ConfigMap, metadata : {name: spaced}}";
    assert_eq!(Scratch::with(&[("web/a.yaml", spaced)]).render_source("path: web").names(), ["spaced"]);
    let json = |name| format!(r#"{{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {{"name": "{name}"}}}}"#);
    let stream = format!("{}\n{}\n", json("a"), json("b"));
    assert_eq!(Scratch::with(&[("web/a.yaml", &stream)]).render_source("path: web").names(), ["a", "b"]);
}

#[test]
fn a_source_that_selects_nothing_gets_a_warning() {
    let repository = Scratch::with(&[("web/deep/a.yaml", &config_map("a"))]);
    repository.render_source("path: web").exits(0).complains("no-manifests");
    repository.render_source("path: web/deep").exits(0).never_shows("no-manifests");
}

#[test]
fn half_a_manifest_and_json_of_another_shape_fail_as_in_argo_cd() {
    let cases = [
        ("b.yaml", "kind: ConfigMap\nmetadata: {name: b}\n", "has no apiVersion"),
        ("b.yaml", "# note\n---\napiVersion: v1\nkind: ConfigMap\n", "has no metadata.name"),
        ("b.json", "[]", "one manifest"),
        ("b.json", "", "one manifest"),
        ("b.json", r#"{"replicas": 3}"#, "one manifest"),
        ("b.json", r#"{"kind": "A"} {"kind": "B"}"#, "one manifest"),
        ("myChart.yaml", "", "treats the folder as a chart"),
    ];
    for (file, text, cause) in cases {
        let rendered = repository().write(&format!("web/{file}"), text).render_source("path: web");
        rendered.exits(2).complains(&format!("web/{file}")).complains(cause);
    }
}

#[test]
fn a_kustomization_in_a_directory_source_gets_a_warning() {
    let repository = repository();
    repository.write("web/c/kustomization.yaml", "kind: Kustomization\nresources: [deep.yaml]\n");
    repository.render_source("path: web, directory: {recurse: true}").exits(0).complains("stray-file");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_inside_the_repository() {
    let repository = Scratch::with(&[("shared/common.txt", &config_map("common")), ("web/a.yaml", &config_map("a"))]);
    std::os::unix::fs::symlink("../shared/common.txt", repository.path("web/linked.yaml")).unwrap();
    assert_eq!(repository.render_source("path: web").names(), ["a", "common"]);
    assert_eq!(repository.commit().render("--revision HEAD").names(), ["a", "common"]);
    assert_eq!(repository.run("render --git HEAD:web -o json").names(), ["a", "common"]);
}

#[test]
fn a_kustomization_in_a_directory_source_is_among_its_manifests() {
    let repository = repository();
    repository.write("web/c/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n");
    repository.render_source("path: web, directory: {recurse: true}").exits(0).prints("Kustomization");
}
