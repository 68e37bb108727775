//! HorizontalPodAutoscalers, which are judged by their conditions alone.

use serde_json::Value;

use super::fields::Condition;
use super::{Verdict, explanation, field};
use crate::health::Status::{self, Degraded, Healthy, Progressing};
use crate::object::{Error, Object, Result};

/// `autoscaling/v1` has no field for conditions, so the server keeps them here, as JSON.
pub const V1_CONDITIONS: &str = "autoscaling.alpha.kubernetes.io/conditions";

/// Since Argo CD 3.5, these fail an autoscaler too.
const LATER_FAILURES: [&str; 4] =
    ["FailedGetObjectMetric", "FailedGetPodsMetric", "FailedGetExternalMetric", "FailedComputeMetricsReplicas"];

pub fn check(object: &Value) -> Result<Verdict> {
    let conditions = conditions(object)?;
    let failure = conditions.iter().find(|it| has_failed(it) || is_for(it, "ScalingActive", &LATER_FAILURES));
    let success = || conditions.iter().find(|it| can_scale(it)).map(|found| (Healthy, found));
    Ok(verdict(failure.map(|found| (Degraded, found)).or_else(success)))
}

/// The first condition that is good or bad decides, and the controller lists `AbleToScale` before any failed metric.
pub fn check_before_3_5(object: &Value) -> Result<Verdict> {
    let conditions = conditions(object)?;
    let first = conditions.iter().find(|it| has_failed(it) || can_scale(it));
    Ok(verdict(first.map(|found| (if has_failed(found) { Degraded } else { Healthy }, found))))
}

fn verdict(decisive: Option<(Status, &Condition)>) -> Verdict {
    match decisive {
        Some((status, found)) => (status, explanation(found.message.as_deref(), found.reason.as_deref(), &found.type_)),
        None => (Progressing, "the autoscaler is not able to scale yet".to_owned()),
    }
}

fn conditions(object: &Value) -> Result<Vec<Condition>> {
    if object.version() != "v1" {
        return super::conditions(object);
    }
    let annotation: Option<String> = field(object, &["metadata", "annotations", V1_CONDITIONS])?;
    let json = serde_json::from_str(annotation.as_deref().unwrap_or("[]")).map_err(|e| Error::new(e.to_string()));
    json.and_then(|json: Value| field(&json, &[])).map_err(|error| error.within(V1_CONDITIONS))
}

fn has_failed(condition: &Condition) -> bool {
    is_for(condition, "AbleToScale", &["FailedGetScale", "FailedUpdateScale"])
        || is_for(condition, "ScalingActive", &["FailedGetResourceMetric", "InvalidSelector"])
}

fn is_for(condition: &Condition, name: &str, reasons: &[&str]) -> bool {
    condition.type_ == name && condition.reason.as_deref().is_some_and(|reason| reasons.contains(&reason))
}

fn can_scale(condition: &Condition) -> bool {
    matches!(condition.type_.as_str(), "AbleToScale" | "ScalingLimited") && condition.status == "True"
}
