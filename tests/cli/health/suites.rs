//! `health-test`.

use serde_json::json;

use super::{WIDGET, argocd_cm, saying};
use crate::support::Scratch;

const SCRIPT: &str = "checks/example.com/Widget/health.lua";
const TESTS: &str = "checks/example.com/Widget/health_test.yaml";
const INPUT: &str = "checks/example.com/Widget/testdata/widget.yaml";
const EXPECT_FINE: &str = "tests: [{inputPath: testdata/widget.yaml, healthStatus: {status: Healthy, message: fine}}]";

fn suite(script: &str, tests: &str) -> Scratch {
    Scratch::with(&[(SCRIPT, script), (TESTS, tests), (INPUT, WIDGET)])
}

#[test]
fn any_part_of_a_tree_can_be_run() {
    let scratch = suite(&saying("Healthy", "fine"), EXPECT_FINE);
    for folder in [".", "checks", "checks/example.com", "checks/example.com/Widget/", TESTS] {
        assert!(scratch.run(&format!("health-test {folder}")).exits(0).stdout.ends_with("1 passed, 0 failed\n"));
    }
}

#[test]
fn a_failure_shows_expected_actual_and_what_was_printed() {
    let scratch = suite(&format!("print('seen', obj.kind) {}", saying("Healthy", "almost")), EXPECT_FINE);
    let outcome = scratch.run("health-test checks");
    outcome.exits(1).prints(INPUT).prints("Healthy \"fine\"").prints("Healthy \"almost\"").prints("seen");
    assert!(outcome.stdout.ends_with("0 passed, 1 failed\n"));
    assert_eq!(scratch.run("health-test checks -o json").json()["tests"][0]["actual"]["message"], "almost");
}

#[test]
fn an_error_shows_the_line_and_never_passes_as_unknown() {
    let tests = "tests: [{inputPath: testdata/widget.yaml, healthStatus: {status: Unknown}}]";
    suite("\nreturn obj.status.phase", tests).run("health-test checks").exits(1).prints(&format!("{SCRIPT}:2:"));
}

#[test]
fn the_format_is_as_lenient_as_argo_cd() {
    for (script, test) in [
        (
            saying("Healthy", "5"),
            "INPUTPATH: testdata/widget.yaml, HealthStatus: {Status: Healthy, message: 5}, note: x",
        ),
        ("return {}".to_owned(), "inputPath: ./testdata/widget.yaml, healthStatus: {}"),
        ("return nil".to_owned(), "inputPath: ../Widget/testdata/widget.yaml"),
        (
            saying("Broken", "x"),
            "inputPath: testdata/widget.yaml, healthStatus: {status: Unknown, message: Lua returned an invalid health status}",
        ),
    ] {
        suite(&script, &format!("Tests: [{{{test}}}]")).run("health-test checks").exits(0).prints("1 passed");
    }
}

#[test]
fn the_script_runs_directly_on_the_first_document() {
    let deleted = "{apiVersion: example.com/v1, kind: Widget, metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}}";
    let scratch = suite(&saying("Healthy", "fine"), EXPECT_FINE);
    scratch.write(INPUT, format!("---\n{deleted}\n---\nkind: Other\n")).run("health-test checks").exits(0);
}

#[test]
fn the_input_decides_which_script_runs() {
    let scratch = suite(&saying("Degraded", "beside the test"), EXPECT_FINE);
    scratch.write("checks/_.example.com/_/health.lua", saying("Healthy", "fine"));
    scratch.write("checks/Pod/health.lua", saying("Healthy", "fine"));
    for (input, exit) in [("db.example.com/v1, kind: Table", 0), ("v1, kind: Pod", 0), ("other.io/v1, kind: Widget", 1)]
    {
        scratch.write(INPUT, format!("{{apiVersion: {input}}}")).run("health-test checks").exits(exit);
    }
    scratch.run("health-test checks").prints("no script for other.io/Widget").complains("health_test.yaml");
}

#[test]
fn a_file_with_no_tests_is_pointed_out() {
    let scratch = suite(&saying("Healthy", "fine"), EXPECT_FINE);
    scratch.write("checks/example.com/Gadget/health_test.yaml", "test: []");
    scratch.run("health-test checks").exits(0).complains("Gadget/health_test.yaml: it lists no tests");
}

#[test]
fn a_test_can_fix_the_clock() {
    let test = |year: u32, rest: &str| {
        format!("{{inputPath: testdata/widget.yaml, healthStatus: {{status: Healthy, message: '{year}'}}, {rest}}}")
    };
    let tests = format!("tests: [{}, {}]", test(2001, "now: '2001-01-01T00:00:00Z'"), test(2030, ""));
    let scratch = suite("return {status = 'Healthy', message = os.date('%Y')}", &tests);
    scratch.run("health-test checks --now 2030-01-01T00:00:00Z").exits(0).prints("2 passed");
}

#[test]
fn scripts_inside_argocd_cm_are_tested_and_a_missing_switch_is_pointed_out() {
    let script = "return {status = 'Healthy', message = string.lower('FINE')}";
    let settings = argocd_cm(&json!({"resource.customizations.health.example.com_Widget": script}));
    let scratch = Scratch::with(&[(TESTS, EXPECT_FINE), (INPUT, WIDGET), ("cm.yaml", &settings)]);
    scratch.run("health-test checks").exits(1);
    scratch.run("health-test checks --argocd-cm cm.yaml").exits(0).complains("useOpenLibs");
}

#[test]
fn record_writes_a_first_file_and_never_replaces_one() {
    let scratch = Scratch::with(&[(SCRIPT, &saying("Degraded", "no: yes")), (INPUT, WIDGET)]);
    scratch.run("health-test checks --record").exits(0).prints("1 passed, 0 failed").complains(TESTS);
    let recorded = scratch.read(TESTS);
    assert!(recorded.contains("inputPath: testdata/widget.yaml") && recorded.contains("status: Degraded"));

    scratch.write(SCRIPT, saying("Healthy", "")).run("health-test checks --record").exits(1);
    assert_eq!(scratch.read(TESTS), recorded);
}

#[test]
fn record_writes_nothing_for_a_script_that_fails() {
    let scratch = Scratch::with(&[(SCRIPT, "error('unfinished')"), (INPUT, WIDGET)]);
    scratch.run("health-test checks --record").exits(2).complains("unfinished");
    assert!(!scratch.path(TESTS).exists());
}

#[test]
fn a_suite_that_cannot_be_read_is_an_error() {
    for (tests, cause) in [
        ("tests: {", TESTS),
        ("tests: 3", "a list named tests"),
        ("tests: []", "no health_test.yaml with a test"),
        ("tests: [{healthStatus: {}}]", "test 1: it has no inputPath"),
        ("tests: [{inputPath: testdata/widget.yaml, healthStatus: {status: Helthy}}]", "did you mean \"Healthy\""),
        ("tests: [{inputPath: absent.yaml}]", "absent.yaml"),
        ("tests: [{inputPath: ../../../private.yaml}]", "outside checks"),
    ] {
        let scratch = suite(&saying("Healthy", "fine"), tests);
        scratch.write("private.yaml", WIDGET).run("health-test checks").exits(2).complains(cause);
    }
}

#[test]
#[cfg(unix)]
fn a_link_may_not_leave_the_folder() {
    for (link, content) in [(INPUT, WIDGET), (TESTS, EXPECT_FINE), (SCRIPT, &saying("Healthy", "fine"))] {
        let scratch = suite(&saying("Healthy", "fine"), EXPECT_FINE);
        let link_to = |target| {
            std::fs::remove_file(scratch.write(target, content).path(link)).unwrap();
            std::os::unix::fs::symlink(scratch.path(target), scratch.path(link)).unwrap();
        };
        link_to("checks/shared");
        scratch.run("health-test checks").exits(0);
        link_to("private");
        scratch.run("health-test checks").exits(2).complains(&format!("{link}: it is outside checks"));
        let in_use = scratch.run(&format!("health {INPUT} --health-dir checks"));
        in_use.exits(if link == SCRIPT { 2 } else { 0 });
    }
}
