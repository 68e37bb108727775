//! Lists, and dumps that are empty, joined or cut off.

use super::{EMPTY_DUMP, config_map, gzip, names, objects, places, read};
use crate::support::{Outcome, Scratch};

const LIST: &str = "\
apiVersion: v1
items:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: a, namespace: shop}
# A comment
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: b, namespace: shop}
kind: List
";

const JSON_LIST: &str = r#"{
    "apiVersion": "v1",
    "items": [
        {"apiVersion": "v1", "kind": "ConfigMap",
         "metadata": {"name": "a", "namespace": "shop"}},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b", "namespace": "shop"}}
    ],
    "kind": "List"
}
"#;

/// As `kubectl get -o kyaml` prints it.
const KYAML_LIST: &str = r#"---
{
  apiVersion: "v1",
  items: [{
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: {name: "a"},
  }, {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: {name: "b"},
  }],
  kind: "List",
}
"#;

fn diff_against(live: impl AsRef<[u8]>) -> Outcome {
    Scratch::with(&[("git.yaml", LIST)]).write("live", live).run("diff --git git.yaml --live live")
}

#[test]
fn items_keep_their_lines() {
    let aliased = LIST.replacen("kind: ConfigMap", "kind: &k ConfigMap", 1).replace("kind: ConfigMap", "kind: *k");
    let indented = LIST.replace("\n  ", "\n    ").replace("\n-", "\n  -");
    for (text, lines) in
        [(LIST, [3, 7]), (&aliased, [3, 7]), (&indented, [3, 7]), (JSON_LIST, [4, 6]), (KYAML_LIST, [4, 8])]
    {
        let expected = [format!("a list:{}", lines[0]), format!("b list:{}", lines[1])];
        assert_eq!(places(&Scratch::with(&[("list", text)]), "--git list"), expected, "{text}");
    }
}

#[test]
fn a_dash_inside_a_quoted_scalar_starts_no_item() {
    let outcome = read(LIST.replace("# A comment", "  data:\n    text: \"one\n- two\""));
    assert_eq!(objects(&outcome)[0]["data"]["text"], "one - two");
}

#[test]
fn items_of_a_typed_list_take_its_type() {
    let outcome = read("apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n");
    assert_eq!(outcome.exits(0).json()["kind"], "ConfigMap");
}

#[test]
fn a_list_may_hold_lists() {
    assert_eq!(names(&read(format!(r#"{{"apiVersion": "v1", "kind": "List", "items": [{JSON_LIST}]}}"#))), ["a", "b"]);
}

#[test]
fn a_kind_that_only_ends_in_list_is_an_object() {
    assert_eq!(names(&read("apiVersion: example.com/v1\nkind: AllowList\nmetadata: {name: a}\n")), ["a"]);
}

#[test]
fn an_empty_list_is_a_valid_dump_and_an_empty_file_is_not() {
    diff_against(EMPTY_DUMP).exits(1).prints("2 to create");
    diff_against(EMPTY_DUMP.replace("[]", "null")).exits(1).prints("2 to create");
    diff_against("").exits(2).complains("live: the dump is empty");
    diff_against("\n").exits(2).complains("live: the dump is empty");
}

#[test]
fn dumps_that_were_appended_are_all_read() {
    let (a, b) = (LIST.replace("name: b", "name: x"), config_map("b") + "  namespace: shop\n");
    diff_against(a + &b).exits(0).complains("[missing-separator]: live:11");
}

#[test]
fn a_dump_that_is_cut_off_anywhere_is_refused() {
    for dump in [LIST, JSON_LIST] {
        for length in (1..dump.trim_end().len()).step_by(7) {
            diff_against(&dump[..length]).exits(2);
        }
        diff_against(&dump[..dump.find("name").unwrap()]).complains("cut off");
    }
    diff_against(&gzip(LIST)[..40]).exits(2).complains("live: the gzip file is cut off");
}

#[test]
fn a_json_list_is_cut_only_where_an_item_ends() {
    let item = |name: &str| {
        format!(
            "  {{\n  \"apiVersion\": \"v1\", \"kind\": \"ConfigMap\",\n  \"metadata\": {{\"name\": \"{name}\", \"namespace\": \"shop\"}}\n  }}"
        )
    };
    let list = |items: &str| format!("{{\"apiVersion\": \"v1\", \"items\": [\n{items}\n], \"kind\": \"List\"}}\n");
    let regular = list(&[item("a"), item("b")].join(",\n"));
    assert_eq!(places(Scratch::new().write("in.json", &regular), "--git in.json"), ["a in.json:2", "b in.json:6"]);

    let with_inner_brace_at_margin = regular.replace("\"shop\"}", "\"shop\"\n  }");
    let with_one_on_one_line = list(&[item("a"), item("b").replace('\n', "")].join(",\n"));
    let with_last_like_the_end = list(&[item("a").replace('\n', ""), item("b")].join(",\n"));
    for text in [with_inner_brace_at_margin, with_one_on_one_line, with_last_like_the_end] {
        assert_eq!(names(&read(&text)), ["a", "b"], "{text}");
    }
    read(regular.replace("},\n", "}\n")).exits(2).complains("in.yaml:6");
}
