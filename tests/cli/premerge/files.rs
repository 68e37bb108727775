//! Where `--report` and `--out` write.

use crate::support::{Outcome, Scratch, has_programs};

const MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: shop}\n";
const DIFF: &str = "diff --git git --live live.yaml";

fn inputs() -> Scratch {
    Scratch::with(&[("git/a.yaml", MAP), ("live.yaml", MAP), ("driftcheck.toml", "namespace = 'shop'\n")])
}

#[test]
fn no_input_is_replaced() {
    let scratch = inputs();
    for file in ["live.yaml", "git/../git/a.yaml", "driftcheck.toml"] {
        let before = scratch.read(file);
        scratch.run(&format!("{DIFF} --report json={file}")).exits(2).complains("it is an input of this run");
        // This run fails before it reads anything.
        scratch.run(&format!("{DIFF} --crd absent --report json={file}")).exits(2);
        assert_eq!(scratch.read(file), before);
    }
    scratch.run("snapshot live.yaml --out ./live.yaml").exits(2).complains("it is an input of this run");
    assert_eq!(scratch.read("live.yaml"), MAP);
}

#[test]
fn an_earlier_report_among_the_manifests_is_replaced() {
    let scratch = inputs();
    for _ in 0..2 {
        scratch.run(&format!("{DIFF} --report json=git/report.json")).exits(0);
    }
}

#[test]
fn stdout_stderr_and_other_descriptors_are_streams() {
    if !has_programs(&["sh"]) {
        return;
    }
    for stream in ["/dev/stdout", "/dev/stderr"] {
        let scratch = inputs();
        let job = format!("{{ echo before; driftcheck {DIFF} --report github={stream}; echo after; }} >log 2>&1");
        Outcome::from(scratch.program_with_binary_on_path("sh").args(["-c", &job]).output().unwrap()).exits(0);
        let starts: Vec<_> = scratch.read("log").lines().map(|line| line[..5].to_owned()).collect();
        assert_eq!(starts, ["befor", "::not", "Synce", "after"]);
    }
    let scratch = inputs();
    let job = format!("echo before >log; driftcheck {DIFF} --report github=/dev/fd/3 3>>log");
    scratch.program_with_binary_on_path("sh").args(["-c", &job]).output().unwrap();
    assert!(scratch.read("log").starts_with("before\n::notice"));
}
