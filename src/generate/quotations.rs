//! Masks the values that a message of Helm or Kustomize quotes. Nothing tells which of them end up in a Secret.
//!
//! There are two nets: the phrases with which these programs quote their input, and the input's own values.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::Regex;
use serde_json::Value;

use super::helm::{Chart, Release};
use crate::lang::yaml;
use crate::object::secret::{decode_text, is_secret};
use crate::object::{Limits, Lookup, Object, Origin};
use crate::source::tree::{File, path};

const MASK: &str = "***";
/// A shorter value is in a message by chance, and is no password.
const SHORTEST: usize = 6;

/// Each pattern with what takes its place.
static PHRASES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let phrases = [
        // The YAML and JSON readers of Go.
        (r"(anchor )'.*'", "$1'***'"),
        (r"(?s)(!![a-z]+ )`.*?`( as | into )", "$1`***`$2"),
        (r"(invalid map key: |[Uu]nsupported map key of type: ).*", "$1***"),
        (r"map\[(string|interface \{\})\][a-z]+ ?(\{\})?\{.*\}", "{***}"),
        (r"map\[[^\]]*:.*\]", "map[***]"),
        (r"(?s)(error found in #[0-9]+ byte of ).*", "$1***"),
        (r#"(parsing )"(\\.|[^"\\])*""#, r#"$1"***""#),
        // Helm.
        (r"(?m)^(\s*- at '[^']*': )'.*'( does not match | is not valid )", "$1'***'$2"),
        (r#"(--set[a-z-]* data: key )".*""#, r#"$1"***""#),
        (r"(can't iterate over ).*", "$1***"),
        // Kustomize.
        (r"line \[[0-9 ]*\]( has invalid utf8 bytes).*", "a line$1"),
        (r"(?s) with config: `.*`:", ":"),
        (r#"\[patch: "(\\.|[^"\\])*"\]?"#, "[patch: ***]"),
    ];
    phrases.map(|(pattern, instead)| (Regex::new(pattern).expect("the patterns are valid"), instead)).into()
});

/// The values that went into one run of a program.
#[derive(Default)]
pub struct Inputs(Vec<String>);

impl Inputs {
    pub fn of_release(chart: &Chart, release: &Release, limits: &Limits) -> Self {
        let mut inputs = Self::default();
        let own = chart.files().iter().filter(|file| path::file_name(&file.name) == "values.yaml");
        own.chain(&release.values).flat_map(|file| documents(file, limits)).for_each(|values| inputs.add_all(&values));
        release.set.iter().chain(&release.set_string).for_each(|setting| inputs.add_assigned(setting));
        release.set_file.iter().for_each(|file| inputs.add(&String::from_utf8_lossy(&file.content)));
        inputs
    }

    /// The values of Secrets and their generators, and all of a file that is no manifest.
    pub fn of_build(files: &[File], limits: &Limits) -> Self {
        let mut inputs = Self::default();
        for file in files {
            let documents = documents(file, limits);
            if !documents.iter().any(Value::is_object) {
                String::from_utf8_lossy(&file.content).lines().for_each(|line| inputs.add_assigned(line));
            }
            for secret in documents.iter().filter(|document| is_secret(&document.id())) {
                ["data", "stringData"].iter().for_each(|section| inputs.add_all(&secret[section]));
                secret
                    .entries(&["data"])
                    .filter_map(|(_, it)| decode_text(it.as_str()?))
                    .for_each(|it| inputs.add(&it));
            }
            let generators = documents.iter().flat_map(|document| document.items(&["secretGenerator"]));
            let literals = generators.flat_map(|generator| generator.items(&["literals"])).filter_map(Value::as_str);
            literals.for_each(|literal| inputs.add_assigned(literal));
        }
        inputs
    }

    fn add_all(&mut self, value: &Value) {
        match value {
            Value::String(text) => self.add(text),
            Value::Number(number) => self.add(&number.to_string()),
            Value::Array(items) => items.iter().for_each(|item| self.add_all(item)),
            Value::Object(fields) => fields.values().for_each(|field| self.add_all(field)),
            _ => {}
        }
    }

    fn add_assigned(&mut self, assignment: &str) {
        self.add(assignment.split_once('=').map_or(assignment, |(_, value)| value));
    }

    /// In each spelling that a template or a message gives it.
    fn add(&mut self, value: &str) {
        let lines = value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST);
        self.0.extend(lines.flat_map(|line| [line.to_owned(), line.replace('\\', "\\\\").replace('"', "\\\"")]));
        self.0.extend((value.len() >= SHORTEST).then(|| BASE64_STANDARD.encode(value)));
    }

    pub fn mask_in(mut self, message: &str) -> String {
        let by_phrase = PHRASES
            .iter()
            .fold(message.to_owned(), |text, (phrase, instead)| phrase.replace_all(&text, *instead).into());
        self.0.retain(|value| by_phrase.contains(value));
        self.0.sort_by_key(|value| std::cmp::Reverse(value.len()));
        self.0.iter().fold(by_phrase, |text, value| without(&text, value))
    }
}

fn documents(file: &File, limits: &Limits) -> Vec<Value> {
    let parsed = yaml::parse_documents(&String::from_utf8_lossy(&file.content), &Origin::file(""), limits);
    parsed.unwrap_or_default().into_iter().map(|(document, _)| document).collect()
}

/// A plain word stays where it is a part of a name: the value `deployment` does not hide `templates/deployment.yaml`.
fn without(text: &str, value: &str) -> String {
    let is_word = value.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let continues = |c: char| c.is_alphanumeric() || matches!(c, '/' | '.' | '-' | '_');
    let (mut masked, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(value) {
        let after = &text[at + value.len()..];
        if !(is_word && (text[..at].ends_with(continues) || after.trim_start_matches('.').starts_with(continues))) {
            masked.extend([&text[done..at], MASK]);
            done = at + value.len();
        }
    }
    masked + &text[done..]
}
