//! An expression from a pull request is stopped at its limits, and reaches nothing but the object.

use serde_json::json;

use super::{DIFF, scratch, widget};
use crate::support::{Outcome, Scratch};

/// A Widget whose `spec.replicas` has drifted, under one rule.
fn drifted(expression: &str) -> Scratch {
    let widget = |replicas: u32| widget("shop", "web", &json!({"replicas": replicas, "note": "confidential"}));
    scratch(&[("shop".to_owned(), expression)], &[widget(2)], &[widget(5)])
}

#[track_caller]
fn assert_stopped(expression: &str, flags: &str, cause: &str) {
    let outcome = drifted(expression).run(&format!("{DIFF} {flags}"));
    let resource = outcome.exits(1).never_shows("panicked").resource("Widget/web");
    assert_eq!(resource["sync"], "Unknown", "{expression}");
    assert!(resource["message"].as_str().unwrap().contains(cause), "{expression}: {resource}");
}

#[test]
fn a_loop_is_stopped_at_the_time_limit() {
    let doubling = format!("{} select(.nothing? == 1)", "(., .) | ".repeat(30));
    for expression in [
        "repeat(.) | empty",
        "try (repeat(.) | empty) catch empty",
        "select(last(range(1e18)))",
        "until(false; .)",
        r#"select("a" * 1000000 | test("(a{1,900}){1,90}b"))"#,
        &doubling,
    ] {
        assert_stopped(expression, "--max-jq-time 100ms --max-jq-memory 64GiB", "--max-jq-time");
    }
}

#[test]
fn growth_is_stopped_at_the_memory_limit() {
    for expression in [
        "select([repeat(1)])",
        r#"select("x" * 1e15)"#,
        r#"select("x" | until(false; . + .))"#,
        "select(until(false; [., .]) | tojson)",
        "select(until(false; tojson))",
        r#"select([repeat("x" * 100000)])"#,
        "repeat(.spec)",
    ] {
        assert_stopped(expression, "--max-jq-time 10m --max-jq-memory 16MiB", "--max-jq-memory");
    }
}

#[test]
fn recursion_does_not_overflow_the_stack() {
    for expression in ["def f: f; f", "def f: (f | .a), .; f", "def f(g): f(g | g); f(.)", "def f: try f catch f; f"] {
        assert_stopped(expression, "--max-jq-time 10m", "recurses too deeply");
    }
    assert_stopped("select(until(false; [.]))", "--max-jq-time 10m", "--max-depth");
}

#[test]
fn a_deeply_nested_expression_is_read_or_refused() {
    let nested = |depth: usize| format!("{}.spec.replicas{}", "(".repeat(depth), ")".repeat(depth));
    drifted(&nested(8_000)).run(DIFF).exits(0);
    drifted(&format!("{}.spec.replicas", ".|".repeat(8_000))).run(DIFF).never_shows("overflow").resource("Widget/web");
    drifted(&nested(100_000)).run(DIFF).exits(2).complains("at most 16384 bytes");
}

#[test]
fn the_environment_is_empty() {
    for (expression, exit) in [("env.PROBE", 1), ("$ENV.PROBE", 1), ("env == {} and $ENV == {}", 0)] {
        let scratch = drifted(&format!("select({expression}) | .spec.replicas"));
        let output = scratch.command().args(DIFF.split(' ')).env("PROBE", "set").output().unwrap();
        Outcome::from(output).exits(exit);
    }
}

#[test]
fn input_files_printing_and_the_clock_do_not_exist() {
    for name in ["input", "inputs", "input_filename", "debug", "stderr", "now", "localtime"] {
        drifted(&format!("select({name}) | .spec")).run(DIFF).exits(2).complains(&format!("there is no filter {name}"));
    }
    drifted(r#"import "git" as $data; .spec"#).run(DIFF).exits(2).complains("is not a jq expression");
}

#[test]
fn halting_and_errors_leave_the_object_as_it_was_and_quote_none_of_it() {
    for expression in ["halt", "halt_error", "halt_error(0)", "error(.spec.note)", ".spec.note | explode | .a"] {
        let outcome = drifted(&format!(".spec.replicas, ({expression})")).run(DIFF);
        assert_eq!(outcome.exits(1).never_shows("confidential").resource("Widget/web")["sync"], "OutOfSync");
    }
}

#[test]
fn a_malformed_expression_is_an_error_that_names_it() {
    for (expression, cause) in [
        (".spec[", "expected closing bracket"),
        (".spec |", "expected term at the end"),
        (".metadata.labels.app/name", "there is no filter name"),
        (".a) | del(.b", "expected"),
    ] {
        drifted(expression).run(DIFF).exits(2).complains("app.json").complains(expression).complains(cause);
    }
}
