//! Changes that live does not show are named, and fail `--fail-on change`.

use super::repository::{application, check, hook, live, map, replace, shop};
use crate::support::{Outcome, Scratch, has_programs};

#[track_caller]
fn is_named(scratch: &Scratch, words: &[&str]) {
    check(scratch, "").exits(0);
    for format in ["text", "markdown"] {
        let outcome = check(scratch, &format!("--fail-on change -o {format}"));
        words.iter().for_each(|word| _ = outcome.exits(1).prints(word));
    }
    check(scratch, "--fail-on change -o junit").prints("<failure");
    check(scratch, "--fail-on change -o json").json();
}

#[test]
fn a_new_changed_or_removed_hook_is_shown_with_its_diff() {
    for name in ["name: migrate", "generateName: migrate-"] {
        let Some(scratch) = shop(&[("shop/hook.yaml", &hook(name, "db:migrate"))]) else { return };
        check(&scratch, "--fail-on change").exits(0);
        replace(&scratch, "shop/hook.yaml", "db:migrate", "db:drop");
        is_named(&scratch, &["db:drop", "1 hook changed"]);
        check(&scratch, "-o github").prints("::notice file=shop/hook.yaml,line=2,");
        scratch.write("shop/hook.yaml", hook(name, "db:migrate") + &hook("generateName: migrate-", "db:seed"));
        is_named(&scratch, &["+ ", "db:seed"]);
        scratch.tool("rm shop/hook.yaml");
        is_named(&scratch, &["- ", "db:migrate"]);
    }
}

#[test]
fn an_edit_to_what_app_names_is_a_change() {
    let project =
        "{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: team}, spec: {description: one}}";
    let Some(scratch) = shop(&[("apps/project.yaml", project)]) else { return };
    replace(&scratch, "apps/project.yaml", "one", "two");
    is_named(&scratch, &["AppProject", "spec.description"]);
    replace(
        &scratch,
        "apps/shop.yaml",
        "project: default",
        "project: default\n  syncPolicy: {automated: {prune: true}}",
    );
    is_named(&scratch, &["Application argocd/shop", "spec.syncPolicy.automated.prune"]);
    scratch.tool("rm apps/shop.yaml");
    check(&scratch, "--fail-on change -o markdown")
        .exits(1)
        .prints("**Application removed**")
        .prints("Remove <code>Application");
}

#[test]
fn undoing_what_was_merged_after_the_snapshot_is_a_change() {
    let merged =
        [("shop/settings.yaml", &*map("settings", "colour: blue, size: small")), ("shop/late.yaml", &map("late", ""))];
    let Some(scratch) = shop(&merged) else { return };
    replace(&scratch, "shop/settings.yaml", "blue", "red");
    is_named(&scratch, &["data.colour", "blue"]);
    replace(&scratch, "shop/settings.yaml", "small", "large");
    is_named(&scratch, &["data.colour", "data.size"]);
    assert_eq!(check(&scratch, "").stdout.matches("data.size").count(), 1);
    scratch.tool("git checkout --quiet shop");
    scratch.tool("rm shop/late.yaml");
    is_named(&scratch, &["ConfigMap shop/late"]);
}

#[test]
fn an_edit_shows_no_secret() {
    let secret = |value| {
        format!(
            "{{apiVersion: v1, kind: Secret, metadata: {{name: s, annotations: {{argocd.argoproj.io/hook: PreSync}}}}, stringData: {{k: {value}}}}}"
        )
    };
    let Some(scratch) = shop(&[("shop/secret.yaml", &secret("MARK1"))]) else { return };
    for text in [secret("MARK2"), secret("MARK2").replace("name: s", "name: t")] {
        for format in ["text", "json", "github", "junit --show-secrets", "markdown --show-secrets"] {
            check(scratch.write("shop/secret.yaml", &text), &format!("-o {format}"))
                .prints("Secret")
                .never_shows("MARK")
                .never_shows("TUFSS");
        }
    }
}

#[test]
fn what_cannot_be_rendered_or_compared_never_passes() {
    let plugin =
        application("other", "other", "in-cluster").replace("path: other", "path: other, plugin: {name: custom}");
    let Some(scratch) = shop(&[("apps/other.yaml", &plugin), ("other/input", "")]) else { return };
    check(&scratch, "--fail-on change").exits(1);
    let comment = check(&scratch, "-o markdown");
    assert_eq!(comment.exits(0).prints("cannot be rendered: `other`").stdout.matches("other").count(), 1);
    scratch.run("compare --app apps --repo . main --fail-on change").exits(1);
    scratch.run("snapshot live.yaml --kinds secrets --namespaces none --out none.yaml").exits(0);
    scratch.write("new.yaml", map("new", "")).run("diff --git new.yaml --live none.yaml --fail-on change").exits(1);
}

#[test]
fn a_changed_file_that_is_not_read_is_named() {
    let Some(scratch) = shop(&[("shop/old.yaml.j2", &map("old", ""))]) else { return };
    check(scratch.write("docs/example.yaml", map("example", "")), "--fail-on change,warning").exits(0);
    check(scratch.write("shop/new.yaml.j2", map("new", "")), "--fail-on change")
        .exits(1)
        .complains("shop/new.yaml.j2")
        .never_shows("old.yaml");
    scratch.write("shop/list.json", r#"[{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}]"#);
    scratch
        .run("diff --git shop --live live.yaml --base main -n shop -o markdown")
        .prints("**Not read**: `shop/list.json`");
}

#[test]
fn a_deleted_folder_of_manifests_is_a_prune() {
    let Some(scratch) = shop(&[]) else { return };
    scratch.tool("git rm -r --quiet shop");
    scratch.run("diff --git shop --live live.yaml --base main -n shop --fail-on prune").exits(1);
    scratch.run("diff --git shops --live live.yaml --base main").exits(2);
}

#[test]
fn a_clone_that_cannot_give_the_base_says_so() {
    let Some(scratch) = shop(&[]) else { return };
    replace(&scratch, "shop/settings.yaml", "red", "blue");
    scratch.commit().tool("git config uploadpack.allowFilter true");
    for (folder, option, words) in
        [("a", "--depth=1", "git fetch --unshallow"), ("b", "--filter=blob:none", "partial clone")]
    {
        scratch.tool(&format!(
            "git clone --quiet {option} --no-single-branch file://{} {folder}",
            scratch.path("").display()
        ));
        let mut command = scratch.command();
        command
            .current_dir(scratch.path(folder))
            .args("diff --app apps --repo . --live live.yaml --base origin/main -o markdown".split(' '));
        Outcome::from(command.output().unwrap()).prints(words);
    }
}

#[test]
fn applications_of_one_name_in_different_clusters_are_different() {
    let both = application("shop", "shop", "dev") + &application("shop", "prod", "prod");
    let settings = map("settings", "colour: red, size: small");
    let Some(scratch) =
        shop(&[("apps/shop.yaml", &both), ("prod/settings.yaml", &settings), ("prod.yaml", &live(&settings, "shop"))])
    else {
        return;
    };
    let check = |flags: &str| {
        scratch.run(&format!(
            "diff --app apps --repo . --cluster dev=live.yaml --cluster prod=prod.yaml --base main {flags}"
        ))
    };
    for folder in ["shop", "prod"] {
        scratch.tool("git checkout --quiet .");
        replace(&scratch, &format!("{folder}/settings.yaml"), "red", "blue");
        check("--fail-on change").exits(1).prints("1 to update, 1 in sync");
        scratch.run("compare --app apps --repo . main").exits(1).prints("1 changed");
    }
    check("-o markdown").prints("(shop on prod)");
    scratch.write("apps/shop.yaml", application("shop", "shop", "dev"));
    check("").complains("removes the Application shop");
}

#[test]
fn so_are_the_children_of_roots_that_go_to_different_clusters() {
    let roots = application("root-dev", "children", "dev") + &application("root-prod", "prod-children", "prod");
    let [child, prod_child] = ["shop", "prod"].map(|path| application("shop", path, "in-cluster"));
    let more = [
        ("apps/shop.yaml", &*roots),
        ("children/a.yaml", &child),
        ("prod-children/a.yaml", &prod_child),
        ("prod/a.yaml", &map("a", "k: red")),
    ];
    let Some(scratch) = shop(&more) else { return };
    replace(&scratch, "prod/a.yaml", "red", "blue");
    replace(&scratch, "shop/settings.yaml", "red", "blue");
    scratch.run("compare --app apps --repo . main").exits(1).prints("2 changed").never_shows("repeated-application");
}

#[test]
fn a_random_value_is_not_the_changes_doing_and_hides_nothing() {
    let template = map("settings", "url: 'db://{{ randAlphaNum 12 }}', name: '{{ randAlpha 9 }}.{{ .Values.host }}'")
        + &hook("name: 'job-{{ randNumeric 9 }}'", "run");
    let chart = [
        ("shop/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n"),
        ("shop/templates/a.yaml", &template),
        ("shop/values.yaml", "host: one\n"),
    ];
    let Some(scratch) = shop(&chart).filter(|_| has_programs(&["helm"])) else { return };
    scratch.write("shop/values.yaml", "host: one\nunused: true\n");
    check(&scratch, "--fail-on change").exits(0).prints("random").complains("data.name, data.url is random");
    scratch.run("diff --git shop -n shop --live live.yaml --base main --fail-on change").exits(0);
    scratch.run("compare --app apps --repo . main").exits(0);
    scratch.run("compare main:shop shop").exits(0);

    scratch.write("shop/values.yaml", "host: two\n");
    let changes = check(&scratch, "--fail-on change -o json").exits(1).resource("ConfigMap/settings")["changes"].take();
    let field = |name: &str| changes.as_array().unwrap().iter().find(|change| change["field"] == name).unwrap().clone();
    assert!(
        field("data.url")["random"] == true
            && field("data.url")["older"] == true
            && field("data.name")["older"].is_null()
    );
}
