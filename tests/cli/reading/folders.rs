//! Which files of a folder are read.

use super::{config_map, gzip, names, places};
use crate::support::Scratch;

fn folder_with(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(files);
    scratch.write("m/a.yaml", config_map("a"));
    scratch
}

#[test]
fn yaml_and_json_files_are_read_at_any_depth_in_order() {
    let json = r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}}"#;
    let scratch = folder_with(&[
        ("m/.hidden/h.yaml", &config_map("h")),
        ("m/b [x] é/b.yml", &config_map("b")),
        ("m/c.json", json),
        ("m/a.yaml.orig", &config_map("backup")),
        ("m/.git/x.yaml", &config_map("git")),
        ("m/Makefile", "all:\n\ttrue\n"),
        ("m/empty.yaml", ""),
    ]);
    scratch.write("m/d.yaml.gz", gzip(config_map("d")));
    assert_eq!(names(&scratch.run("normalize m -o json")), ["h", "a", "b", "c", "d"]);
}

#[test]
fn yaml_that_is_not_a_manifest_is_skipped_and_listed() {
    let skipped = format!("# +argocd:skip-file-rendering\n{}", config_map("skipped"));
    let others = [
        ("m/values.yaml", "kind: DaemonSet\nitems:\n- one\n"),
        ("m/more-values.yaml", "metadata:\n  name: web\nreplicas: 2\n"),
        ("m/sub/Chart.yaml", "apiVersion: v2\nname: web\n"),
        ("m/sub/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"),
        ("m/.github/workflows/ci.yml", "on: push\njobs: {}\n"),
        ("m/patch.json", r#"[{"op": "remove", "path": "/spec"}]"#),
        ("m/skipped.yaml", &skipped),
    ];
    let outcome = folder_with(&others).run("normalize m -o json -v");
    assert_eq!(names(&outcome), ["a"]);
    for (name, _) in others {
        outcome.complains(name.rsplit('/').next().unwrap());
    }
}

#[test]
fn a_broken_file_that_is_not_a_manifest_is_skipped_with_a_warning() {
    let outcome =
        folder_with(&[("m/tsconfig.json", "{\n  // a comment\n  \"strict\": [true\n")]).run("normalize m -o json");
    assert_eq!(names(outcome.complains("[unreadable-file]")), ["a"]);
}

#[test]
fn a_broken_manifest_is_an_error() {
    for (text, cause) in [
        (config_map("b") + "data: [\n", "invalid YAML"),
        ("apiVersion: v1\nmetadata:\n  name: b\n".to_owned(), "b.yaml:1: the object has no kind"),
        ("kind: Service\nspec: {}\n".to_owned(), "b.yaml:1: the Service has no apiVersion"),
        (config_map("b") + "---\ndata:\n  a: b\n", "b.yaml:6: the object has no kind"),
    ] {
        folder_with(&[("m/b.yaml", &text)]).run("normalize m").exits(2).complains(cause);
    }
}

#[test]
fn include_and_exclude_pick_files() {
    let scratch = folder_with(&[("m/dev/b.yaml", &config_map("b")), ("m/prod/c.yml", &config_map("c"))]);
    let (a, b, c) = ("a m/a.yaml:1", "b m/dev/b.yaml:1", "c m/prod/c.yml:1");
    assert_eq!(places(&scratch, "--git m --include *.yaml"), [a, b]);
    assert_eq!(places(&scratch, "--git m --exclude dev"), [a, c]);
    assert_eq!(places(&scratch, "--git m --exclude m/prod/**"), [a, b]);
    assert_eq!(places(&scratch, "--git m --include {dev,prod}/* --exclude b.yaml"), [c]);
    scratch.run("diff --git m --live m --include [").exits(2).complains("is not a glob");
}

#[test]
fn the_files_of_kubectl_diff_have_no_extension() {
    let scratch = Scratch::with(&[("m/v1.ConfigMap.shop.a", &config_map("a")), ("m/apps.v1.Deployment.shop.new", "")]);
    assert_eq!(names(&scratch.run("normalize m -o json")), ["a"]);
    assert_eq!(names(&Scratch::with(&[("m/plain", &config_map("a"))]).run("normalize m -o json")), ["a"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_a_loop_or_a_broken_one_is_refused() {
    let run_with_link = |target: &str, name: &str| {
        let scratch = folder_with(&[("shared/b.yaml", &config_map("b"))]);
        std::os::unix::fs::symlink(target, scratch.path(name)).unwrap();
        scratch.run("normalize m -o json")
    };
    assert_eq!(names(&run_with_link("../shared", "m/linked")), ["a", "b"]);
    assert_eq!(names(&run_with_link("editor.1234", "m/.#a.yaml")), ["a"]);
    run_with_link("..", "m/up").exits(2).complains("m/up: a symbolic link loop");
    run_with_link("self.yaml", "m/self.yaml").exits(2).complains("m/self.yaml: cannot be read");
    run_with_link("absent", "m/gone.yaml").exits(2).complains("m/gone.yaml: cannot be read");
}
