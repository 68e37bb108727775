//! `examples/app-of-apps`: a parent's PostSync hook over a Degraded child.

use serde_json::Value;

use crate::support::driftcheck;

const PLAN: &str =
    "plan --app examples/app-of-apps/root.yaml --repo examples/app-of-apps --live examples/app-of-apps/live.yaml";
const WITH_SCRIPT: &str = "--argocd-cm examples/app-of-apps/argocd-cm.yaml";

fn sync_of_root(flags: &str) -> Value {
    let syncs = driftcheck(&format!("{PLAN} {flags} -o json")).exits(0).list("syncs");
    syncs.into_iter().find(|sync| sync["application"] == "root").unwrap()
}

#[test]
fn without_the_script_the_hook_fires_too_early() {
    assert_eq!(sync_of_root("")["postSync"], "runs");
    driftcheck(PLAN).prints("PostSync hooks would run\n").complains("degraded-child-application");
}

#[test]
fn with_the_script_the_degraded_child_holds_it_back() {
    let sync = sync_of_root(WITH_SCRIPT);
    assert_eq!((&sync["postSync"], &sync["stopsAt"]["wave"]), (&"never".into(), &1.into()));
    driftcheck(&format!("{PLAN} {WITH_SCRIPT}"))
        .prints("The sync would fail at Sync wave 1\n  Application argocd/web is Degraded")
        .prints("PostSync hooks would not run");
}
