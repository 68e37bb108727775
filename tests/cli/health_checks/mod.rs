//! The bundled health checks: their own tests, and what must hold for every one of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Scratch, driftcheck, project_path};

const CHECKS: &str = "checks";

/// A folder `GROUP/KIND` of the bundled checks.
struct Check {
    group: String,
    kind: String,
    folder: PathBuf,
}

impl Check {
    fn all() -> Vec<Self> {
        let root = project_path(CHECKS);
        let in_group = |group: String| {
            let folder = root.join(&group);
            names_in(&folder).into_iter().map(move |kind| Self {
                group: group.clone(),
                folder: folder.join(&kind),
                kind,
            })
        };
        names_in(&root).into_iter().filter(|name| name != "lib").flat_map(in_group).collect()
    }

    /// The files in `testdata` that `health_test.yaml` names.
    fn tested_inputs(&self) -> Vec<String> {
        let tests = fs::read_to_string(self.folder.join("health_test.yaml")).unwrap_or_default();
        tests.lines().filter_map(|line| Some(line.split_once("inputPath: testdata/")?.1.to_owned())).collect()
    }

    /// An object that this check judges.
    fn object(&self, status: &Value) -> Value {
        let (group, kind) = (self.group.replace('_', "example"), self.kind.replace('_', "Example"));
        json!({"apiVersion": format!("{group}/v1"), "kind": kind, "metadata": {"name": "sample"}, "status": status})
    }
}

fn names_in(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// The report's entry for one object of every bundled kind, judged by the scripts inside the binary.
fn judge_every_kind(status: &Value) -> Vec<Value> {
    let objects: Vec<Value> = Check::all().iter().map(|check| check.object(status)).collect();
    let dump = json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string();
    let resources = Scratch::with(&[("live.json", &dump)]).run("health live.json --output json").list("resources");
    assert_eq!(resources.len(), objects.len());
    resources
}

#[test]
fn every_check_passes_its_tests() {
    let tests: usize = Check::all().iter().map(|check| check.tested_inputs().len()).sum();
    driftcheck(&format!("health-test {CHECKS}")).exits(0).prints(&format!("{tests} passed, 0 failed"));
}

#[test]
fn every_check_has_tests_and_no_untested_input() {
    for check in Check::all() {
        let (folder, tested) = (check.folder.display(), BTreeSet::from_iter(check.tested_inputs()));
        assert!(check.folder.join("health.lua").is_file(), "{folder} has no script");
        assert!(tested.len() >= 2, "{folder} needs tests of at least two states");
        assert_eq!(tested, names_in(&check.folder.join("testdata")), "in {folder}");
    }
}

#[test]
fn the_manual_lists_every_check() {
    let manual = fs::read_to_string(project_path("docs/bundled-checks.md")).unwrap();
    for Check { group, kind, .. } in Check::all() {
        let row_start = format!("| `{}` |", group.replace('_', "*"));
        let kind = kind.replace('_', "Every kind");
        let listed = manual.lines().any(|line| line.starts_with(&row_start) && line.contains(&kind));
        assert!(listed, "{group}/{kind} is not in the manual");
    }
}

#[test]
fn without_a_status_only_what_argo_cd_calls_so_is_healthy() {
    let resources = judge_every_kind(&Value::Null);
    for resource in &resources {
        assert!(resource["health"]["message"].as_str().is_some_and(|message| !message.is_empty()), "{resource}");
    }
    let healthy = resources.iter().filter(|resource| resource["health"]["status"] == "Healthy");
    let groups: BTreeSet<_> = healthy.map(|resource| resource["group"].as_str().unwrap()).collect();
    assert_eq!(groups, BTreeSet::from(["argoproj.io", "example.crossplane.io", "example.upbound.io"]));
}

/// Such a kind would get the wildcard's verdict with no warning, where Argo CD judges it otherwise.
#[test]
fn no_wildcard_stands_in_for_a_check_that_argo_cd_has_by_name() {
    let listed = fs::read_to_string(project_path("src/health/argocd_checks.txt")).unwrap();
    let kinds: Vec<_> = listed.lines().filter(|line| !line.contains(['#', '*'])).collect();
    assert!(kinds.len() > 200);
    let checks = Check::all();
    for (group, kind) in kinds.iter().map(|line| line.split_once(' ').unwrap().0.split_once('/').unwrap()) {
        let in_group =
            |check: &&Check| check.group.strip_prefix('_').map_or(check.group == group, |end| group.ends_with(end));
        let candidates: Vec<_> = checks.iter().filter(in_group).map(|check| check.kind.as_str()).collect();
        assert!(!candidates.contains(&"_") || candidates.contains(&kind), "{group}/{kind}");
    }
}

#[test]
fn every_check_that_argo_cd_has_is_compared_with_it() {
    let states: toml::Table =
        fs::read_to_string(project_path("tools/compare-health/states.toml")).unwrap().parse().unwrap();
    let titles: Vec<Vec<_>> =
        states.keys().flat_map(|title| title.split(';')).map(|it| it.split_whitespace().collect()).collect();
    for Check { group, kind, .. } in Check::all().into_iter().filter(|check| check.kind != "FlinkSessionJob") {
        let group = format!("{}/", group.trim_start_matches('_'));
        let covers = |words: &Vec<&str>| words[0].contains(&group) && (kind == "_" || words.contains(&kind.as_str()));
        assert!(titles.iter().any(covers), "{group}{kind} has no states");
    }
}

#[test]
fn a_status_of_the_wrong_type_is_unknown() {
    for resource in judge_every_kind(&json!("Ready")) {
        assert_eq!(resource["health"]["status"], "Unknown", "{resource}");
    }
}

#[test]
fn an_unquoted_condition_status_is_unknown_and_says_why() {
    let issuer = "
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: ca}
status: {conditions: [{type: Ready, status: True}]}
";
    let outcome = Scratch::with(&[("live.yaml", issuer)]).run("health live.yaml --output json");
    outcome.exits(1).prints("status is a boolean, not a string");
    assert_eq!(outcome.resource("Issuer/ca")["health"]["status"], "Unknown");
}
