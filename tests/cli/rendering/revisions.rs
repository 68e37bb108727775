//! Reading a repository at a revision, and comparing two.

use std::fs;

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

/// `web/a.yaml` holds `one` at the tag `v1.0.0`, `two` at `v1.1.0` and on `main`, and `dirty` on disk.
fn history() -> Option<Scratch> {
    let repository = has_programs(&["git"]).then(Scratch::new)?;
    repository.write("apps.yaml", app("web", "path: web"));
    for (name, tag) in [("one", "v1.0.0"), ("two", "v1.1.0")] {
        repository.write("web/a.yaml", config_map(name)).commit().tool(&format!("git tag {tag}"));
    }
    repository.write("web/a.yaml", config_map("dirty"));
    Some(repository)
}

#[test]
fn a_revision_is_read_without_touching_the_work_tree_or_the_index() {
    let Some(repository) = history() else { return };
    repository.write("apps.yaml", "not even: [yaml");
    let index = fs::read(repository.path(".git/index")).unwrap();
    assert_eq!(repository.render("--revision v1.0.0").names(), ["one"]);
    repository.write("apps.yaml", app("web", "path: web")).run("compare --app apps.yaml --repo . HEAD~1").exits(1);
    assert_eq!(fs::read(repository.path(".git/index")).unwrap(), index);
    assert_eq!(repository.read("web/a.yaml"), config_map("dirty"));
    repository.render("--revision nowhere").exits(2).complains("no revision \"nowhere\"");
}

#[test]
fn a_tag_or_commit_is_honoured_and_its_own_branch_means_the_checkout() {
    let Some(repository) = history() else { return };
    let first = repository.tool("git rev-parse HEAD~1");
    repository.tool("git tag stable HEAD~1");
    let pinned = [("v1.0.0", "one"), ("stable", "one"), (first.trim(), "one"), (&first[..8], "one"), ("v1.*", "two")];
    for (target, expected) in
        pinned.into_iter().chain(["main", "HEAD", "", "refs/heads/main"].map(|branch| (branch, "dirty")))
    {
        assert_eq!(
            repository.render_source(&format!("path: web, targetRevision: '{target}'")).names(),
            [expected],
            "{target}"
        );
    }
}

#[test]
fn a_pinned_revision_that_the_clone_lacks_is_not_replaced_by_the_checkout() {
    let Some(repository) = history() else { return };
    repository.render_source("path: web, targetRevision: v2.0.0").exits(2).complains("git -C . fetch --tags origin");
    let commit = "a".repeat(40);
    repository
        .render_source(&format!("path: web, targetRevision: {commit}"))
        .exits(2)
        .complains(&format!("fetch origin {commit}"));
}

#[test]
fn compare_shows_changed_added_and_removed_applications() {
    if !has_programs(&["git", "helm"]) {
        return;
    }
    let repository = Scratch::with(&[("plain/a.yaml", &config_map("plain"))]);
    let web = |size| app("web", &format!("path: chart, helm: {{valuesObject: {{size: {size}}}}}"));
    repository.chart("chart", "web", "1.0.0").write("apps/same.yaml", app("same", "path: chart"));
    repository.write("apps/web.yaml", web(1)).write("apps/old.yaml", app("old", "path: plain")).commit();
    fs::remove_file(repository.path("apps/old.yaml")).unwrap();
    repository.write("apps/web.yaml", web(2)).write("apps/new.yaml", app("new", "path: plain")).commit();

    let report = repository.run("compare --app apps --repo . HEAD~1 HEAD -o json");
    let line = |resource: &serde_json::Value| {
        ["application", "kind", "action"].map(|field| resource[field].as_str().unwrap()).join(" ")
    };
    let expected = [
        "new ConfigMap create",
        "new Application create",
        "old ConfigMap prune",
        "old Application prune",
        "same ConfigMap none",
        "same Application none",
        "web ConfigMap update",
        "web Application update",
    ];
    assert_eq!(report.exits(1).list("resources").iter().map(line).collect::<Vec<_>>(), expected);
    assert_eq!(report.application("same")["sync"], "Synced");
    repository.run("compare --app apps --repo . HEAD").exits(0).prints("Same");
}

#[test]
fn compare_calls_nothing_removed_that_a_failed_render_may_hide() {
    if !has_programs(&["git"]) {
        return;
    }
    let repository =
        Scratch::with(&[("children/a.yaml", &app("child", "path: web")), ("web/a.yaml", &config_map("web"))]);
    repository.write("apps.yaml", app("root", "path: children")).commit().write("children/b.json", "[]");
    let report = repository.run("compare --app apps.yaml --repo . HEAD -o json");
    assert_eq!(report.exits(1).application("child")["sync"], "Unknown");
    assert!(report.list("resources").is_empty());
}

#[test]
fn compare_renders_a_chart_and_its_values_at_both_revisions() {
    if !has_programs(&["git", "helm"]) {
        return;
    }
    let repository = Scratch::with(&[("prod.yaml", "size: small")]);
    repository.chart("chart", "web", "1.0.0").commit().write("prod.yaml", "size: large");
    repository.run("compare --git chart --values prod.yaml HEAD").exits(1).prints("small").prints("large");
    repository
        .chart("chart", "web", "2.0.0")
        .run("compare HEAD:chart chart")
        .exits(1)
        .prints("web-1.0.0")
        .prints("web-2.0.0");
}

#[test]
fn a_base_revision_needs_manifests_that_git_has() {
    let Some(repository) = history() else { return };
    repository.write("live.yaml", config_map("other"));
    let piped = repository.run_with_stdin("diff --git - --app apps.yaml --live live.yaml --base HEAD", config_map("a"));
    piped.exits(2).complains("not in the Git repository");
    let report = repository.run("diff --git HEAD:web --live live.yaml --base v1.0.0 -o json");
    assert_eq!(report.resource("ConfigMap/two")["touched"], true);
}
