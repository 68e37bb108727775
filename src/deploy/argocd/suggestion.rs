//! An `ignoreDifferences` entry to paste into an Application.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Application;
use super::ignore::Compiler;
use crate::deploy::IgnoreSuggestion;
use crate::lang::yaml;
use crate::object::{FieldPath, ItemKey, Limits, ResourceId, Step};

pub fn ignore_differences(
    application: &Application,
    id: &ResourceId,
    paths: &[FieldPath],
    limits: &Limits,
) -> Option<IgnoreSuggestion> {
    let has_items = |path: &&FieldPath| path.steps().iter().any(|step| matches!(step, Step::Item { .. }));
    let (keyed, plain): (Vec<_>, Vec<_>) = paths.iter().partition(has_items);
    let mut entry = json!({"group": id.group, "kind": id.kind, "name": id.name});
    if !plain.is_empty() {
        entry["jsonPointers"] = plain.into_iter().map(FieldPath::pointer).collect();
    }
    if !keyed.is_empty() {
        entry["jqPathExpressions"] = keyed.into_iter().map(jq_expression).collect();
    }
    let mut object = json!({"spec": {"ignoreDifferences": [entry]}});
    if !application.sync_options.respect_ignore_differences {
        object["spec"]["syncPolicy"] = json!({"syncOptions": ["RespectIgnoreDifferences=true"]});
    }
    let text = yaml::to_string(&object);
    let object = yaml::parse_value(&text, &application.origin, limits).ok()?;
    let rules = Compiler::default()
        .rules_of_application(&Application { object: Arc::new(object), ..application.clone() })
        .ok()?;
    let message = format!("add to the Application {} ({})", application.name, application.origin);
    Some(IgnoreSuggestion { message, text, rules, respect_ignore_differences: true })
}

/// Selects list items by key, so that the rule survives a change in their order.
fn jq_expression(path: &FieldPath) -> String {
    let access = |name: &str| {
        let is_word =
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric());
        if is_word { format!(".{name}") } else { format!(".{}", Value::from(name)) }
    };
    let step = |step: &Step| match step {
        Step::Field(name) => access(name),
        Step::Item { index, key: ItemKey::Position } => format!("[{index}]"),
        Step::Item { key: ItemKey::Value(value), .. } => format!("[]? | select(. == {value}) | "),
        Step::Item { key: ItemKey::Fields(fields), .. } => {
            let tests: Vec<_> = fields.iter().map(|(name, value)| format!("{} == {value}", access(name))).collect();
            format!("[]? | select({}) | ", tests.join(" and "))
        }
    };
    path.steps().iter().map(step).collect::<String>().trim_end_matches(" | ").to_owned()
}
