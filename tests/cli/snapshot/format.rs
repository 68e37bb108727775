//! The file: its header, how it is written, and when it is refused.

use std::fs;

use super::{FLAGS, diff, snapshot_of};
use crate::support::Scratch;

#[test]
fn the_header_comes_first_and_the_kind_last() {
    let scratch = snapshot_of(FLAGS, "--now 2026-01-02T03:04:05Z --kinds cm,Deployment.apps --namespaces shop");
    let expected = "\
driftcheckSnapshot:
  capturedAt: \"2026-01-02T03:04:05Z\"
  kinds:
  - configmap
  - deployment.apps
  namespaces:
  - shop
  objects: 1
  secrets: drop
  version: 1
apiVersion: v1
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: flags
    namespace: shop
  data:
    mode: fast
kind: List
";
    assert_eq!(scratch.read("snapshot.yaml"), expected);
}

#[test]
fn every_form_gives_the_verdicts_of_its_dump() {
    let scratch = Scratch::with(&[("live.yaml", FLAGS), ("git.yaml", &FLAGS.replace("fast", "slow"))]);
    let printed = scratch.run("snapshot live.yaml live.yaml --report json=s.json --report yaml=s.yaml.gz");
    scratch.write("s.yaml", &printed.exits(0).stdout);
    assert!(fs::read(scratch.path("s.yaml.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    let report = |live: &str| scratch.run(&format!("diff --git git.yaml --live {live} -o json")).exits(1).json();
    for form in ["s.yaml", "s.json", "s.yaml.gz"] {
        assert_eq!(report(form)["resources"], report("live.yaml")["resources"], "{form}");
    }
}

#[test]
fn a_snapshot_of_nothing_is_valid() {
    for flags in ["--kinds cm", "--kinds cm -o json"] {
        let outcome = diff(&snapshot_of("apiVersion: v1\nitems: []\nkind: List\n", flags), FLAGS);
        assert_eq!(outcome.exits(1).resource("ConfigMap/flags")["action"], "create");
    }
}

#[test]
fn one_that_is_cut_off_is_refused_by_name() {
    for flags in ["", "-o json"] {
        let scratch = snapshot_of(FLAGS, flags);
        let whole = scratch.read("snapshot.yaml");
        for length in (25..whole.trim_end().len()).step_by(19) {
            diff(scratch.write("snapshot.yaml", &whole[..length]), FLAGS).exits(2).complains("cut off");
        }
    }
}

#[test]
fn one_that_is_newer_or_edited_is_refused_by_name() {
    let scratch = snapshot_of(FLAGS, "");
    let whole = scratch.read("snapshot.yaml");
    for (old, new, cause) in [
        ("version: 1", "version: 3\n  more: true", "the snapshot has the newer format 3"),
        ("objects: 1", "objects: 2", "it should hold 2 objects, not 1"),
        ("secrets: drop", "secrets: keep", "the snapshot's header is damaged"),
    ] {
        diff(scratch.write("snapshot.yaml", whole.replace(old, new)), FLAGS).exits(2).complains(cause);
    }
}

#[test]
fn a_failed_run_leaves_the_earlier_snapshot() {
    let scratch = snapshot_of(FLAGS, "");
    let earlier = scratch.read("snapshot.yaml");
    scratch.write("cut.yaml", "apiVersion: v1\nitems:\n- kind: Secret\n");
    scratch
        .run("snapshot live.yaml cut.yaml --out snapshot.yaml")
        .exits(2)
        .complains("cut.yaml:1: the dump is cut off");
    scratch.run("snapshot snapshot.yaml --out snapshot.yaml").exits(2).complains("already a snapshot");
    scratch.run("snapshot live.yaml --out absent/snapshot.yaml").exits(2).complains("cannot be written");
    assert_eq!(scratch.read("snapshot.yaml"), earlier);
}
