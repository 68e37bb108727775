//! `adopt --git`: a patch that makes Git say what was changed by hand.

use super::example;
use crate::support::scene::fields;
use crate::support::{Outcome, Scratch, has_programs};

/// Applies what `adopt` prints, and returns its outcome.
fn adopt(scratch: &Scratch, desired: &str) -> Outcome {
    let outcome = scratch.run(&format!("adopt {desired} -n shop --live live.yaml"));
    if !outcome.stdout.is_empty() {
        scratch.write("edits.patch", &outcome.stdout).tool("git apply edits.patch");
    }
    outcome
}

fn is_settled(scratch: &Scratch, desired: &str) {
    scratch.run(&format!("diff {desired} -n shop --live live.yaml --fail-on change,unmanaged")).exits(0);
}

#[test]
fn the_patch_ends_the_drift_and_keeps_comments_and_style() {
    if !has_programs(&["git"]) {
        return;
    }
    for save in [|text: String| text, |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let scratch = example();
        let before = scratch.read("manifests/web.yaml");
        scratch.write("manifests/web.yaml", save(before.clone()));
        scratch.run("adopt --git manifests -n shop --live live.yaml").exits(0);
        assert_eq!(scratch.read("manifests/web.yaml"), save(before.clone()), "it changes no file itself");
        adopt(&scratch, "--git manifests");
        let added = "\"3000\"\n            - name: DEBUG\n              value: \"1\"\n";
        assert_eq!(
            scratch.read("manifests/web.yaml"),
            save(before.replace("web:1.4 #", "web:1.4-hotfix #").replace("\"3000\"\n", added))
        );
        is_settled(&scratch, "--git manifests");
        adopt(&scratch, "--git manifests").exits(0).complains("no hand edit");
    }
}

#[test]
fn paths_are_from_the_current_folder_inside_a_repository() {
    if !has_programs(&["git", "bash"]) {
        return;
    }
    let scratch = example();
    let mut shell = scratch.commit().program_with_binary_on_path("bash");
    shell.args(["-ec", "cd manifests; driftcheck adopt --git \"$PWD\" -n shop --live ../live.yaml | git apply"]);
    Outcome::from(shell.output().unwrap()).exits(0);
    is_settled(&scratch, "--git manifests");
}

#[test]
fn gits_pending_changes_stay() {
    if !has_programs(&["git"]) {
        return;
    }
    let scratch = example();
    scratch.write("manifests/settings.yaml", scratch.read("manifests/settings.yaml").replace("info", "debug"));
    scratch.write("manifests/web.yaml", scratch.read("manifests/web.yaml").replace("web:1.4", "web:1.5"));
    adopt(&scratch, "--git manifests").exits(1).complains("containers[name=web].image: Git has changed it too");
    let left = scratch.run("diff --git manifests -n shop --live live.yaml -o json");
    assert_eq!(fields(&left.resource("ConfigMap/settings")["changes"]), ["data.log-level"]);
    assert_eq!(left.resource("Deployment/web")["changes"][0]["to"], "web:1.5");
    assert_eq!(fields(&left.resource("Deployment/web")["unmanaged"]).len(), 0);
}

#[test]
fn a_kustomization_gets_patch_files_in_its_overlay() {
    if !has_programs(&["git", "kustomize"]) {
        return;
    }
    for own in [
        "",
        "images:\n  - name: web\n    newTag: \"1.4\"\nsecretGenerator:\n  - name: s\n    literals: [key=hunter2]\n",
    ] {
        let scratch = example();
        scratch.write("manifests/kustomization.yaml", "resources: [settings.yaml, web.yaml]\n");
        scratch.write(
            "prod/kustomization.yaml",
            format!("# Production\nresources:\n  - ../manifests\nnamespace: shop\n{own}"),
        );
        let base = scratch.read("manifests/web.yaml");
        adopt(&scratch, "--git prod").exits(0).never_shows("hunter2");
        is_settled(&scratch, "--git prod --only cm,deploy");
        assert_eq!(scratch.read("manifests/web.yaml"), base);
        assert!(scratch.read("prod/patch-configmap-settings.yaml").contains("pool-size: \"50\""));
        assert!(scratch.read("prod/kustomization.yaml").starts_with("# Production\n"));
        assert_eq!(scratch.read("prod/kustomization.yaml").contains("newTag: \"1.4-hotfix\""), !own.is_empty());
    }
}

#[test]
fn an_applications_files_are_patched_unless_another_shares_them() {
    if !has_programs(&["git"]) {
        return;
    }
    let application = |name: &str, namespace: &str| {
        let mut application = crate::support::scene::application(name);
        (application["spec"]["source"]["path"], application["spec"]["destination"]["namespace"]) =
            ("manifests".into(), namespace.into());
        format!("{application}\n")
    };
    let (scratch, desired) = (example(), "--app app.json --repo . --tracking none");
    scratch.write("app.json", application("shop", "shop") + &application("copy", "other"));
    adopt(&scratch, desired).exits(1).complains("is used by several Applications");
    adopt(scratch.write("app.json", application("shop", "shop")), desired).exits(0);
    is_settled(&scratch, desired);
}

#[test]
fn what_it_cannot_write_it_names() {
    if !has_programs(&["helm"]) {
        return;
    }
    let scratch = example();
    let chart = scratch.run("adopt --git cache -n shop --live live.yaml");
    assert_eq!(chart.exits(1).complains("data.max-memory").complains("set the chart's value").stdout, "");
    let applied =
        r#"{"apiVersion":"v1","kind":"Secret","metadata":{"name":"s","namespace":"shop"},"data":{"key":"b2xk"}}"#;
    let mut live: serde_json::Value = serde_json::from_str(&applied.replace("b2xk", "aHVudGVyMg==")).unwrap();
    live["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"] = applied.into();
    scratch.write("secret.json", applied).write("live.json", live.to_string());
    scratch
        .run("adopt --git secret.json --live live.json")
        .exits(1)
        .complains("data.key: it is a Secret")
        .never_shows("aHVudGVyMg");
    let piped =
        scratch.run_with_stdin("adopt --git - -n shop --live live.yaml", scratch.read("manifests/settings.yaml"));
    piped.exits(1).complains("not a file under the current folder");
}
