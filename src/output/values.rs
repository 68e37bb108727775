//! How a changed value is written, in any format that people read.

use std::borrow::Cow;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::text_diff::{self, Line};
use crate::kube::normalize::minimal;
use crate::kube::schema::Registry;
use crate::lang::yaml;
use crate::object::Lookup;
use crate::report::{Change, Comparison, brief, short};

/// What to show of a change.
pub enum Shown {
    /// `from → to`
    Inline(String, String),
    /// A Secret's value, of which only this is said.
    Hidden(&'static str),
    Block(Vec<Line>),
}

impl Shown {
    pub fn of(change: &Change) -> Self {
        let [from, to] = [&change.from, &change.to].map(|side| side.as_ref().map(with_short_ciphertext));
        let (from, to) = (from.as_deref(), to.as_deref());
        match (short(from), short(to)) {
            _ if change.masked => Self::Hidden(match (from, to) {
                _ if change.lost => "(secret value set; applied value lost)",
                (None, _) => "(secret value added)",
                (_, None) => "(secret value removed)",
                _ => "(secret value changed)",
            }),
            _ if change.lost => Self::Inline(from.map(brief).unwrap_or_default(), "(applied value lost)".to_owned()),
            _ if change.reordered => Self::Inline(format!("order {}", order(from)), order(to)),
            (Some(from), Some(to)) if !change.path.steps().is_empty() => Self::Inline(from, to),
            _ => Self::Block(text_diff::lines(&long(from), &long(to))),
        }
    }
}

/// The YAML of an object that a sync creates, without what differs only by environment or is the server's default.
pub fn new_object(comparison: &Comparison) -> String {
    let mut object =
        comparison.differences.compared.as_ref().and_then(|objects| objects.predicted.clone()).unwrap_or(Value::Null);
    minimal(&mut object, &Registry::default());
    object.remove_at(&["metadata", "namespace"]);
    yaml::to_string(&with_short_ciphertext(&object))
}

/// Nobody can read ciphertext, and one sealed value fills a screen. A digest tells two apart.
fn with_short_ciphertext(value: &Value) -> Cow<'_, Value> {
    fn has_any(value: &Value) -> bool {
        match value {
            Value::String(text) => is_ciphertext(text),
            Value::Array(items) => items.iter().any(has_any),
            Value::Object(fields) => fields.values().any(has_any),
            _ => false,
        }
    }
    let shortened = |value| with_short_ciphertext(value).into_owned();
    Cow::Owned(match value {
        _ if !has_any(value) => return Cow::Borrowed(value),
        Value::Array(items) => items.iter().map(shortened).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), shortened(field))).collect(),
        other => {
            let text = other.as_str().unwrap_or_default();
            let digest = hex::encode(&Sha256::digest(text)[..4]);
            format!("{}… ({} bytes, SHA-256 {digest})", &text[..text.floor_char_boundary(12)], text.len()).into()
        }
    })
}

/// That of SOPS, age, PGP or Ansible Vault, or a long run of base64, as Sealed Secrets writes.
fn is_ciphertext(text: &str) -> bool {
    const STARTS: [&str; 4] = ["ENC[", "-----BEGIN AGE ENCRYPTED", "-----BEGIN PGP MESSAGE", "$ANSIBLE_VAULT;"];
    let is_base64 = || {
        let classes = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
        text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
            && classes.iter().all(|class| text.as_bytes().iter().any(class))
    };
    text.len() > 60 && STARTS.iter().any(|start| text.starts_with(start)) || text.len() > 200 && is_base64()
}

fn long(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => yaml::to_string(other),
    }
}

fn order(list: Option<&Value>) -> String {
    const NAMED: usize = 8;
    let items = list.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let name = |item: &Value| {
        let key = ["name", "mountPath", "containerPort", "port", "type", "key"].iter().find_map(|key| item.get(key));
        brief(key.unwrap_or(item))
    };
    let more = if items.len() > NAMED { ", …" } else { "" };
    items.iter().take(NAMED).map(name).collect::<Vec<_>>().join(", ") + more
}

/// A text of more than `longest` characters without its middle.
pub fn abridged(text: &str, longest: usize) -> Cow<'_, str> {
    let length = text.chars().count();
    if length <= longest {
        return text.into();
    }
    text.chars().take(longest / 2).chain(['…']).chain(text.chars().skip(length - longest / 2)).collect()
}
