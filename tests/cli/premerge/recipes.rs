//! The whole loop against a real server, by the commands of the recipes in `examples/ci`.

use serde_json::Value;

use crate::support::{Outcome, Scratch, has_cluster, has_programs, project_path};

const NAMESPACE: &str = "whole-loop";

/// These steps need the network.
const NOT_RUN: [&str; 2] = ["install", "comment"];

#[test]
fn the_workflows_pass_actionlint() {
    if has_programs(&["actionlint"]) {
        let scratch = Scratch::new();
        scratch
            .copy("examples/ci", ".")
            .write("release.yml", std::fs::read(project_path(".github/workflows/release.yml")).unwrap());
        scratch.tool("actionlint github-snapshot.yml github-check.yml release.yml");
    }
}

/// A GitOps repository whose `main` is applied to the cluster.
struct Team(Scratch);

impl Team {
    fn new() -> Self {
        let scratch = Scratch::new();
        scratch
            .copy("examples/ci", "recipes")
            .copy("examples/ci/driftcheck.toml", "driftcheck.toml")
            .copy("examples/shop/manifests", "manifests");
        let team = Self(scratch);
        for file in ["web", "proxy", "flags", "database"] {
            team.edit(file, "namespace: shop", &format!("namespace: {NAMESPACE}"));
        }
        team.0.write("temp/summary", "").commit().tool("git update-ref refs/remotes/origin/main main");
        team.0.tool(&format!("kubectl create namespace {NAMESPACE}"));
        team.0.tool("kubectl apply -f manifests -f recipes/reader-role.yaml");
        team.0.write("reader.config", team.0.tool("kubectl config view --raw --flatten"));
        let token = team.0.tool("kubectl create token driftcheck");
        team.0.tool(&format!("kubectl --kubeconfig reader.config config set-credentials reader --token {token}"));
        team.0.tool("kubectl --kubeconfig reader.config config set-context --current --user reader");
        team
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let name = format!("manifests/{file}.yaml");
        self.0.write(&name, self.0.read(&name).replace(old, new));
    }

    fn job(&self, recipe: &str, pointer: &str) -> Vec<Value> {
        let recipe: Value = serde_json::from_str(&self.0.tool(&format!("yq -o json recipes/{recipe}.yml"))).unwrap();
        recipe.pointer(pointer).unwrap().as_array().unwrap().clone()
    }

    fn shell(&self, script: &str) -> Outcome {
        let mut bash = self.0.program_with_binary_on_path("bash");
        bash.env("KUBECONFIG", self.0.path("reader.config")).env("READER_KUBECONFIG", self.0.read("reader.config"));
        bash.env("RUNNER_TEMP", self.0.path("temp")).env("GITHUB_STEP_SUMMARY", self.0.path("temp/summary"));
        bash.env("GITHUB_BASE_REF", "main")
            .env("CI_MERGE_REQUEST_DIFF_BASE_SHA", self.0.tool("git rev-parse main").trim());
        bash.args(["-ec", script]).output().unwrap().into()
    }

    /// The outcome of each step.
    fn github(&self, job: &str) -> Vec<Outcome> {
        let steps = self.job(&format!("github-{job}"), &format!("/jobs/{job}/steps"));
        let offline = steps.iter().filter(|step| NOT_RUN.iter().all(|id| step["id"] != *id));
        offline.filter_map(|step| step["run"].as_str()).map(|script| self.shell(script)).collect()
    }

    fn gitlab(&self, job: &str) -> Outcome {
        let lines = self.job("gitlab-ci", &format!("/{job}/script"));
        self.shell(&lines.iter().map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n"))
    }
}

#[test]
fn old_drift_passes_the_gate_and_a_changed_selector_fails_it() {
    if !has_cluster() || !has_programs(&["git", "yq", "bash"]) {
        return;
    }
    let team = Team::new();
    team.shell("kubectl create namespace forbidden").exits(1);
    team.github("snapshot")[0].exits(0);
    team.shell("driftcheck diff").exits(0);

    team.0.tool(&format!("kubectl scale deployment web -n {NAMESPACE} --replicas 7"));
    team.gitlab("snapshot").exits(0);
    team.0.tool("git checkout --quiet -b change");
    team.edit("flags", "\"on\"", "\"off\"");
    team.gitlab("check").exits(0).prints("on → off").prints("Older drift").prints("7 → 2");
    for step in team.github("check") {
        step.exits(0);
    }
    assert!(team.0.read("temp/summary").starts_with("### ✅"));

    team.edit("web", "app: web", "app: storefront");
    team.github("check")[0].exits(1).prints("::error file=manifests/web.yaml,line=1,");
    team.gitlab("check").exits(1).prints(&format!("Gate failed: rejected (Deployment {NAMESPACE}/web)"));
    assert!(team.0.read("driftcheck.xml").contains("failures=\"1\""));
}
