//! Which files a branch, a tag or a range stands for.

use super::fixtures::*;
use crate::support::{Scratch, has_programs};

/// Each of the branches `main`, `stage/prod` and `work` has a ConfigMap of its own. `work` is checked out, and edited.
fn branches() -> Option<Scratch> {
    let repository = has_programs(&["git"]).then(Scratch::new)?;
    repository.write("apps.yaml", app("web", "path: web, targetRevision: main"));
    repository.write("web/a.yaml", config_map("main")).commit().tool("git switch -qc stage/prod");
    repository.write("web/a.yaml", config_map("prod")).commit().tool("git switch -qc work main");
    repository.write("web/a.yaml", config_map("work")).commit().write("web/a.yaml", config_map("dirty"));
    Some(repository)
}

fn on(target: &str) -> String {
    format!("path: web, targetRevision: '{target}'")
}

#[test]
fn the_checkout_is_the_current_and_the_default_branch_and_any_other_is_read_from_git() {
    let Some(repository) = branches() else { return };
    for (target, expected) in [("work", "dirty"), ("main", "dirty"), ("stage/prod", "prod")] {
        assert_eq!(repository.render_source(&on(target)).names(), [expected], "{target}");
    }
    // The server's branch beats a local one, and the server says which is the default.
    repository.tool("git update-ref refs/remotes/origin/stage/prod work");
    assert_eq!(repository.render_source(&on("stage/prod")).names(), ["work"]);
    repository.tool("git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/stage/prod");
    assert_eq!(repository.render_source(&on("stage/prod")).names(), ["dirty"]);
    assert_eq!(repository.render_source(&on("main")).names(), ["main"]);
}

#[test]
fn with_a_base_the_checkout_is_the_branch_that_the_change_targets() {
    let Some(repository) = branches() else { return };
    repository.write("apps.yaml", app("dev", &on("main")) + &app("prod", &on("stage/prod"))).commit();
    repository.tool("git branch -f main");
    repository.tool("git branch -f stage/prod");
    repository.write("web/a.yaml", config_map("new"));
    for (base, changed, same) in [("main", "dev", "prod"), ("stage/prod", "prod", "dev"), ("HEAD", "dev", "prod")] {
        let report = repository.run(&format!("compare --app apps.yaml --repo . {base} -o json"));
        assert_eq!(report.application(changed)["sync"], "OutOfSync", "{base}");
        assert_eq!(report.application(same)["sync"], "Synced", "{base}");
    }
}

#[test]
fn repointing_an_application_at_another_branch_is_a_change() {
    let Some(repository) = branches() else { return };
    repository.write("apps.yaml", app("web", &on("stage/prod")));
    let report = repository.run("compare --app apps.yaml --repo . main -o json");
    assert_eq!(report.exits(1).resource("ConfigMap/prod")["action"], "create");
}

#[test]
fn a_branch_that_the_clone_lacks_is_fetched_by_the_script_and_only_assumed_in_a_shallow_clone() {
    let Some(origin) = branches() else { return };
    let url = format!("file://{}", origin.path("").display());
    for (flag, code) in [("--single-branch", 2), ("--depth=1", 0)] {
        let clone = Scratch::new();
        clone.tool(&format!("git clone -q {flag} {url} ."));
        clone.render_source(&on("stage/prod")).exits(code).complains("fetch origin");
        let script = clone.run("diff --app apps.yaml --repo . --print-missing");
        clone.write("fetch.sh", &script.exits(0).stdout).tool("sh fetch.sh");
        assert_eq!(clone.render("").never_shows("revision-assumed").names(), ["prod"]);
    }
}

#[test]
fn a_folder_outside_git_stands_for_every_branch_and_warns_of_several() {
    let folder = Scratch::with(&[("web/a.yaml", &config_map("web"))]);
    folder.render_source(&on("prod")).exits(0).never_shows("revision-assumed");
    folder.write("apps.yaml", app("a", &on("main")) + &app("b", &on("prod")));
    folder.render("").exits(0).complains("branches main, prod");
}

#[test]
fn a_range_picks_among_the_tags_with_its_prefix() {
    let Some(repository) = branches() else { return };
    for tag in ["v1.2.0 main", "v2.0.0 work", "web/1.0.1 stage/prod"] {
        repository.tool(&format!("git tag {tag}"));
    }
    assert_eq!(repository.render_source(&on("1.0.0 - 1.9.0")).names(), ["main"]);
    for target in ["1.*", "1.0.1"] {
        assert_eq!(repository.render_source(&format!("{}, tagPrefix: web/", on(target))).names(), ["prod"]);
    }
    // One version is a tag's name, to the letter.
    repository.render_source(&on("1.2.0")).exits(2).complains("no revision 1.2.0");
}

#[test]
fn every_command_lists_what_both_revisions_lack() {
    let Some(repository) = branches() else { return };
    let chart = |version| {
        app_with(
            "web",
            &format!("source: {{repoURL: 'https://charts.example.com', chart: web, targetRevision: {version}}}"),
        )
    };
    repository.write("apps.yaml", chart("1.0.0")).commit().write("apps.yaml", chart("2.0.0"));
    let judging = ["diff", "status", "plan", "explain", "stage"].map(|command| format!("{command} --base HEAD"));
    for command in judging.iter().map(String::as_str).chain(["compare HEAD", "render --changed-since HEAD"]) {
        let script = repository.run(&format!("{command} --app apps.yaml --repo . --print-missing"));
        script.exits(0).prints("--version 1.0.0").prints("--version 2.0.0");
    }
}
