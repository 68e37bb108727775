//! The repository comes from a pull request, and must not reach past itself.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::fixtures::*;
use crate::support::{Outcome, Scratch, has_programs};

const MARK: &str = "private-marker";

/// A repository in `repo/`, with private files beside it and in its `.git`.
fn checkout() -> Option<Scratch> {
    let private = config_map(MARK);
    let scratch = Scratch::with(&[
        ("outside/a.yaml", &private),
        ("outside/kustomization.yaml", "resources: [a.yaml]"),
        ("repo/.git/a.yaml", &private),
        ("repo/plain/a.yaml", &config_map("plain")),
        ("tmp/.keep", ""),
    ]);
    scratch.chart("repo/chart", "web", "1.0.0");
    has_programs(&["helm", "kustomize"]).then_some(scratch)
}

fn render(scratch: &Scratch, source: &str, flags: &str) -> Outcome {
    scratch.write("apps.yaml", app("web", source));
    let line = format!("render --app apps.yaml --repo repo -o json --show-secrets {flags}");
    let mut command = scratch.command();
    let outcome =
        command.args(line.split_whitespace()).env("TMPDIR", scratch.path("tmp")).env("CI_TOKEN", MARK).output();
    assert_eq!(temporary_files(scratch), 0);
    outcome.unwrap().into()
}

fn temporary_files(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.path("tmp")).unwrap().count() - 1
}

fn build(scratch: &Scratch, kustomization: &str, options: &str, flags: &str) -> Outcome {
    scratch.write("repo/web/kustomization.yaml", kustomization);
    scratch.write("cm.yaml", argocd_cm(&format!("kustomize.buildOptions: '{options}'")));
    render(scratch, "path: web", &format!("--argocd-cm cm.yaml {flags}"))
}

fn script(scratch: &Scratch, name: &str, body: &str) {
    scratch.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn no_path_leaves_the_repository() {
    let Some(scratch) = checkout() else { return };
    for source in [
        "path: ../outside",
        "path: .git",
        "path: chart, helm: {valueFiles: [../../outside/a.yaml]}",
        "path: chart, helm: {valueFiles: ['/../outside/*.yaml']}",
        "path: chart, helm: {fileParameters: [{name: a, path: /.git/a.yaml}]}",
    ] {
        render(&scratch, source, "").exits(2).complains("leaves the repository").never_shows(MARK);
    }
    let absolute = scratch.path("outside/a.yaml").display().to_string();
    for kustomization in [
        "resources: [../../outside]",
        "ReſourceS: [../../outside]",
        "configMapGenerator: [{name: a, files: [a=../../outside/a.yaml]}]",
        "generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}, files: [../.git/a.yaml]}']",
        &format!("resources: ['{absolute}']"),
    ] {
        let refused = build(&scratch, kustomization, "--load-restrictor LoadRestrictionsNone", "");
        refused.exits(2).complains("the path ").never_shows(MARK);
    }
}

#[test]
fn no_link_leaves_the_repository() {
    let absolute = |scratch: &Scratch| scratch.path("outside/a.yaml");
    for (link, source) in [
        ("plain/b.yaml", "path: plain"),
        ("chart/templates/b.yaml", "path: chart"),
        ("chart/v.yaml", "path: chart, helm: {valueFiles: [v.yaml]}"),
    ] {
        for is_absolute in [false, true] {
            let Some(scratch) = checkout() else { return };
            let relative = format!("{}outside/a.yaml", "../".repeat(link.matches('/').count() + 1));
            symlink(if is_absolute { absolute(&scratch) } else { relative.into() }, scratch.path("repo").join(link))
                .unwrap();
            render(&scratch, source, "").exits(2).complains("a link that leaves the repository").never_shows(MARK);
        }
    }
}

#[test]
fn a_loop_of_links_is_an_error() {
    let Some(scratch) = checkout() else { return };
    for name in ["a", "b"] {
        symlink("..", scratch.path("repo/chart/templates").join(name)).unwrap();
    }
    render(&scratch, "path: chart", "").exits(2).complains("loop");
}

#[test]
fn a_chart_at_the_top_cannot_read_the_git_folder() {
    let Some(scratch) = checkout() else { return };
    scratch.chart("repo", "top", "1.0.0").write("repo/templates/mirror.yaml", "{{ .Files.Get \".git/a.yaml\" }}");
    render(&scratch, "path: .", "").exits(0).never_shows(MARK);
}

#[test]
fn no_name_or_value_becomes_a_flag_or_another_file() {
    let Some(scratch) = checkout() else { return };
    let (private, written) = (scratch.path("outside/a.yaml").display().to_string(), scratch.path("written"));
    let flag = format!("--output-dir={}", written.display());
    scratch.write("repo/chart/a.txt", "a");
    for (helm, code) in [
        (format!("releaseName: '{flag}'"), 2),
        (format!("kubeVersion: '{flag}'"), 2),
        (format!("parameters: [{{name: '{flag}', value: a}}]"), 0),
        (format!("fileParameters: [{{name: 'a={private},b', path: a.txt}}]"), 2),
        ("releaseName: '{{ env \"CI_TOKEN\" }}'".to_owned(), 2),
    ] {
        render(&scratch, &format!("path: chart, helm: {{{helm}}}"), "").exits(code).never_shows(MARK);
    }
    let chart = format!("{{helmGlobals: {{chartHome: ..}}, helmCharts: [{{name: chart, releaseName: '{flag}'}}]}}");
    build(&scratch, &chart, "--enable-helm", "").exits(2).complains("not safe to pass to Helm");
    build(&scratch, "resources: []", &format!("--output {}", written.display()), "").exits(2).complains("--output");
    assert!(!written.exists());
}

#[test]
fn an_applications_name_cannot_choose_where_render_writes() {
    let Some(scratch) = checkout() else { return };
    scratch.write("out/.keep", "").write("apps.yaml", app("../outside", "path: plain") + &app("linked", "path: plain"));
    symlink("../outside", scratch.path("out/linked")).unwrap();
    scratch.run("render --app apps.yaml --repo repo --output-dir out").exits(2).complains("a path or a link");
    assert!(!scratch.path("outside/manifests.yaml").exists());
}

#[test]
fn a_plugin_runs_only_when_the_command_line_allows_it() {
    let Some(scratch) = checkout() else { return };
    let ran = scratch.path("ran");
    script(&scratch, "repo/web/plugin.sh", &format!("cat > '{}'\nprintf %s '{}'", ran.display(), config_map("made")));
    let function = "annotations: {config.kubernetes.io/function: 'exec: {path: ./plugin.sh}'}";
    scratch.write(
        "repo/web/plugin.yaml",
        format!("{{apiVersion: example.com/v1, kind: Maker, metadata: {{name: a, {function}}}}}"),
    );
    let options = "--enable-alpha-plugins --enable-exec";
    build(&scratch, "generators: [plugin.yaml]", options, "").exits(2).complains("--allow-plugins");
    let helm_command = format!("--enable-helm --helm-command {}", scratch.path("repo/web/plugin.sh").display());
    build(
        &scratch,
        "{helmGlobals: {chartHome: ..}, helmCharts: [{name: chart}]}",
        &format!("{helm_command} --load-restrictor LoadRestrictionsNone"),
        "",
    );
    assert!(!ran.exists());
    assert_eq!(build(&scratch, "generators: [plugin.yaml]", options, "--allow-plugins").names(), ["made"]);
}

#[test]
fn nothing_is_fetched() {
    let Some(scratch) = checkout() else { return };
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/a.yaml", server.local_addr().unwrap());
    let patient = "--max-tool-time 20s";
    for kustomization in
        [format!("resources: ['{url}']"), format!("patches: [{{path: '{url}'}}]"), format!("crds: ['{url}']")]
    {
        build(&scratch, &kustomization, "", patient).exits(2).complains("is remote");
    }
    render(&scratch, &format!("path: chart, helm: {{valueFiles: ['{url}']}}"), patient).exits(2).complains("is remote");
    scratch.write("repo/chart/values.schema.json", format!(r#"{{"$ref": "{url}"}}"#));
    render(&scratch, "path: chart", patient).exits(0).complains("values-schema-skipped");
    assert!(server.accept().is_err());
}

#[test]
fn a_failure_does_not_quote_a_secret() {
    let Some(scratch) = checkout() else { return };
    scratch.write("repo/web/a.yaml", format!("{{apiVersion: v1, kind: Secret, stringData: {{a: {MARK}}}}}"));
    for kustomization in
        ["resources: [a.yaml]".to_owned(), format!("secretGenerator: [{{name: a, literals: [{MARK}]}}]")]
    {
        build(&scratch, &kustomization, "", "").exits(2).complains("kustomize failed").never_shows(MARK);
    }
}

/// Runs with `body` in place of Helm, to see what a program is given and how it is ended.
fn with_stand_in(scratch: &Scratch, body: &str, flags: &[&str]) -> std::process::Command {
    script(scratch, "bin/helm", body);
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = scratch.command();
    command.args(["render", "--git", "repo/chart"]).args(flags).env("PATH", path).env("TMPDIR", scratch.path("tmp"));
    command
}

#[test]
fn programs_do_not_get_the_environment() {
    let Some(scratch) = checkout() else { return };
    let outcome =
        Outcome::from(with_stand_in(&scratch, "env >&2; exit 1", &[]).env("CI_TOKEN", MARK).output().unwrap());
    outcome.exits(2).complains("HELM_DATA_HOME").never_shows(MARK);
}

#[test]
fn a_program_is_stopped_at_its_limits_with_all_that_it_started() {
    let Some(scratch) = checkout() else { return };
    // Either child would hold the pipe open, and so the run, if it were left.
    for (body, flag, value) in
        [("sleep 900 & sleep 900", "--max-tool-time", "200ms"), ("sleep 900 & yes", "--max-tool-output", "1MiB")]
    {
        Outcome::from(with_stand_in(&scratch, body, &[flag, value]).output().unwrap()).exits(2).complains(flag);
        assert_eq!(temporary_files(&scratch), 0);
    }
}

#[test]
fn an_interrupt_leaves_no_files() {
    let Some(scratch) = checkout() else { return };
    let started = scratch.path("started");
    let body = format!("touch '{}'; sleep 900", started.display());
    let mut child = with_stand_in(&scratch, &body, &[]).stderr(Stdio::null()).spawn().unwrap();
    while !started.exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    assert_ne!(temporary_files(&scratch), 0);
    scratch.program("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(temporary_files(&scratch), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_tool_is_limited_by_processor_time_and_memory() {
    let Some(scratch) = checkout() else { return };
    let run = |body: &str, flags: &[&str]| Outcome::from(with_stand_in(&scratch, body, flags).output().unwrap());
    run("sleep 2; echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}'", &["--max-tool-time", "1s"]).exits(0);
    run("while :; do :; done", &["--max-tool-time", "1s"]).exits(2).complains("--max-tool-time");

    let chart = Scratch::with(&[("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n")]);
    chart.write("c/templates/a.yaml", "{{ len (until 200000000) }}");
    chart.run("render --git c --max-tool-memory 512MiB").exits(2).complains("helm needs more than 512 MiB");
}

#[test]
fn a_tool_ends_when_driftcheck_is_killed() {
    let Some(scratch) = checkout() else { return };
    scratch.tool("mkfifo held");
    let body = format!("exec sleep 900 3>'{}'", scratch.path("held").display());
    let mut child = with_stand_in(&scratch, &body, &[]).stderr(Stdio::null()).spawn().unwrap();
    let held = std::fs::File::open(scratch.path("held")).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    // The pipe ends only when the tool has.
    assert_eq!(std::io::read_to_string(held).unwrap(), "");
}
