//! `examples/kargo`: the two questions that the command is for.

use std::fs;

use crate::support::{Outcome, driftcheck, project_path};

fn example() -> Outcome {
    driftcheck("stage --live examples/kargo --kargo-version 1.9 --now 2026-03-01T12:00:00Z")
}

#[test]
fn it_says_why_a_stage_is_unhealthy_when_argo_cd_says_healthy() {
    example()
        .exits(1)
        .prints("Stage shop/production: Unhealthy")
        .prints("is at e98a3b5c0d174f6e92b8a7c3d1f05e64b2a9c7d8, and the Stage promoted 1f0c9e2d7b6a")
        .prints("rule wrong-revision; the Application is Healthy (dumped) and Synced (dumped)");
}

#[test]
fn it_says_why_a_stage_has_been_unknown_for_minutes() {
    example()
        .prints("Stage shop/staging: Healthy (Kargo reported Unknown)")
        .prints("163.84 s after 16 tries")
        .prints("kargo refresh stage --project=shop staging")
        .prints("waiting for health: it has not started");
}

#[test]
fn the_manual_shows_its_real_output() {
    let manual = fs::read_to_string(project_path("docs/kargo.md")).unwrap();
    let outcome = example();
    assert!(manual.contains(&outcome.exits(1).stdout), "{}", outcome.stdout);
    assert_eq!(outcome.stderr, "");
}

#[test]
fn the_formats_for_ci_name_the_unhealthy_stage() {
    let format = |name| driftcheck(&format!("stage --live examples/kargo -o {name}"));
    format("markdown").exits(1).prints("### ❌ Look into what is unhealthy").prints("Stages: Unhealthy");
    format("github").prints("file=examples/kargo/stages.yaml").prints("is at the wrong revision");
    format("junit").prints("Stage shop/production").prints("<failure");
}
