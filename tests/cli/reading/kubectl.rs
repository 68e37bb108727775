//! The real kubectl as the judge of what we read and print. None of this needs a cluster.

use fastrand::Rng;
use serde_json::{Value, json};

use super::yaml::meanings;
use super::{WIDGET, objects};
use crate::support::{Outcome, Scratch, has_programs};

/// kubectl reads `file`, changes nothing, and prints each object.
fn through_kubectl(scratch: &Scratch, file: &str, format: &str) -> String {
    let mut kubectl = scratch.program("kubectl");
    kubectl.env("KUBECONFIG", "no-cluster");
    kubectl.args(["annotate", "--local", "--filename", file, "absent-", "--output", format]);
    let outcome = Outcome::from(kubectl.output().unwrap());
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    outcome.stdout
}

fn specs_by_kubectl(scratch: &Scratch, file: &str) -> Vec<Value> {
    let printed = through_kubectl(scratch, file, "json");
    serde_json::Deserializer::from_str(&printed)
        .into_iter::<Value>()
        .map(|object| object.unwrap()["spec"].take())
        .collect()
}

fn specs_by_driftcheck(scratch: &Scratch, file: &str) -> Vec<Value> {
    objects(&scratch.run(&format!("normalize {file} -o json"))).iter().map(|object| object["spec"].clone()).collect()
}

fn awkward_text(rng: &mut Rng) -> String {
    const BITS: &[&str] = &[
        " ",
        " ",
        "\n",
        "\n",
        "\t",
        "\r",
        "a",
        "enough words to make kubectl wrap the line ",
        ":",
        "#",
        "-",
        "\"",
        "'",
        "\\",
        "0",
        "1",
        ".",
        "e",
        "_",
        "é",
        "😀",
        "a\u{2028}",
        "\u{a0}",
        "\u{feff}",
        "\u{1b}",
        "{",
        "[",
        ",",
        "|",
        ">",
        "%",
        "~",
        "yes",
        "---",
        "?",
        "!",
        "&",
        "*",
        "2024-01-02",
    ];
    (0..[0, 1, 2, 3, 8, 20][rng.usize(..6)]).map(|_| BITS[rng.usize(..BITS.len())]).collect()
}

/// A scratch folder with `in.json`, and the `spec` of each of its objects.
fn awkward_objects(longest_key: usize) -> (Scratch, Vec<Value>) {
    let mut rng = Rng::with_seed(1);
    let mut text = || awkward_text(&mut rng);
    let long_key = json!({"k".repeat(longest_key): {"a": [1.5e-7, -3, null, {}, []]}});
    let specs = (0..400).map(|_| json!({"a": {text(): text(), text(): [text(), [text()]]}, "z": 1})).chain([long_key]);
    let specs: Vec<_> = specs.collect();
    let object = |(index, spec)| json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": format!("w{index}")}, "spec": spec});
    let scratch = Scratch::new();
    scratch.write("in.json", specs.iter().enumerate().map(|each| object(each).to_string()).collect::<String>());
    (scratch, specs)
}

#[test]
fn kubectl_agrees_with_the_table_of_meanings() {
    if !has_programs(&["kubectl"]) {
        return;
    }
    let (texts, values): (Vec<_>, Vec<_>) = meanings().into_iter().unzip();
    let scratch = Scratch::new();
    scratch
        .write("in.yaml", texts.iter().map(|text| format!("{WIDGET}spec:{text}")).collect::<Vec<_>>().join("\n---\n"));
    assert_eq!(specs_by_kubectl(&scratch, "in.yaml"), values);
}

#[test]
fn printed_yaml_reads_back_as_the_same_value() {
    let (scratch, specs) = awkward_objects(2000);
    scratch.write("out.yaml", &scratch.run("normalize in.json").exits(0).stdout);
    assert_eq!(specs_by_driftcheck(&scratch, "out.yaml"), specs);
    if has_programs(&["kubectl"]) {
        assert_eq!(specs_by_kubectl(&scratch, "out.yaml"), specs);
    }
}

#[test]
fn what_kubectl_prints_is_read_as_the_same_value() {
    if !has_programs(&["kubectl"]) {
        return;
    }
    // kubectl cannot print a key of over 1,024 characters as YAML.
    let (scratch, specs) = awkward_objects(200);
    for format in ["yaml", "json"] {
        scratch.write("out", through_kubectl(&scratch, "in.json", format));
        let read = specs_by_driftcheck(&scratch, "out");
        assert_eq!(read.len(), specs.len());
        for (read, expected) in read.iter().zip(&specs) {
            assert_eq!(read, expected, "{format}");
        }
    }
}
