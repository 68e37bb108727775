//! Annotations, JUnit, and further copies of a report.

use serde_json::json;

use crate::support::scene::Scene;

fn refused() -> Scene {
    Scene::of(&["ConfigMap/settings", "Deployment/web", "Deployment/scaled"])
        .git("Deployment/web", json!({"spec": {"replica": 1}}))
}

#[test]
fn annotations_stand_at_the_file_and_line_worst_first() {
    let outcome = refused().run("diff -o github");
    assert!(
        outcome
            .exits(1)
            .stdout
            .starts_with("::error file=git.json,line=2,title=Deployment shop/web would be rejected::")
    );
    outcome.prints("::notice file=git.json,line=3,").prints("%0Aspec.replicas: 5 → 2");
}

#[test]
fn junit_fails_the_cases_that_fail_the_run() {
    for (flags, failures) in [("", "2"), ("--fail-on rejected", "1"), ("--fail-on none", "0")] {
        let scratch = refused().files();
        scratch.run(&format!("diff {} --report junit=report.xml {flags}", refused().flags()));
        let text = scratch.read("report.xml");
        let report = roxmltree::Document::parse(&text).unwrap();
        let count = |tag| report.descendants().filter(|node| node.has_tag_name(tag)).count().to_string();
        assert_eq!([count("testcase"), count("failure")], ["3", failures]);
        assert_eq!(report.root_element().attribute("failures"), Some(failures));
    }
}

#[test]
fn copies_are_written_beside_stdout_without_colour() {
    let scratch = refused().files();
    let line = format!("diff {} --color always --report json=r.json --report text=r.txt", refused().flags());
    scratch.run(&line).exits(1).prints("\x1b[");
    assert_eq!(scratch.read("r.json"), refused().diff().stdout);
    assert_eq!(scratch.read("r.txt"), refused().run("diff").stdout);
    refused().run("diff --report json=no/such/folder.json").exits(2).complains("no/such/folder.json");
    refused().run("diff --report pdf=r.pdf").exits(2).complains("pdf");
}
