//! What the reviewer reads, and what CI is left with after an error.

use pulldown_cmark::{Event, Parser};
use serde_json::json;

use super::repository::{check, live, map, replace, shop};
use crate::support::{Outcome, Scratch};

fn between(old: &str, new: &str, flags: &str) -> Outcome {
    Scratch::with(&[("old.yaml", old), ("new.yaml", new)]).run(&format!("compare old.yaml new.yaml {flags}"))
}

#[test]
fn the_heading_says_what_to_do() {
    let claim = "---\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\nspec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n";
    let dump = live(claim, "shop") + &live(&map("settings", "colour: red, size: small"), "shop");
    let Some(scratch) = shop(&[("shop/data.yaml", claim), ("live.yaml", &dump)]) else { return };
    let heading =
        |flags: &str| check(&scratch, &format!("-o markdown {flags}")).stdout.lines().next().unwrap().to_owned();
    assert!(heading("").starts_with("### ✅ Nothing to review"));
    replace(&scratch, "shop/settings.yaml", "red", "blue");
    assert_eq!(heading(""), "### 🔶 Review the changes below");
    scratch.tool("rm shop/data.yaml");
    assert_eq!(heading(""), "### ⚠️ Check what this deletes before you merge");
    assert_eq!(heading("--fail-on prune"), "### ❌ Do not merge yet: the gate fails");
    replace(&scratch, "shop/settings.yaml", "data: {c", "date: {c");
    assert_eq!(heading("--fail-on none"), "### ❌ Do not merge: the cluster would refuse this change");
}

#[test]
fn real_changes_come_before_the_applications_that_carry_them() {
    let Some(scratch) = shop(&[]) else { return };
    scratch.write("next/settings.yaml", map("settings", "colour: blue"));
    replace(&scratch, "apps/shop.yaml", "path: shop", "path: next");
    for outcome in [check(&scratch, "-o markdown"), scratch.run("compare --app apps --repo . main -o markdown")] {
        assert!(outcome.prints("data.colour").stdout.find("data.colour") < outcome.stdout.find("spec.source.path"));
    }
}

#[test]
fn chart_labels_and_checksums_take_one_line() {
    let chart = |version: &str, colour: &str| -> String {
        let metadata = |name| {
            format!("{name}, labels: {{helm.sh/chart: web-{version}}}, annotations: {{checksum/config: sum{version}}}")
        };
        map(&metadata("a"), "") + &map(&metadata("b"), "") + &map(&metadata("c"), &format!("colour: {colour}"))
    };
    for format in ["text", "markdown"] {
        let outcome = between(&chart("1", "red"), &chart("2", "blue"), &format!("-o {format}"));
        outcome.prints("Chart labels and checksums").prints("data.colour").prints("ConfigMap default/a");
        assert_eq!(
            [outcome.stdout.matches("web-2").count(), outcome.stdout.matches("checksum/config").count()],
            [1, 1]
        );
    }
    assert_eq!(between(&chart("1", "red"), &chart("2", "red"), "-v").stdout.matches("web-2").count(), 3);
}

#[test]
fn a_long_line_is_cut_around_its_change() {
    for (padding, more) in [(100, ""), (9000, ""), (100, "\\nsecond line")] {
        let with = |word: &str, more: &str| map("a", &format!("k: \"{0} {word} {0}{more}\"", "pad ".repeat(padding)));
        let outcome = between(&with("staff", ""), &with("everybody", more), "-o markdown");
        assert!(outcome.prints("pad  staff pad").prints("pad  everybody pad").stdout.len() < 2000);
    }
}

#[test]
fn ciphertext_is_shortened() {
    let sealed = |fill: &str| {
        let spec = json!({"encryptedData": {"password": format!("AgB3{}", fill.repeat(200))}});
        json!({"apiVersion": "bitnami.com/v1alpha1", "kind": "SealedSecret", "metadata": {"name": "s"}, "spec": spec})
            .to_string()
    };
    for (old, format) in [(sealed("xY1"), "text"), (sealed("xY1"), "markdown"), (map("a", ""), "markdown")] {
        between(&old, &sealed("zW2"), &format!("-o {format}")).prints("(604 bytes").never_shows(&"zW2".repeat(10));
    }
}

#[test]
fn code_spans_do_not_nest() {
    let Some(scratch) = shop(&[]) else { return };
    let comment = check(scratch.write("shop/a.yaml", map("a", "'run `two words` or `one`': x")), "-o markdown");
    let mut spans = Parser::new(&comment.prints("two words").stdout)
        .filter_map(|event| if let Event::Code(text) = event { Some(text) } else { None });
    assert!(spans.all(|span| !span.contains('`')), "{}", comment.stdout);
}

#[test]
fn on_exit_2_every_report_holds_the_error() {
    let Some(scratch) = shop(&[]) else { return };
    let reports = "--report markdown=r.md --report junit=r.xml --report json=r.json --report text=r.txt";
    for (flags, config, cause) in
        [("--crd absent", "", "absent"), ("", "nonsense = 1", "nonsense"), ("--apply nonsense", "", "nonsense")]
    {
        check(scratch.write("driftcheck.toml", ""), reports).exits(0);
        check(scratch.write("driftcheck.toml", config), &format!("{reports} {flags}")).exits(2).complains(cause);
        for file in ["r.md", "r.xml", "r.json", "r.txt"] {
            assert!(scratch.read(file).contains(cause), "{file} after {flags}{config}");
        }
        assert!(
            scratch.read("r.md").starts_with("### ❌ Fix the error")
                && scratch.read("r.xml").contains("failures=\"1\"")
        );
    }
}

#[test]
fn junit_names_are_unique() {
    let gateway = |group: &str| format!("---\n{{apiVersion: {group}/v1, kind: Gateway, metadata: {{name: g}}}}\n");
    let unnamed = map("a", "").replace("name", "generateName");
    let report = between(
        &map("a", ""),
        &[gateway("a.example"), gateway("b.example"), unnamed.clone(), unnamed].concat(),
        "-o junit",
    );
    let document = roxmltree::Document::parse(&report.stdout).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    assert_eq!(cases.map(|case| case.attribute("name")).collect::<std::collections::BTreeSet<_>>().len(), 5);
}

#[test]
fn annotations_have_paths_from_the_top_and_keep_the_verdict() {
    let Some(scratch) = shop(&[]) else { return };
    scratch.write("shop/many.yaml", (0..12).map(|number| map(&format!("m{number}"), "")).collect::<String>()).commit();
    for line in ["diff --git . --live ../live.yaml --fail-on change", "compare main:shop HEAD:shop --fail-on change"] {
        let mut command = scratch.command();
        let outcome = Outcome::from(
            command.current_dir(scratch.path("shop")).args(line.split(' ')).arg("-ogithub").output().unwrap(),
        );
        assert!(
            outcome
                .prints("::notice file=shop/many.yaml,line=2,")
                .stdout
                .starts_with("::error title=driftcheck::Gate failed")
        );
        assert!(outcome.stdout.lines().find(|line| line.starts_with("::notice")).unwrap().contains("title=driftcheck"));
    }
}
