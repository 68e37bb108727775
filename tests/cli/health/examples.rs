//! The examples about health do what their comments say.

use super::only_health;
use crate::support::{Outcome, driftcheck};

fn status(example: &str, flags: &str) -> Outcome {
    driftcheck(&format!("status --git examples/{example}/git.yaml --live examples/{example}/live.yaml {flags}"))
}

#[test]
fn a_script_in_argocd_cm_overrides_the_bundled_cron_job_check() {
    let health = "health examples/cronjob-script/live.yaml --now 2026-03-02T04:30:00Z -o json";
    let settings = "--argocd-cm examples/cronjob-script/argocd-cm.yaml";
    assert_eq!(only_health(driftcheck(health).exits(1))["status"], "Degraded");
    assert_eq!(only_health(driftcheck(&format!("{health} {settings}")).exits(0))["status"], "Healthy");
    driftcheck(&format!("health-test examples/cronjob-script {settings}")).exits(0).prints("2 passed, 0 failed");
}

#[test]
fn in_sync_but_degraded() {
    let report = status("synced-but-degraded", "-o json").exits(1).json();
    assert_eq!([&report["sync"], &report["health"]], ["Synced", "Degraded"]);
    status("synced-but-degraded", "")
        .prints("CrashLoopBackOff: container web last exited with code 137 (out of memory)");
    let diff = "diff --git examples/synced-but-degraded/git.yaml --live examples/synced-but-degraded/live.yaml";
    driftcheck(diff).exits(0);
    driftcheck(&format!("{diff} --fail-on degraded")).exits(1).prints("degraded (Deployment shop/web)");
}

#[test]
fn out_of_sync_but_healthy() {
    let report = status("out-of-sync-but-healthy", "-o json").exits(1).json();
    assert_eq!([&report["sync"], &report["health"]], ["OutOfSync", "Healthy"]);
    status("out-of-sync-but-healthy", "--fail-on degraded").exits(0);
}
