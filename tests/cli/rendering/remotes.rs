//! Remote bases, remote files and OCI artifacts, from checkouts and from the cache.

use std::fs;

use serde_json::json;

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

/// The place that the script's one `curl` would write to.
fn download_place(repository: &Scratch) -> String {
    let script = repository.render("--chart-cache cache --print-missing");
    script.stdout.split(" -o ").nth(1).expect("a download").split(' ').next().unwrap().to_owned()
}

#[test]
fn a_remote_base_comes_from_a_checkout_or_the_cache_at_its_revision() {
    if !has_programs(&["git", "kustomize"]) {
        return;
    }
    let base = Scratch::with(&[
        ("over/kustomization.yaml", "resources: [../base]"),
        ("base/kustomization.yaml", "resources: [a.yaml]"),
    ]);
    base.write("base/a.yaml", config_map("one")).commit().tool("git tag v1.0.0");
    base.write("base/a.yaml", config_map("two")).commit();
    let (repository, folder) = (Scratch::with(&[("apps.yaml", &app("web", "path: web"))]), base.path(""));
    let spellings = [
        ("https://github.com/team/base//over?ref=v1.0.0", "x-one"),
        ("github.com/team/base/over?timeout=9&version=v1.0.0", "x-one"),
        ("git@github.com:team/base.git/over", "x-two"),
    ];
    for (entry, expected) in spellings {
        repository.write("web/kustomization.yaml", format!("namePrefix: x-\nresources: ['{entry}']"));
        assert_eq!(
            repository.render(&format!("--repo https://github.com/team/base={}", folder.display())).names(),
            [expected]
        );
    }
    let place = "cache/git/github.com/team/base";
    repository.render("--chart-cache cache --print-missing").prints(&format!("team/base.git {place}"));
    repository.tool(&format!("git clone -q {} {place}", folder.display()));
    assert_eq!(repository.render("--chart-cache cache").names(), ["x-two"]);
    assert_eq!(repository.run("render --git web --chart-cache cache -o json").names(), ["x-two"]);
}

#[test]
fn a_change_to_a_remote_base_in_the_same_repository_shows() {
    if !has_programs(&["git", "kustomize"]) {
        return;
    }
    let repository =
        Scratch::with(&[("base/kustomization.yaml", "resources: [a.yaml]"), ("base/a.yaml", &config_map("a"))]);
    repository
        .write("web/kustomization.yaml", format!("resources: ['{URL}//base']"))
        .write("apps.yaml", app("web", "path: web"));
    repository.commit().write("base/a.yaml", config_map("b"));
    let report = repository.run("compare --app apps.yaml --repo . HEAD -o json");
    assert_eq!(report.exits(1).resource("ConfigMap/b")["action"], "create");
    repository.write("base/kustomization.yaml", format!("resources: ['{URL}//web']"));
    repository.render("").exits(2).complains("nested more than");
}

#[test]
fn a_remote_file_comes_from_the_cache_or_from_a_checkout() {
    if !has_programs(&["helm", "kustomize"]) {
        return;
    }
    let url = "https://raw.githubusercontent.com/team/files/main/a.yaml";
    let repository = Scratch::with(&[("web/kustomization.yaml", &format!("resources: ['{url}']"))]);
    repository.chart("chart", "web", "1.0.0").render_source("path: web").exits(2).complains("curl ");
    repository.write(&download_place(&repository), config_map("cached")).write("files/a.yaml", config_map("cloned"));
    assert_eq!(repository.render("--chart-cache cache").names(), ["cached"]);
    assert_eq!(repository.render("--repo https://github.com/team/files=files").names(), ["cloned"]);

    repository
        .write("apps.yaml", app("web", "path: chart, helm: {valueFiles: ['https://files.example.com/v/a.yaml?x=1']}"));
    repository.write(&download_place(&repository), "size: cached").write("files/a.yaml", "size: cloned");
    assert_eq!(repository.render("--chart-cache cache").values()["size"], "cached");
    assert_eq!(repository.render("--repo https://files.example.com/v=files").values()["size"], "cloned");
}

#[test]
fn generators_transformers_and_a_generators_files_may_be_remote() {
    if !has_programs(&["kustomize"]) {
        return;
    }
    let builtin =
        |kind: &str, fields: &str| format!("{{apiVersion: builtin, kind: {kind}, metadata: {{name: made}}, {fields}}}");
    let repository = Scratch::with(&[
        ("shared/prefix/kustomization.yaml", "resources: [prefix.yaml]"),
        ("shared/prefix/prefix.yaml", &builtin("PrefixTransformer", "prefix: x-, fieldSpecs: [{path: metadata/name}]")),
        ("shared/generator.yaml", &builtin("ConfigMapGenerator", "files: [own.txt]")),
        ("shared/board.json", "remote"),
        ("web/own.txt", "local"),
        ("apps.yaml", &app("web", "path: web")),
    ]);
    let (url, flag) = ("https://git.example.com/team/shared", "--repo https://git.example.com/team/shared=shared");
    let files = format!("configMapGenerator: [{{name: own, files: ['{url}/board.json', 'key={url}/board.json']}}]");
    let plugins = format!("generators: ['{url}/generator.yaml']\ntransformers: ['{url}//prefix']");
    repository.write("web/kustomization.yaml", format!("{files}\n{plugins}"));
    repository
        .render("--chart-cache cache --print-missing")
        .prints("git clone ")
        .prints("/generator.yaml")
        .prints("/board.json");
    let rendered = repository.render(flag);
    assert!(rendered.names().iter().all(|name| name.starts_with("x-")));
    let data: Vec<_> = rendered.objects().iter().map(|object| object["data"].clone()).collect();
    assert!(
        data.contains(&json!({"own.txt": "local"})) && data.contains(&json!({"board.json": "remote", "key": "remote"}))
    );

    // A remote configuration is held to the same rules as a local one.
    for file in ["shared/generator.yaml", "shared/prefix/prefix.yaml"] {
        let before = repository.read(file);
        repository.write(file, "{apiVersion: example.com/v1, kind: Run, metadata: {name: it}}");
        repository.render(flag).exits(2).complains("is a plugin, which runs a program");
        repository.write(file, builtin("PatchTransformer", "path: ../../outside.yaml"));
        repository.render(flag).exits(2).complains("leaves the repository");
        repository.write(file, before);
    }
}

/// Writes an OCI image layout with one layer, and returns the digest of its manifest.
fn artifact(scratch: &Scratch, layout: &str, layer: &[u8], config: &str) -> String {
    scratch.oci_layout(layout, config, &[("application/vnd.oci.image.layer.v1.tar+gzip", layer)])
}

#[test]
fn an_oci_source_is_read_by_tag_range_or_digest_whether_or_not_it_is_a_chart() {
    if !has_programs(&["helm", "tar"]) {
        return;
    }
    let repository = Scratch::with(&[("content/deploy/a.yaml", &config_map("plain"))]);
    let render = |path: &str, revision: &str| {
        let source = format!(
            "source: {{repoURL: 'oci://registry.example.com/web', path: {path}, targetRevision: '{revision}'}}"
        );
        repository.write("apps.yaml", app_with("web", &source)).render("--chart-cache cache")
    };
    let layouts = "cache/oci/registry.example.com/web";
    render("deploy", "stable")
        .exits(2)
        .complains(&format!("--to-oci-layout registry.example.com/web:stable {layouts}/stable"));
    repository.tool("tar -czf layer.tgz -C content .");
    let layer = fs::read(repository.path("layer.tgz")).unwrap();
    let digest =
        ["stable", "1.2.0"].map(|tag| artifact(&repository, &format!("{layouts}/{tag}"), &layer, ""))[0].clone();
    artifact(&repository, &format!("{layouts}/{}", digest.replace(':', "-")), &layer, "");
    for revision in ["stable", "1.2.0", "1.*", &digest] {
        assert_eq!(render("deploy", revision).names(), ["plain"], "{revision}");
    }
    repository.write(&format!("{layouts}/stable/blobs/{}", digest.replace(':', "/")), "{}");
    render("deploy", "stable").exits(2).complains("does not match its digest");

    repository.chart("chart", "web", "2.0.0").tool("helm package chart");
    let chart = fs::read(repository.path("web-2.0.0.tgz")).unwrap();
    artifact(&repository, &format!("{layouts}/latest"), &chart, "application/vnd.cncf.helm.config.v1+json");
    assert_eq!(render(".", "latest").object("ConfigMap")["data"]["chart"], "web-2.0.0");
}
