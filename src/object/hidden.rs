//! Placeholders for values that go into a manifest, and that are secret or not known: `<hidden:NAME>`.

use serde_json::Value;

pub const OPENING: &str = "<hidden:";

/// `name` says where the value comes from.
pub fn placeholder(name: &str) -> String {
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || "_-.".contains(*c);
    format!("{OPENING}{}>", name.chars().filter(is_plain).collect::<String>())
}

pub fn occurs_in(text: &str) -> bool {
    text.contains(OPENING)
}

/// Whether any string or key at or below `value` holds one.
pub fn occurs_under(value: &Value) -> bool {
    match value {
        Value::String(text) => occurs_in(text),
        Value::Array(items) => items.iter().any(occurs_under),
        Value::Object(fields) => fields.iter().any(|(key, field)| occurs_in(key) || occurs_under(field)),
        _ => false,
    }
}
