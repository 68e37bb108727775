//! A value on one line.

use serde_json::Value;

/// A value up to this long stays on its field's line.
const SHORT: usize = 60;
const ABSENT: &str = "(none)";

/// `value` on one line, cut short if need be.
pub fn brief(value: &Value) -> String {
    let [text] = briefs([Some(value)]);
    text
}

/// Versions of one value, each on one line. Long ones are cut to where they begin to differ.
pub fn briefs<const N: usize>(versions: [Option<&Value>; N]) -> [String; N] {
    const LEAD_IN: usize = 24;
    let texts: Vec<_> = versions.iter().flatten().map(|value| value.to_string()).collect();
    let shared = |pair: &[String]| pair[0].chars().zip(pair[1].chars()).position(|(a, b)| a != b);
    let start = texts.windows(2).filter_map(shared).min().unwrap_or(0).saturating_sub(LEAD_IN);
    versions.map(|version| {
        short(version).unwrap_or_else(|| {
            let whole = version.map(Value::to_string).unwrap_or_default();
            let cut = |is_cut: bool| if is_cut { "…" } else { "" };
            let shown: String = whole.chars().skip(start).take(SHORT).collect();
            format!("{}{shown}{}", cut(start > 0), cut(whole.chars().nth(start + SHORT).is_some()))
        })
    })
}

/// `None` for a value that does not fit.
pub fn short(value: Option<&Value>) -> Option<String> {
    let text = match value {
        None => ABSENT.to_owned(),
        Some(Value::String(text)) if text.trim_end_matches('\n').contains('\n') => return None,
        Some(Value::String(text)) if is_unmistakable(text) => text.clone(),
        Some(other) => other.to_string(),
    };
    (text.chars().nth(SHORT).is_none()).then_some(text)
}

/// Whether a string can go without quotes, which `"80"` and `""` cannot.
fn is_unmistakable(text: &str) -> bool {
    !text.is_empty()
        && text != ABSENT
        && text.trim() == text
        && !text.contains(['→', '\n'])
        && !text.starts_with(['"', '{', '['])
        && serde_json::from_str::<Value>(text).is_err()
}
