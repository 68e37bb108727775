//! The index of finding codes comes from their enum.

use std::fs;

use crate::support::{Scratch, driftcheck, project_path};

#[test]
fn the_index_in_the_manual_is_current() {
    let printed = driftcheck("codes");
    let committed = fs::read_to_string(project_path("docs/codes.md")).unwrap();
    assert!(
        printed.exits(0).stdout == committed,
        "docs/codes.md is out of date; run: cargo run -- codes > docs/codes.md"
    );
}

#[test]
fn the_code_of_a_warning_can_be_looked_up_as_it_is_printed() {
    let scratch = Scratch::with(&[("a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, name: b}\n")]);
    let stderr = scratch.run("normalize a.yaml").stderr;
    let explanation =
        "duplicate-key: A map has the same key twice, and only the last value is used. Remove one of the two.\n";
    for code in [stderr.split(' ').next().unwrap(), "duplicate-key"] {
        assert_eq!(scratch.run_args(&["codes", code]).exits(0).stdout, explanation);
    }
}

#[test]
fn an_unknown_code_gets_a_suggestion_or_the_way_to_the_list() {
    driftcheck("codes kind-not-in-dmup").exits(2).complains(r#"did you mean "kind-not-in-dump"?"#);
    driftcheck("codes xyzzy").exits(2).complains("`driftcheck codes` lists them all");
}

#[test]
fn a_repository_with_environments_gets_one_answer() {
    let scratch = Scratch::with(&[("driftcheck.toml", "[env.a]\nlive = 'a.yaml'\n[env.b]\nlive = 'b.yaml'\n")]);
    assert_eq!(scratch.run("codes drift").exits(0).stdout, driftcheck("codes drift").stdout);
}
