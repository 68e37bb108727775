//! Predictions, and then the real `helm upgrade`.

use serde_json::{Value, json};

use super::{config, object};
use crate::support::{Outcome, Scratch, has_cluster, has_programs};

/// How Helm 4 installs by default, and how Helm 3 does.
const WAYS: [(&str, &str); 2] = [("apply", "--server-side=true"), ("patch", "--server-side=false")];
const JUDGED: &str = "--git chart --live live.json";

/// A release in a namespace of its own.
struct Release {
    scratch: Scratch,
    name: String,
    driver: &'static str,
}

impl Release {
    fn new(name: &str) -> Self {
        let scratch = Scratch::with(&[("chart/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}")]);
        Self { scratch, name: format!("helm-{name}"), driver: "secret" }
    }

    fn put(&self, folder: &str, manifest: &Value) -> &Self {
        let name = manifest["metadata"]["name"].as_str().unwrap();
        self.scratch.write(&format!("chart/{folder}/{name}.yaml"), format!("{manifest:#}"));
        self
    }

    fn helm(&self, line: &str) -> Outcome {
        let mut helm = self.scratch.program("helm");
        helm.args(line.split_whitespace()).args(["shop", "chart", "-n", &self.name]).env("HELM_DRIVER", self.driver);
        helm.output().unwrap().into()
    }

    fn install(&self, way: &str) {
        self.helm(&format!("install --create-namespace {way}")).exits(0);
    }

    fn kubectl(&self, line: &str) -> String {
        self.scratch.tool(&format!("kubectl -n {} {line}", self.name))
    }

    /// Takes a dump of `kinds`, and runs the binary on it and the chart.
    fn predict(&self, kinds: &str, line: &str) -> Outcome {
        self.scratch.write("live.json", self.kubectl(&format!("get {kinds} -o json --show-managed-fields")));
        self.scratch.run(&format!("{line} {JUDGED}"))
    }
}

fn is_ready() -> bool {
    has_cluster() && has_programs(&["helm"])
}

fn hook(name: &str, events: &str, weight: i8, deleted_on: &str) -> Value {
    let mut hook = config(name, json!({"a": "1"}));
    let weight = weight.to_string();
    hook["metadata"]["annotations"] =
        json!({"helm.sh/hook": events, "helm.sh/hook-weight": weight, "helm.sh/hook-delete-policy": deleted_on});
    hook
}

fn crd(group: &str, fields: Value) -> Value {
    let schema = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    let names = json!({"kind": "Gadget", "plural": "gadgets"});
    let spec = json!({"spec": {"group": group, "scope": "Namespaced", "names": names, "versions": [version]}});
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", &format!("gadgets.{group}"), spec)
}

#[test]
fn the_plan_has_the_writes_of_an_upgrade_in_their_order() {
    if !is_ready() {
        return;
    }
    let release = Release::new("order");
    release.put("templates", &config("web", json!({"a": "1"}))).install("");
    release.put("templates", &config("web", json!({"a": "2"})));
    let hooks = [
        ("after", "post-upgrade", -9),
        ("heavy", "pre-upgrade", 10),
        ("light", "pre-install, Pre-Upgrade", 2),
        ("once", "pre-install", 0),
        ("unknown", "pre-upgrade,crd-install", 0),
    ];
    for (name, events, weight) in hooks {
        release.put("templates", &hook(name, events, weight, "before-hook-creation"));
    }
    let plan = release.predict("configmaps,secrets", "plan -o json").list("plan");
    let planned: Vec<_> = plan.iter().map(|step| step["name"].as_str().unwrap()).collect();
    release.helm("upgrade").exits(0);
    let stored: Value = serde_json::from_str(&release.kubectl("get configmaps -o json")).unwrap();
    let mut written: Vec<_> = stored["items"].as_array().unwrap().iter().map(|it| &it["metadata"]).collect();
    written.sort_by_key(|it| it["resourceVersion"].as_str().unwrap().parse::<u64>().unwrap());
    assert_eq!(planned, written.iter().map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>());
    assert_eq!(planned, ["light", "heavy", "web", "after"]);
}

#[test]
fn the_last_run_of_a_hook_is_in_the_way_unless_helm_applies() {
    if !is_ready() {
        return;
    }
    for ((name, way), code) in WAYS.into_iter().zip([0, 1]) {
        let release = Release::new(&format!("hook-{name}"));
        release.put("templates", &config("web", json!({})));
        release.put("templates", &hook("stays", "pre-install,pre-upgrade", 0, "hook-failed")).install(way);
        release.predict("configmaps,secrets", "plan --fail-on rejected").exits(code);
        release.helm("upgrade").exits(code);
    }
}

#[test]
fn an_upgrade_neither_changes_nor_creates_the_crds_of_the_crds_folder() {
    if !is_ready() {
        return;
    }
    let (release, group, number) = (Release::new("crds"), "old.helm.example.com", json!({"type": "integer"}));
    let gadget = |group: &str, name, spec| object(&format!("{group}/v1"), "Gadget", name, json!({"spec": spec}));
    release.put("crds", &crd(group, json!({"a": number})));
    release.put("templates", &gadget(group, "first", json!({"a": 1}))).install("");
    let predict = || release.predict(&format!("crds,secrets,gadgets.{group}"), "diff -o json");
    assert!(predict().exits(0).warnings("crd-not-upgraded").is_empty());

    release.put("crds", &crd(group, json!({"a": number, "b": number})));
    assert_eq!(predict().exits(0).warnings("crd-not-upgraded").len(), 1);
    release.helm("upgrade").exits(0);

    release.put("templates", &gadget(group, "first", json!({"b": 1})));
    assert_eq!(predict().exits(1).resource("Gadget/first")["rejected"]["path"], "/spec/b");
    release.helm("upgrade").exits(1).complains("field not declared in schema");

    let other = "new.helm.example.com";
    release.put("templates", &gadget(group, "first", json!({"a": 1})));
    release.put("crds", &crd(other, json!({"a": number}))).put("templates", &gadget(other, "second", json!({})));
    assert_eq!(predict().exits(1).resource("Gadget/second")["rejected"]["by"], "deployer");
    release.helm("upgrade").exits(1).complains("ensure CRDs are installed first");
}

#[test]
fn explain_promises_to_revert_a_hand_edit_only_where_the_upgrade_does() {
    if !is_ready() {
        return;
    }
    let fates =
        [("a sync is rejected", "an upgrade is rejected", 1), ("a sync reverts it", "an upgrade reverts it", 0)];
    for ((name, way), (with_chart, alone, code)) in WAYS.into_iter().zip(fates) {
        let release = Release::new(&format!("edit-{name}"));
        release.put("templates", &config("web", json!({"a": "1"}))).install(way);
        release.kubectl(r#"patch configmap/web -p {"data":{"a":"hand"}}"#);
        release.predict("configmaps,secrets", "explain").prints(with_chart);
        release.scratch.run("explain --live live.json").prints(alone);
        release.helm("upgrade").exits(code);
    }
}

#[test]
fn an_object_of_someone_else_is_adopted_only_with_take_ownership() {
    if !is_ready() {
        return;
    }
    let release = Release::new("adopt");
    release.put("templates", &config("web", json!({}))).install("");
    release.kubectl("create configmap theirs");
    release.put("templates", &config("theirs", json!({})));
    for (flag, code) in [("", 1), ("--take-ownership", 0)] {
        release.predict("configmaps,secrets", &format!("plan --fail-on rejected {flag}")).exits(code);
        release.helm(&format!("upgrade {flag}")).exits(code);
    }
}

#[test]
fn nothing_of_a_record_reaches_an_output_or_a_snapshot() {
    if !is_ready() {
        return;
    }
    // A gzip stream in base64, once and twice.
    const PACKED: [&str; 2] = ["H4sI", "SDRzSU"];
    for driver in ["secret", "configmap"] {
        let release = Release { driver, ..Release::new(&format!("record-{driver}")) };
        let login = |word| object("v1", "Secret", "login", json!({"stringData": {"word": word}}));
        release.put("templates", &login("hunter2")).put("templates", &config("web", json!({"key": "hunter3"})));
        release.install(WAYS[1].1);
        release.kubectl(r#"patch configmap/web -p {"data":{"key":"hand","other":"hand"}}"#);
        release.put("templates", &login("next")).put("templates", &config("web", json!({})));
        let outcome = release.predict("configmaps,secrets", "diff -o json");
        assert_eq!(super::changed(&outcome, "ConfigMap/web"), ["/data/key"], "the record was read");
        release.scratch.write("other.json", config("web", json!({})).to_string());
        let with_chart = ["diff -o json --with-objects", "diff -o markdown", "diff", "explain", "plan", "status"];
        let alone = [
            "diff --live live.json -o json --with-objects",
            "explain --live live.json",
            "compare live.json other.json -o json",
            "snapshot live.json",
        ];
        for line in with_chart.map(|line| format!("{line} {JUDGED}")).into_iter().chain(alone.map(str::to_owned)) {
            let outcome = release.scratch.run(&line);
            outcome.prints("web");
            for private in ["hunter2", "aHVudGVyMg", "hunter3"].iter().chain(&PACKED) {
                outcome.never_shows(private);
            }
        }
    }
}
