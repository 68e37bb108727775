//! The three-way JSON merge patch that kubectl sends for custom resources: maps merge and lists are replaced.

use serde_json::{Map, Value};

use super::without_nulls;

type Fields = Map<String, Value>;

pub fn merge(live: &mut Value, last: Option<&Value>, git: &Value) {
    let patch = patch(Some(live), last, git);
    json_patch::merge(live, &Value::Object(patch));
}

/// The RFC 7386 patch that sets what `git` has and `live` lacks, and removes what `git` has dropped since `last`.
pub fn patch(live: Option<&Value>, last: Option<&Value>, git: &Value) -> Fields {
    let Some(git) = git.as_object() else { return Fields::new() };
    let dropped = last.and_then(Value::as_object).into_iter().flatten().filter(|(key, _)| !git.contains_key(*key));
    let removals = dropped.map(|(key, _)| (key.clone(), Value::Null));
    let changes = git.iter().filter_map(|(key, wanted)| {
        let change = change(live.and_then(|live| live.get(key)), last.and_then(|last| last.get(key)), wanted)?;
        Some((key.clone(), change))
    });
    removals.chain(changes).collect()
}

fn change(live: Option<&Value>, last: Option<&Value>, git: &Value) -> Option<Value> {
    match git {
        // A null removes only when it is new in Git.
        Value::Null => (last != Some(&Value::Null)).then_some(Value::Null),
        Value::Object(fields) => {
            let nested = patch(live, last, git);
            let is_new_empty_map = fields.is_empty() && !live.is_some_and(Value::is_object);
            (is_new_empty_map || !nested.is_empty()).then_some(Value::Object(nested))
        }
        _ => (live != Some(git)).then(|| without_nulls(git)),
    }
}
