//! Past a limit the answer is a refusal that names its flag.

use super::{WIDGET, config_map, gzip, read};
use crate::support::{Outcome, Scratch};

fn read_with(flags: &str, content: impl AsRef<[u8]>) -> Outcome {
    Scratch::new().write("in.yaml", content).run(&format!("normalize in.yaml {flags}"))
}

/// Ten aliases of the level below on each of `levels` levels.
fn alias_bomb(seed: &str, levels: usize) -> String {
    let level =
        |number: usize| format!("  a{number}: &a{number} [{}]\n", vec![format!("*a{}", number - 1); 10].join(", "));
    format!("{WIDGET}spec:\n  a0: &a0 {seed}\n{}", (1..=levels).map(level).collect::<String>())
}

fn nested(levels: usize) -> String {
    "[".repeat(levels) + &"]".repeat(levels)
}

#[test]
fn an_alias_bomb_is_refused_before_it_is_built() {
    read(alias_bomb("x", 30)).exits(2).complains("--max-alias-nodes");
    read(alias_bomb(&"x".repeat(100_000), 5)).exits(2).complains("--max-object-bytes");
    read_with("--max-alias-nodes 100", alias_bomb("x", 2)).exits(2).complains("more than 100 nodes");
    read(alias_bomb("x", 2)).exits(0);
}

#[test]
fn deep_nesting_is_refused_in_every_syntax() {
    let json =
        |spec| format!(r#"{{"apiVersion": "x.io/v1", "kind": "W", "metadata": {{"name": "w"}}, "spec": {spec}}}"#);
    for text in [
        format!("{WIDGET}spec: {}", nested(100_000)),
        format!("{WIDGET}spec:\n{}x", "- ".repeat(100_000)),
        format!("{WIDGET}a: &a {}\nspec: {}*a{}", nested(300), "[".repeat(300), "]".repeat(300)),
        json(nested(100_000)),
        json("[".repeat(100_000)),
    ] {
        read(text).exits(2).complains("deeper than 512 levels; --max-depth");
    }
    read_with("", json(nested(500))).exits(0);
    read_with("--max-depth 700", format!("{WIDGET}spec: {}", nested(600))).exits(0);
}

#[test]
fn an_object_may_not_be_as_large_as_its_list() {
    let item =
        format!("- {{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: {}}}}}\n", "x".repeat(600));
    let list = format!("apiVersion: v1\nitems:\n{}kind: List\n", item.repeat(3));
    read_with("--max-object-bytes 1KiB", &list).exits(0);
    read_with("--max-object-bytes 500", &list)
        .exits(2)
        .complains("in.yaml:3: a document is larger")
        .complains("--max-object-bytes");
}

#[test]
fn a_gzip_bomb_is_refused_while_it_is_unpacked() {
    let endless = |text: &str| gzip(text.repeat((1 << 20) / text.len())).repeat(8192);
    read_with("--max-object-bytes 1MiB", endless("x")).exits(2).complains("--max-object-bytes");
    read_with("--max-input-bytes 2MiB", endless(&(config_map("a") + "---\n"))).exits(2).complains("--max-input-bytes");
}

#[test]
fn bytes_and_objects_are_counted_over_all_inputs() {
    let scratch = Scratch::with(&[("a.yaml", &config_map("a")), ("b.yaml", &config_map("b"))]);
    scratch.run("normalize a.yaml --max-objects 1 --max-input-bytes 60").exits(0);
    scratch.run("normalize a.yaml b.yaml --max-objects 1").exits(2).complains("--max-objects");
    scratch.run("normalize a.yaml b.yaml --max-input-bytes 60").exits(2).complains("--max-input-bytes");
}
