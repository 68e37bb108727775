//! Values that stay in a snapshot and look secret. Only the user can tell, so each gets the rule that would remove it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::placeholder::is_placeholder;
use crate::object::secret::is_secret;
use crate::object::{Code, LAST_APPLIED, Lookup, Object, ResourceId, Warning, words};

const MOST_WARNINGS: usize = 20;

/// How the name of such a value ends.
const ENDINGS: &str =
    "password|passwd|passphrase|token|api[-_]?key|access[-_]?key|private[-_]?key|client[-_]?secret|_secret|_secret_key";

static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i-u)({ENDINGS})$")));
/// In a text such as Helm values: a line that assigns one, a Secret, or a private key.
static TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let assignment = format!(r#"(?i-u:{ENDINGS})["']?[ \t]*[:=][ \t]*["']?([^ \t\r\n"',]+)"#);
    pattern(&format!(r"(?m){assignment}|^[ -]*kind: Secret$(?s:.*)(?:stringData|[ \n]data):|PRIVATE KEY-----"))
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Those of one object.
pub struct Suspects {
    id: ResourceId,
    pointers: BTreeSet<String>,
}

impl Suspects {
    pub fn of(object: &Value) -> Option<Self> {
        let (id, mut pointers) = (object.id(), BTreeSet::new());
        if !id.is_crd() && !is_secret(&id) {
            search(object, &mut Vec::new(), &mut pointers);
        }
        (!pointers.is_empty()).then_some(Self { id, pointers })
    }

    fn warning(&self) -> Warning {
        let ResourceId { kind, name, .. } = &self.id;
        let rule = |pointer| format!("--redact {}", words::shell_word(&format!("{kind}/{name}:{pointer}")));
        let rules: Vec<_> = self.pointers.iter().map(rule).collect();
        Code::LooksSecret.warn(format!(
            "{} keeps a value that looks secret; to remove it, add {}",
            self.id,
            rules.join(" ")
        ))
    }
}

pub fn warnings<'a>(mut all: impl Iterator<Item = &'a Suspects>) -> Vec<Warning> {
    let mut warnings: Vec<_> = all.by_ref().take(MOST_WARNINGS).map(Suspects::warning).collect();
    let more = Some(all.count()).filter(|more| *more > 0);
    warnings.extend(
        more.map(|more| Code::LooksSecret.warn(format!("the same applies to {}", words::count(more, "more object")))),
    );
    warnings
}

fn search<'a>(value: &'a Value, path: &mut Vec<&'a str>, pointers: &mut BTreeSet<String>) {
    let mut enter = |token: &'a str, name: &str, child: &'a Value| {
        path.push(token);
        match child {
            Value::String(text) if looks_secret(name, text) => {
                pointers.insert(
                    path.iter().map(|token| format!("/{}", token.replace('~', "~0").replace('/', "~1"))).collect(),
                );
            }
            _ => search(child, path, pointers),
        }
        path.pop();
    };
    match value {
        Value::Array(items) => items.iter().for_each(|item| enter("*", "", item)),
        Value::Object(fields) => {
            for (key, field) in
                fields.iter().filter(|(key, _)| !["managedFields", LAST_APPLIED].contains(&key.as_str()))
            {
                enter(key, if key == "value" { value.text(&["name"]) } else { key }, field);
            }
        }
        _ => {}
    }
}

fn looks_secret(name: &str, text: &str) -> bool {
    is_literal(text) && NAME.is_match(name)
        || text.contains([':', '=', '-'])
            && TEXT.captures_iter(text).any(|found| found.get(1).is_none_or(|value| is_literal(value.as_str())))
}

/// It is no switch, path, variable or ciphertext.
fn is_literal(text: &str) -> bool {
    let is_switch = ["true", "false", "null", "none", "enabled", "disabled"].contains(&text);
    let is_reference = ["$", "{", "<", "/", "ENC[", "vault:", "ref+"].iter().any(|start| text.starts_with(start));
    (4..=300).contains(&text.len()) && !is_switch && !is_reference && !is_placeholder(text.as_bytes())
}
