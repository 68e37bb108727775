//! The Stages as a graph, in text and as Mermaid.

use serde_json::{Value, json};

use super::fixture::{asking, dump, patched};

fn after(name: &str, upstream: &[&str]) -> Value {
    asking(name, json!({"stages": upstream}))
}

fn diamond() -> [Value; 4] {
    [
        after("prod", &["eu", "us"]),
        after("us", &["test"]),
        after("eu", &["test"]),
        asking("test", json!({"direct": true})),
    ]
}

#[test]
fn the_tree_runs_from_the_warehouse_and_draws_each_stage_once() {
    dump(&diamond()).run("stage --live live.json").exits(0).prints(
        "Warehouse main\n\
         └─ test         Healthy\n   \
            ├─ eu        Healthy\n   \
            │  └─ prod   Healthy\n   \
            └─ us        Healthy\n      \
               └─ prod   see above\n",
    );
}

#[test]
fn mermaid_has_every_edge() {
    let outcome = dump(&diamond()).run("stage --live live.json --mermaid");
    assert!(outcome.exits(0).stdout.starts_with("flowchart LR\n"));
    let id = |label: &str| {
        let node = outcome.stdout.lines().find(|line| line.contains(&format!("\"{label}"))).unwrap();
        node.trim().split('[').next().unwrap()
    };
    let edges = [("main", "test"), ("test", "eu"), ("test", "us"), ("eu", "prod"), ("us", "prod")];
    for (from, to) in edges {
        outcome.prints(&format!("{} --> {}\n", id(from), id(to)));
    }
    assert_eq!(outcome.stdout.matches("-->").count(), edges.len());
}

#[test]
fn a_cycle_ends_and_an_absent_upstream_stage_is_shown() {
    let scratch = dump(&[after("a", &["b"]), after("b", &["a"]), after("own", &["own"]), after("c", &["gone"])]);
    let outcome = scratch.run("stage --live live.json");
    outcome.exits(0).prints("not in the dump").prints("4 Stages: 4 Healthy");
    assert_eq!((outcome.stdout.matches("Stage shop/").count(), outcome.stdout.matches("see above").count()), (4, 2));
    assert_eq!(scratch.run("stage --live live.json --mermaid").exits(0).stdout.matches("-->").count(), 4);
}

#[test]
fn a_long_chain_stays_on_the_screen() {
    let chain: Vec<_> = (1..=2000).map(|n| after(&format!("s{n}"), &[&format!("s{}", n - 1)])).collect();
    let outcome = dump(&chain).run("stage --live live.json");
    assert!(outcome.exits(0).prints("└─ s2000").stdout.lines().all(|line| line.chars().count() < 120));
}

#[test]
fn projects_do_not_share_stages() {
    let elsewhere = patched(after("prod", &["test"]), &json!({"metadata": {"namespace": "blog"}}));
    let outcome = dump(&[asking("test", json!({"direct": true})), elsewhere]).run("stage --live live.json");
    outcome.exits(0).prints("Project blog").prints("Project shop").prints("not in the dump");
}

#[test]
fn a_name_stays_text() {
    let scratch = dump(&[after("x\"]\nclick p0n0 <b>\u{1b}[2J", &[])]);
    scratch.run("stage --live live.json --mermaid").exits(0).never_shows("click p0n0").never_shows("<b>");
    scratch.run("stage --live live.json").exits(0).never_shows("\u{1b}").never_shows("\nclick");
}
