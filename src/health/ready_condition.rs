//! `--assume-ready-condition`: judges a kind that has no check by the `Ready` condition that many operators set.

use serde::Deserialize;
use serde_json::Value;

use super::Status;
use super::built_in::{Verdict, explanation, unobserved};
use crate::object::{Lookup, Result, typed};

#[derive(Deserialize)]
struct Condition {
    status: String,
    reason: Option<String>,
    message: Option<String>,
}

/// `None` for an object without that condition.
pub fn check(object: &Value) -> Result<Option<Verdict>> {
    let conditions = object.items(&["status", "conditions"]);
    let named = |name: &str| conditions.iter().find(|condition| condition.text(&["type"]) == name);
    let Some(ready) = named("Ready") else { return Ok(None) };
    let condition: Condition = typed(ready).map_err(|error| error.within("the Ready condition"))?;
    let observed = ready.at(&["observedGeneration"]).or(object.at(&["status", "observedGeneration"]));
    if let Some(observed) = observed.and_then(Value::as_i64)
        && let Some(waiting) = unobserved(object, Some(observed))?
    {
        return Ok(Some(waiting));
    }
    let is_reconciling = named("Reconciling").is_some_and(|condition| condition.text(&["status"]) == "True");
    let status = match condition.status.as_str() {
        "True" => Status::Healthy,
        "False" if !is_reconciling => Status::Degraded,
        _ => Status::Progressing,
    };
    let fallback = format!("Ready is {}", condition.status);
    Ok(Some((status, explanation(condition.message.as_deref(), condition.reason.as_deref(), &fallback))))
}
