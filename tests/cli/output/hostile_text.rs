//! Names and values from a pull request stay text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::json;

use crate::support::scene::Scene;

const HOSTILE: &str = "`` ``` </details><img src=x> | @everyone [a](https://example.com) **b** \x1b[2J\u{202e} ##[error]c\n::error::d\n```\n# e";

fn scene() -> Scene {
    let mut scene = Scene::app(&["ConfigMap/settings"])
        .git("ConfigMap/settings", json!({"data": {"colour": HOSTILE, "size": "@everyone`"}, HOSTILE: 1}));
    scene.git.push(json!({"apiVersion": "example.com/v1", "kind": format!("::{HOSTILE}"), "metadata": {"name": HOSTILE}, "spec": {HOSTILE: HOSTILE}}));
    scene.ignoring(json!([{"kind": "Nothing", "jsonPointers": [format!("/*{HOSTILE}")]}]))
}

#[test]
fn nothing_reaches_the_terminal_or_the_ci_runner_as_a_command() {
    let published = ["diff -o markdown", "explain -o markdown", "diff -o junit", "explain -o html", "plan -o html"];
    for line in ["diff -v", "diff -u", "status", "explain", "plan"].into_iter().chain(published) {
        let outcome = scene().run(line);
        outcome.never_shows("\x1b").never_shows("\u{202e}").never_shows("##[");
        assert!(
            outcome.stdout.lines().chain(outcome.stderr.lines()).all(|line| !line.trim_start().starts_with("::")),
            "{line}"
        );
    }
}

#[test]
fn every_annotation_is_one_of_ours() {
    let outcome = scene().run("diff -o github");
    assert!(outcome.never_shows("\x1b").stdout.lines().all(|line| line.starts_with("::") && line.contains("title=")));
}

#[test]
fn junit_stays_well_formed() {
    let text = scene().run("diff -o junit").stdout;
    assert!(roxmltree::Document::parse(&text).unwrap().descendants().all(|node| !node.has_tag_name("img")));
}

#[test]
fn in_markdown_it_stands_only_in_code() {
    for command in ["diff", "status", "explain"] {
        let comment = scene().run(&format!("{command} -o markdown")).stdout;
        let (mut in_code, mut folds) = (false, 0);
        for event in Parser::new_ext(&comment, Options::all()) {
            match event {
                Event::Start(Tag::CodeBlock(_)) => in_code = true,
                Event::End(TagEnd::CodeBlock) => in_code = false,
                Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. } | Tag::Table(_))) => {
                    panic!("{tag:?} in {comment}")
                }
                Event::Text(text) => assert!(in_code || !text.contains(['@', '<', '|']), "{text} in {comment}"),
                Event::Html(html) | Event::InlineHtml(html) => {
                    assert!(!html.contains("<img") && !html.contains('@'), "{html}");
                    folds += html.matches("<details").count() as i32 - html.matches("</details>").count() as i32;
                }
                _ => {}
            }
        }
        assert_eq!(folds, 0);
    }
}
