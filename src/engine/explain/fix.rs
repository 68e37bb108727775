//! Fixes to paste. Each is offered only after the comparison was run again with it and gave Synced.

use std::sync::Arc;

use serde_json::Value;

use crate::deploy::IgnoreSuggestion;
use crate::diff::ignore::{Removal, restore_from_live, rule_of_flag};
use crate::object::secret::is_secret;
use crate::object::{FieldPath, SyncStatus, words};
use crate::report::{FieldExplanation, Fix, FixKind, LikelyCause};
use crate::sync::{Write, judge_write};

/// More fields than this are no single problem with a fix.
const MOST_FIELDS: usize = 50;

/// `live` is normalized.
pub fn fixes(write: &Write, live: &Value, fields: &[FieldExplanation]) -> Vec<Fix> {
    // What Git asks for is fixed by a sync, not by hiding or undoing it.
    let wants_sync = fields.iter().any(|field| matches!(field.likely_cause, LikelyCause::Git | LikelyCause::Tracking));
    if wants_sync || fields.is_empty() || fields.len() > MOST_FIELDS {
        return Vec::new();
    }
    let mut paths: Vec<_> = fields.iter().map(|field| (field.path.keyed_part(), field.likely_cause)).collect();
    paths.dedup_by(|a, b| a.0 == b.0);
    let has_file_to_edit = write.record.is_none() && !is_secret(&write.pair.id);
    let edit = has_file_to_edit.then(|| edit(write, live, &paths)).flatten();
    edit.into_iter().chain(ignore_rule(write, &paths)).collect()
}

fn is_synced(write: &Write) -> bool {
    judge_write(write).verdict.sync == Some(SyncStatus::Synced)
}

/// Git gives up a field that something else keeps writing, and takes over the value of any other.
fn edit(write: &Write, live: &Value, paths: &[(FieldPath, LikelyCause)]) -> Option<Fix> {
    let is_adopted = |likely: LikelyCause| !likely.recurs() || likely == LikelyCause::Admission;
    let all: Vec<_> = paths.iter().map(|(path, _)| path.clone()).collect();
    let adopted: Vec<_> =
        paths.iter().filter(|(_, likely)| is_adopted(*likely)).map(|(path, _)| path.clone()).collect();
    let (mut edited, mut stripped_live) = (write.clone(), live.clone());
    Removal::take_all(&mut edited.manifest, &all);
    let removals = Removal::take_all(&mut stripped_live, &adopted);
    restore_from_live(&mut edited.manifest, stripped_live, removals);
    let instruction = |path: &FieldPath| match path.find(&edited.manifest) {
        Some(value) => format!("set {path} to {value}\n"),
        None => format!("remove {path}\n"),
    };
    is_synced(&edited).then(|| Fix {
        kind: FixKind::Edit,
        message: format!("edit {}", write.pair.document().origin()),
        text: all.iter().map(instruction).collect(),
    })
}

fn ignore_rule(write: &Write, paths: &[(FieldPath, LikelyCause)]) -> Option<Fix> {
    let paths: Vec<_> = paths.iter().map(|(path, _)| path.clone()).collect();
    // A release that Helm's command installed has a name, but no object that could hold a rule.
    let definition = write.unit.unit.definition.as_ref().filter(|definition| !definition.object.is_null());
    let IgnoreSuggestion { message, text, rules, respect_ignore_differences } = match definition {
        Some(_) => write.unit.policy.suggest_ignore_rule(&write.pair.id, &paths, write.limits)?,
        None => for_command_line(write, &paths)?,
    };
    let mut ruled = write.clone();
    let policy = ruled.policy.to_mut();
    policy.respect_ignore_differences |= respect_ignore_differences;
    policy.rules.extend(rules.into_iter().map(Arc::new));
    is_synced(&ruled).then_some(Fix { kind: FixKind::IgnoreRule, message, text })
}

fn for_command_line(write: &Write, paths: &[FieldPath]) -> Option<IgnoreSuggestion> {
    let id = &write.pair.id;
    let flags: Vec<_> = paths.iter().map(|path| format!("{}/{}:{path}", id.kind, id.name)).collect();
    let rules = flags.iter().map(|flag| rule_of_flag(flag).ok()).collect::<Option<_>>()?;
    let words: Vec<_> = flags.iter().map(|flag| format!("--ignore {}", words::shell_word(flag))).collect();
    let (message, text) = ("add to the command line".to_owned(), words.join(" ") + "\n");
    Some(IgnoreSuggestion { message, text, rules, respect_ignore_differences: false })
}
