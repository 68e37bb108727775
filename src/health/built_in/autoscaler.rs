//! HorizontalPodAutoscalers, which are judged by their conditions alone.

use k8s_openapi::api::autoscaling::v2::HorizontalPodAutoscalerCondition as Condition;
use serde_json::Value;

use super::{Verdict, explanation, field};
use crate::health::Status::{Degraded, Healthy, Progressing};
use crate::object::{Error, Object, Result, typed};

/// `autoscaling/v1` has no field for conditions, so the server keeps them here, as JSON.
pub const V1_CONDITIONS: &str = "autoscaling.alpha.kubernetes.io/conditions";

pub fn check(object: &Value) -> Result<Verdict> {
    let conditions = conditions(object)?;
    let verdict = |status, decides: fn(&Condition) -> bool| {
        let found = conditions.iter().find(|condition| decides(condition))?;
        Some((status, explanation(found.message.as_deref(), found.reason.as_deref(), &found.type_)))
    };
    let waiting = || (Progressing, "the autoscaler is not able to scale yet".to_owned());
    Ok(verdict(Degraded, has_failed).or_else(|| verdict(Healthy, can_scale)).unwrap_or_else(waiting))
}

fn conditions(object: &Value) -> Result<Vec<Condition>> {
    if object.version() != "v1" {
        return field(object, &["status", "conditions"]);
    }
    let annotation: Option<String> = field(object, &["metadata", "annotations", V1_CONDITIONS])?;
    let json = serde_json::from_str(annotation.as_deref().unwrap_or("[]")).map_err(|e| Error::new(e.to_string()));
    json.and_then(|json: Value| typed(&json)).map_err(|error| error.within(V1_CONDITIONS))
}

fn has_failed(condition: &Condition) -> bool {
    let reasons: &[&str] = match condition.type_.as_str() {
        "AbleToScale" => &["FailedGetScale", "FailedUpdateScale"],
        "ScalingActive" => &[
            "FailedGetResourceMetric",
            "FailedGetObjectMetric",
            "FailedGetPodsMetric",
            "FailedGetExternalMetric",
            "FailedComputeMetricsReplicas",
            "InvalidSelector",
        ],
        _ => &[],
    };
    condition.reason.as_deref().is_some_and(|reason| reasons.contains(&reason))
}

fn can_scale(condition: &Condition) -> bool {
    matches!(condition.type_.as_str(), "AbleToScale" | "ScalingLimited") && condition.status == "True"
}
