//! `snapshot`, and judging Git against one.

mod coverage;
mod format;
mod redaction;
mod script;
mod secrets;

use crate::support::{Outcome, Scratch};

const KEY_VARIABLE: &str = "DRIFTCHECK_SNAPSHOT_KEY";
const KEY: &str = "0123456789abcdef0123456789abcdef";

const FLAGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: flags, namespace: shop}\ndata: {mode: fast}\n";

/// Runs the binary with `key` as the snapshot key; an empty one is none.
fn run_keyed(scratch: &Scratch, key: &str, line: &str) -> Outcome {
    scratch.command().env(KEY_VARIABLE, key).args(line.split_whitespace()).output().unwrap().into()
}

/// A folder in which `snapshot.yaml` was made of `live` with `flags`.
#[track_caller]
fn snapshot_of(live: &str, flags: &str) -> Scratch {
    let scratch = Scratch::with(&[("live.yaml", live)]);
    run_keyed(&scratch, KEY, &format!("snapshot live.yaml --out snapshot.yaml {flags}")).exits(0);
    scratch
}

fn diff(scratch: &Scratch, git: &str) -> Outcome {
    run_keyed(scratch.write("git.yaml", git), KEY, "diff --git git.yaml --live snapshot.yaml -o json")
}

/// The pointers of what a sync would change in the only resource.
#[track_caller]
fn changes(outcome: &Outcome) -> Vec<String> {
    let resource = &outcome.list("resources")[0];
    assert!(resource["rejected"].is_null(), "{resource}");
    resource["changes"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|change| change["path"].as_str().unwrap().to_owned())
        .collect()
}
