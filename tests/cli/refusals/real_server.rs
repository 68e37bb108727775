//! The edits of the other tests, put to a real API server so that their verdicts are not ours alone.

use super::edit::Edit;
use super::{custom, decoding, immutable, invalid};
use crate::support::{Outcome, Scratch, has_cluster};

const EDITS: [&[Edit]; 10] = [
    custom::DEFINITIONS,
    custom::RESOURCES,
    decoding::TYPES,
    decoding::UNKNOWN_FIELDS,
    immutable::EDITS,
    invalid::METADATA,
    invalid::NETWORK,
    invalid::OTHER_KINDS,
    invalid::PODS,
    invalid::WORKLOADS,
];

const SETUP: &str = "
{apiVersion: v1, kind: Namespace, metadata: {name: refusals}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: refusals}}
";

#[test]
fn the_server_refuses_the_same_edits() {
    if !has_cluster() {
        return;
    }
    let scratch = Scratch::with(&[("setup.yaml", &format!("---{SETUP}")), ("crd.yaml", custom::CRD)]);
    scratch.tool("kubectl apply --filename setup.yaml --filename crd.yaml");
    scratch.tool("kubectl wait --for condition=Established --filename crd.yaml");
    // What is new is tried while nothing is live yet.
    for exists in [false, true] {
        for edit in EDITS.into_iter().flatten().filter(|edit| edit.exists == exists) {
            if exists {
                scratch.write("live.yaml", edit.manifest).tool("kubectl apply --filename live.yaml");
            }
            let mut apply = scratch.write("git.yaml", edit.git()).program("kubectl");
            apply.args(["apply", "--dry-run=server", "--filename=git.yaml"]);
            apply.args(edit.server_side.then_some(["--server-side", "--force-conflicts"]).into_iter().flatten());
            let outcome = Outcome::from(apply.output().unwrap());
            assert_eq!(
                outcome.code != Some(0),
                edit.refusal.is_some(),
                "{:?} to {:?}: {outcome:?}",
                edit.from,
                edit.to
            );
        }
    }
}
