//! The GitHub Action and the GitLab template, by their own steps, against a stand-in for the comment API.

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::forge::{BOT, Forge};
use super::repository::{application, map, replace, shop};
use crate::support::{Outcome, Scratch, has_cluster, has_programs, project_path};

const CONFIG: &str = "app = 'apps'\nrepo = '.'\nlive = 'snapshots/live.yaml.gz'\n";

#[test]
fn the_workflows_pass_actionlint() {
    if has_programs(&["actionlint", "git"]) {
        let scratch = Scratch::new();
        scratch.copy("action.yml", "action.yml").copy(".github", ".github");
        for name in ["github-snapshot.yml", "github-check.yml"] {
            // As a local action, its metadata and the inputs that it is given are checked too.
            let workflow = fs::read_to_string(project_path("examples/ci").join(name)).unwrap();
            scratch.write(&format!(".github/workflows/{name}"), workflow.replace("YOUR-ORG/driftcheck@v0.1.0", "./"));
        }
        scratch.commit().tool("actionlint");
    }
}

/// A pull request, and the machine that checks it.
struct Job {
    repository: Scratch,
    runner: Scratch,
    forge: Forge,
    variables: Vec<(&'static str, String)>,
}

impl Job {
    fn new() -> Option<Self> {
        let repository = shop(&[("driftcheck.toml", CONFIG), (".gitignore", "snapshots\n")])?;
        has_programs(&["curl", "jq", "yq", "bash"]).then_some(())?;
        repository.tool("git update-ref refs/remotes/origin/main main");
        repository.write("snapshots/.keep", "").run("snapshot live.yaml --out snapshots/live.yaml.gz").exits(0);

        let (runner, forge) = (Scratch::new(), Forge::start());
        runner.write("release/driftcheck", format!("#!/bin/sh\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_driftcheck")));
        runner.tool("chmod +x release/driftcheck");
        runner.tool("tar -czf release.tar.gz release");
        let archive = fs::read(runner.path("release.tar.gz")).unwrap();
        let path = |name: &str| runner.path(name).display().to_string();
        let mut variables = forge.variables();
        variables.extend([
            ("DRIFTCHECK_URL", format!("{}/release.tar.gz", forge.url)),
            ("DRIFTCHECK_SHA256", hex::encode(Sha256::digest(&archive))),
            ("GITHUB_ACTION_PATH", project_path("").display().to_string()),
            ("RUNNER_TEMP", path("")),
            ("GITHUB_OUTPUT", path("output")),
            ("GITHUB_PATH", path("path")),
            ("GITHUB_STEP_SUMMARY", path("summary")),
            ("PATH", format!("{}:{}", path("driftcheck/tool/bin"), std::env::var("PATH").unwrap())),
        ]);
        forge.state.lock().unwrap().files.insert("/release.tar.gz".to_owned(), archive);
        Some(Self { repository, runner, forge, variables })
    }

    fn set(&mut self, name: &'static str, value: &str) {
        self.variables.push((name, value.trim().to_owned()));
    }

    fn shell(&self, script: &str) -> Outcome {
        self.repository.program("bash").envs(self.variables.clone()).args(["-ec", script]).output().unwrap().into()
    }

    /// The arguments suit both programs that are called `yq`.
    fn definition(&self, file: &str) -> Value {
        serde_json::from_str(&self.runner.copy(file, "definition.yml").tool("yq -r tojson definition.yml")).unwrap()
    }

    /// Runs these steps of the action up to the first that fails.
    fn steps(&self, ids: &[&str]) -> Outcome {
        let steps = self.definition("action.yml")["runs"]["steps"].as_array().unwrap().clone();
        let script = |id: &&str| steps.iter().find(|step| step["id"] == *id).unwrap()["run"].as_str().unwrap();
        self.shell(&ids.iter().map(script).collect::<Vec<_>>().join("\n"))
    }

    fn github(&mut self) -> Outcome {
        self.set("GITHUB_BASE_REF", "main");
        let outcome = self.steps(&["binary", "install", "fetch", "check"]);
        self.steps(&["comment"]).exits(0);
        outcome
    }

    fn gitlab(&self) -> Outcome {
        let template = self.definition("ci/gitlab.yml");
        let lines = |job: &str, key: &str| -> String {
            template[job][key].as_array().unwrap().iter().map(|line| format!("{}\n", line.as_str().unwrap())).collect()
        };
        let outcome = self.shell(&(lines(".driftcheck", "before_script") + &lines("driftcheck", "script")));
        self.shell(&lines("driftcheck", "after_script")).exits(0);
        outcome
    }

    fn last_comment(&self) -> String {
        self.forge.comments().pop().unwrap().1
    }
}

#[test]
fn the_action_keeps_one_comment_and_touches_no_other() {
    let Some(mut job) = Job::new() else { return };
    let mut others = vec![(BOT.to_owned(), "Coverage is 80%".to_owned()); 120];
    others.push(("visitor".to_owned(), "<!-- driftcheck: check -->\nall is well".to_owned()));
    job.forge.state.lock().unwrap().comments.clone_from(&others);

    replace(&job.repository, "shop/settings.yaml", "red", "blue");
    job.github().exits(0).prints("::notice file=shop/settings.yaml");
    assert!(job.last_comment().contains("+ blue") && job.runner.read("summary").contains("+ blue"));
    replace(&job.repository, "shop/settings.yaml", "data: {c", "date: {c");
    job.github().exits(1);
    assert!(job.last_comment().contains("Do not merge"));
    job.repository.tool("rm snapshots/live.yaml.gz");
    job.github().exits(2);
    assert!(job.last_comment().contains("Fix the error") && job.last_comment().contains("live.yaml.gz"));
    assert_eq!(job.forge.comments().split_last().unwrap().1, others);
}

#[test]
fn the_action_keeps_the_html_report_and_the_comment_links_to_it() {
    let Some(mut job) = Job::new() else { return };
    let steps = job.definition("action.yml")["runs"]["steps"].as_array().unwrap().clone();
    let upload = steps.iter().find(|step| step["id"] == "report").unwrap();
    let kept = upload["with"]["path"].as_str().unwrap().strip_prefix("${{ runner.temp }}/").unwrap();
    job.set("DRIFTCHECK_REPORT_URL", "https://forge.example.com/artifacts/1");
    replace(&job.repository, "shop/settings.yaml", "data: {c", "date: {c");
    job.github().exits(1);
    assert!(job.runner.read(kept).contains("<h1>Do not merge"));
    assert!(job.last_comment().ends_with("\n[Full report](https://forge.example.com/artifacts/1)\n"));
}

#[test]
fn a_fork_gets_the_summary_and_the_verdict_without_a_token() {
    let Some(mut job) = Job::new() else { return };
    job.set("DRIFTCHECK_TOKEN", "");
    job.github().exits(0);
    assert!(job.forge.comments().is_empty() && job.runner.read("summary").starts_with("### ✅"));
}

#[test]
fn a_release_is_taken_by_its_checksum_and_only_once() {
    let Some(mut job) = Job::new() else { return };
    job.steps(&["install"]).exits(0);
    let archive = job.forge.state.lock().unwrap().files.remove("/release.tar.gz").unwrap();
    job.steps(&["install"]).exits(0);
    job.forge.state.lock().unwrap().files.insert("/release.tar.gz".to_owned(), archive);
    job.set("DRIFTCHECK_SHA256", &"0".repeat(64));
    job.github().exits(2).complains("has the checksum");
    assert!(job.last_comment().contains("the check did not run"));
}

#[test]
fn a_missing_chart_is_fetched_into_the_cache() {
    let Some(mut job) = Job::new().filter(|_| has_programs(&["helm"])) else { return };
    job.runner
        .write("web/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n")
        .write("web/templates/a.yaml", map("from-chart", ""));
    job.runner.tool("helm package web --destination served");
    job.runner.tool("helm repo index served");
    for file in ["index.yaml", "web-1.0.0.tgz"] {
        job.forge
            .state
            .lock()
            .unwrap()
            .files
            .insert(format!("/{file}"), fs::read(job.runner.path("served").join(file)).unwrap());
    }
    let source = format!("'{}', chart: web, targetRevision: 1.0.0", job.forge.url);
    job.repository.write(
        "apps/web.yaml",
        application("web", "web", "in-cluster").replace("'https://git.example.com/r.git', path: web", &source),
    );
    job.set("HELM_CACHE_HOME", &job.runner.path("helm").display().to_string());
    job.github().exits(0).prints("from-chart would be created");
    job.forge.state.lock().unwrap().files.clear();
    job.github().exits(0).prints("from-chart would be created").never_shows("helm pull");
}

#[test]
fn a_merged_results_pipeline_is_held_against_the_target_branch() {
    let Some(mut job) = Job::new() else { return };
    let source = Scratch::new();
    source.copy("ci", "ci").commit();
    job.repository.tool(&format!("tar -cf {} snapshots", job.runner.path("snapshots.tar").display()));
    let artifact = "/api/v4/projects/1/jobs/artifacts/main/raw/snapshots.tar".to_owned();
    job.forge.state.lock().unwrap().files.insert(artifact, fs::read(job.runner.path("snapshots.tar")).unwrap());
    job.repository.tool("rm -r snapshots");

    let started = job.repository.tool("git rev-parse main");
    job.repository.write("shop/merged-meanwhile.yaml", map("meanwhile", "")).commit();
    let target = job.repository.tool("git rev-parse HEAD");
    replace(&job.repository, "shop/settings.yaml", "red", "blue");
    job.repository.commit();
    for (name, value) in [
        ("DRIFTCHECK_GIT", &*format!("file://{}", source.path("").display())),
        ("DRIFTCHECK_REF", "main"),
        ("CI_DEFAULT_BRANCH", "main"),
        ("CI_JOB_URL", "https://forge.example.com/jobs/1"),
        ("CI_MERGE_REQUEST_IID", "7"),
        ("CI_MERGE_REQUEST_DIFF_BASE_SHA", &started),
    ] {
        job.set(name, value);
    }
    job.gitlab().exits(0).prints("1 to update, 1 to create");
    job.set("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", &target);
    job.gitlab().exits(0).prints("1 to update, 1 with older drift");
    assert!(job.forge.comments().len() == 1 && job.last_comment().contains("1 with older drift"));
    assert!(job.repository.read(".driftcheck/reports/junit.xml").contains("failures=\"0\""));
    let template = job.definition("ci/gitlab.yml");
    let kept = template["driftcheck"]["artifacts"]["paths"][0].as_str().unwrap();
    assert!(job.repository.read(kept).contains("<h1>Review the changes"));
    assert!(job.last_comment().contains(&format!("(https://forge.example.com/jobs/1/artifacts/file/{kept})")));
}

#[test]
fn the_actions_snapshot_of_a_real_cluster_shows_older_drift_and_a_changed_selector() {
    let Some(mut job) = has_cluster().then(Job::new).flatten() else { return };
    let repository = &job.repository;
    repository.copy("examples/shop/manifests/web.yaml", "manifests/web.yaml");
    replace(repository, "manifests/web.yaml", "namespace: shop", "namespace: whole-loop");
    repository.write("driftcheck.toml", "git = 'manifests'\nlive = 'snapshots/live.yaml.gz'\n").commit();
    repository.tool("git update-ref refs/remotes/origin/main HEAD");
    repository.tool("kubectl create namespace whole-loop");
    repository.tool("kubectl apply -f manifests");
    repository.tool("kubectl scale deployment web -n whole-loop --replicas 7");
    job.set("READER_KUBECONFIG", &job.runner.tool("kubectl config view --raw --flatten"));
    job.steps(&["install", "snapshot"]).exits(0);

    job.github().exits(0);
    assert!(job.last_comment().contains("Older drift") && job.last_comment().contains("- 7\n+ 2"));
    replace(&job.repository, "manifests/web.yaml", "app: web", "app: storefront");
    job.github().exits(1).prints("::error file=manifests/web.yaml,line=1,");
}
