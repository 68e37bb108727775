//! Mends to paste. Each is offered only after the comparison was run again with it and gave Synced.

use serde::Serialize;
use serde_json::{Value, json};

use super::{FieldStory, Likely};
use crate::argocd::Application;
use crate::argocd::ignore::{Compiler, Removal, Rule, restore_from_live, rule_of_flag};
use crate::lang::yaml;
use crate::object::secret::is_secret;
use crate::object::{FieldPath, ItemKey, Step, SyncStatus, words};
use crate::pipeline::case::Case;
use crate::pipeline::judge::judge_case;

/// More fields than this are no single problem with a mend.
const MOST_FIELDS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MendKind {
    Edit,
    IgnoreRule,
}

#[derive(Debug, Serialize)]
pub struct Mend {
    pub kind: MendKind,
    /// Where it goes.
    pub message: String,
    pub text: String,
}

/// `live` is normalized.
pub fn mends(case: &Case, live: &Value, fields: &[FieldStory]) -> Vec<Mend> {
    // What Git asks for is mended by a sync, not by hiding or undoing it.
    let wants_sync = fields.iter().any(|field| matches!(field.likely_cause, Likely::Git | Likely::Tracking));
    if wants_sync || fields.is_empty() || fields.len() > MOST_FIELDS {
        return Vec::new();
    }
    let mut paths: Vec<_> = fields.iter().map(|field| (field.path.keyed_part(), field.likely_cause)).collect();
    paths.dedup_by(|a, b| a.0 == b.0);
    let edit = edit(case, live, &paths).filter(|_| !is_secret(&case.pair.id));
    edit.into_iter().chain(ignore_rule(case, live, &paths)).collect()
}

fn is_synced(case: &Case) -> bool {
    judge_case(case).comparison.sync == Some(SyncStatus::Synced)
}

/// Git gives up a field that something else keeps writing, and takes over the value of any other.
fn edit(case: &Case, live: &Value, paths: &[(FieldPath, Likely)]) -> Option<Mend> {
    let is_adopted = |likely: Likely| !likely.recurs() || likely == Likely::Admission;
    let all: Vec<_> = paths.iter().map(|(path, _)| path.clone()).collect();
    let adopted: Vec<_> =
        paths.iter().filter(|(_, likely)| is_adopted(*likely)).map(|(path, _)| path.clone()).collect();
    let (mut edited, mut stripped_live) = (case.clone(), live.clone());
    Removal::take_all(&mut edited.manifest, &all);
    let removals = Removal::take_all(&mut stripped_live, &adopted);
    restore_from_live(&mut edited.manifest, stripped_live, removals);
    let instruction = |path: &FieldPath| match path.find(&edited.manifest) {
        Some(value) => format!("set {path} to {value}\n"),
        None => format!("remove {path}\n"),
    };
    is_synced(&edited).then(|| Mend {
        kind: MendKind::Edit,
        message: format!("edit {}", case.pair.document().origin()),
        text: all.iter().map(instruction).collect(),
    })
}

fn ignore_rule(case: &Case, live: &Value, paths: &[(FieldPath, Likely)]) -> Option<Mend> {
    let mut ruled = case.clone();
    let (message, text, rules) = match case.run.app_of(case.pair) {
        Some(app) => {
            ruled.sync_options.respect_ignore_differences = true;
            let (text, rules) = for_application(case, app.application, paths)?;
            (format!("add to the Application {} ({})", app.application.name, app.application.origin), text, rules)
        }
        None => {
            let (text, rules) = for_command_line(case, live, paths)?;
            ("add to the command line".to_owned(), text, rules)
        }
    };
    ruled.own_rules.extend(rules);
    is_synced(&ruled).then_some(Mend { kind: MendKind::IgnoreRule, message, text })
}

/// The text, and the rules that reading that very text gives.
fn for_application(
    case: &Case,
    application: &Application,
    paths: &[(FieldPath, Likely)],
) -> Option<(String, Vec<Rule>)> {
    let id = &case.pair.id;
    let has_items = |path: &&FieldPath| path.steps().iter().any(|step| matches!(step, Step::Item { .. }));
    let (keyed, plain): (Vec<_>, Vec<_>) = paths.iter().map(|(path, _)| path).partition(has_items);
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
    let object = yaml::parse_value(&text, &application.origin, &case.run.options.limits).ok()?;
    let rules = Compiler::default().rules_of_application(&Application { object, ..application.clone() }).ok()?;
    Some((text, rules))
}

fn for_command_line(case: &Case, live: &Value, paths: &[(FieldPath, Likely)]) -> Option<(String, Vec<Rule>)> {
    let id = &case.pair.id;
    let pointer = |path: &FieldPath| path.locate(live).map_or_else(|| path.pointer(), |pointer| pointer.to_string());
    // Last first, since each removal shifts the indexes after it.
    let flags: Vec<_> =
        paths.iter().rev().map(|(path, _)| format!("{}/{}:{}", id.kind, id.name, pointer(path))).collect();
    let rules = flags.iter().map(|flag| rule_of_flag(flag).ok()).collect::<Option<_>>()?;
    let words: Vec<_> = flags.iter().map(|flag| format!("--ignore {}", words::shell_word(flag))).collect();
    Some((words.join(" ") + "\n", rules))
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
