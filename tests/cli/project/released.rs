//! Files that users keep, as the release a35168f wrote or accepted them. Fix a failure here in the code, not the files.

use serde_json::{Value, json};

use crate::support::{Outcome, Scratch};

const KEY: &str = "a-key-that-is-only-for-tests";

fn released() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("testdata/released/a35168f", ".");
    scratch
}

fn edit(scratch: &Scratch, file: &str, from: &str, to: &str) {
    let text = scratch.read(file);
    assert!(text.contains(from), "no {from:?} in {file}");
    scratch.write(file, text.replace(from, to));
}

fn diff(scratch: &Scratch, snapshot: &str, key: &str) -> Outcome {
    let arguments = ["diff", "--no-config", "--git", "manifests", "--live", snapshot, "-o", "json"];
    scratch.command().args(arguments).env("DRIFTCHECK_SNAPSHOT_KEY", key).output().unwrap().into()
}

#[test]
fn both_snapshots_give_the_verdicts_of_their_dump() {
    for snapshot in ["drop.yaml", "hmac.json.gz"] {
        let report = diff(&released(), snapshot, KEY);
        assert_eq!(report.exits(1).list("resources").len(), 6, "{snapshot}");
        for (resource, action) in [
            ("ConfigMap/flags", "create"),
            ("ConfigMap/proxy", "update"),
            ("Secret/database", "none"),
            ("Service/web", "none"),
            ("ServiceAccount/web", "none"),
            ("Deployment/web", "update"),
        ] {
            assert_eq!(report.resource(resource)["action"], action, "{resource} in {snapshot}");
        }
        // Only managedFields can say this.
        assert_eq!(report.resource("Deployment/web")["changes"][0]["manager"], "kubectl", "{snapshot}");
    }
}

#[test]
fn the_drop_snapshot_compares_the_keys_of_a_secret_and_not_its_values() {
    let scratch = released();
    edit(&scratch, "manifests/database.yaml", "only-an-example", "another-example");
    let secret = diff(&scratch, "drop.yaml", KEY).resource("Secret/database");
    assert_eq!(secret["sync"], "Synced");
    assert_eq!(secret["notCompared"][0]["path"], "/data/DATABASE_PASSWORD");

    edit(&scratch, "manifests/database.yaml", "DATABASE_PASSWORD", "PASSWORD");
    assert_eq!(diff(&scratch, "drop.yaml", KEY).resource("Secret/database")["sync"], "OutOfSync");
}

#[test]
fn the_drop_snapshot_keeps_its_coverage_and_capture_time() {
    let scratch = released();
    edit(&scratch, "manifests/flags.yaml", "namespace: shop", "namespace: other");
    scratch.write("manifests/pod.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}}");
    let report = diff(&scratch, "drop.yaml", KEY);
    assert_eq!(report.resource("ConfigMap/flags")["sync"], "Unknown");
    assert_eq!(report.resource("Pod/web")["sync"], "Unknown");

    let stale = scratch.run("health --no-config drop.yaml --now 2026-12-29T00:00:00Z --max-age 36h");
    stale.exits(2).complains("2026-12-26T00:00:00Z");
}

#[test]
fn the_hmac_snapshot_finds_a_changed_secret_value() {
    let scratch = released();
    edit(&scratch, "manifests/database.yaml", "only-an-example", "another-example");
    let report = diff(&scratch, "hmac.json.gz", KEY);
    assert_eq!(report.resource("Secret/database")["changes"][0]["path"], "/data/DATABASE_PASSWORD");
    report.never_shows("another-example");
}

#[test]
fn the_hmac_snapshot_matches_a_redacted_field_that_git_has_too() {
    let scratch = released();
    edit(&scratch, "manifests/proxy.yaml", "timeout 60s", "timeout 30s");
    assert_eq!(diff(&scratch, "hmac.json.gz", KEY).resource("ConfigMap/proxy")["sync"], "Synced");
}

#[test]
fn the_hmac_snapshot_rejects_another_key() {
    diff(&released(), "hmac.json.gz", "another-key-of-enough-bytes").exits(2).complains("a different key");
}

#[test]
fn the_settings_file_sets_the_inputs_gate_and_outputs_of_diff() {
    let scratch = released();
    let report = scratch.run("diff");
    assert_eq!(report.exits(0).json()["gate"]["failOn"], json!(["prune", "rejected"]));
    report.never_shows("flags.yaml");
    let web = report.resource("Deployment/web");
    assert_eq!(web["ignored"][0]["path"], "/spec/replicas");
    assert_eq!(web["live"]["spec"]["replicas"], 5);
    assert!(scratch.read("comment.md").contains("Deployment shop/web"));
    assert!(scratch.read("junit.xml").contains("<testsuite"));
}

#[test]
fn the_settings_file_holds_for_the_other_commands() {
    let scratch = released();
    scratch.run("status").exits(1).prints("Gate failed: change");
    assert_eq!(scratch.run("explain").exits(1).json()["sync"], "OutOfSync");
    assert_eq!(scratch.run("plan").exits(0).json()["sync"], "OutOfSync");
    assert_eq!(scratch.run("health drop.yaml").exits(1).json()["health"], "Progressing");
    scratch.run("render").exits(0).prints("name: proxy").never_shows("name: flags");
    scratch.run("normalize manifests").exits(0).prints("name: web").never_shows("dnsPolicy");
    scratch.run("snapshot manifests").exits(0).prints("2026-12-26T12:00:00Z").never_shows("proxy_pass");

    scratch.write("staging.yaml", scratch.read("manifests/proxy.yaml").replace("shop", "staging"));
    assert_eq!(scratch.run("compare staging.yaml manifests/proxy.yaml").exits(0).json()["sync"], "Synced");
}

#[test]
fn every_field_of_the_stored_report_is_still_reported() {
    let scratch = released();
    let stored: Value = serde_json::from_str(&scratch.read("report.json")).unwrap();
    let today = scratch
        .run("status --no-config --git manifests --live drop.yaml --with-objects --fail-on change,drift -o json");
    assert_kept(&stored, &today.exits(1).json(), "");
}

/// An object may have gained fields. All else must be equal.
fn assert_kept(stored: &Value, today: &Value, path: &str) {
    match (stored, today) {
        (Value::Object(stored), Value::Object(today)) => {
            for (key, value) in stored {
                let path = format!("{path}/{key}");
                assert_kept(value, today.get(key).unwrap_or_else(|| panic!("{path} is gone")), &path);
            }
        }
        (Value::Array(stored), Value::Array(today)) if stored.len() == today.len() => {
            for (index, (stored, today)) in stored.iter().zip(today).enumerate() {
                assert_kept(stored, today, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(today, stored, "{path}"),
    }
}
