//! Deployments, StatefulSets, DaemonSets, ReplicaSets and Jobs.

use serde_json::Value;

use super::fields::{Condition, UpdateStrategy, WorkloadStatus};
use super::{Verdict, conditions, explanation, field, status, unobserved};
use crate::health::Status::{Degraded, Healthy, Progressing, Suspended};
use crate::object::Result;

const ON_DELETE: &str = "OnDelete";

pub fn deployment(object: &Value) -> Result<Verdict> {
    let (status, wanted): (WorkloadStatus, _) = (status(object)?, wanted_replicas(object)?);
    if field(object, &["spec", "paused"])? {
        return Ok((Suspended, "the rollout is paused".to_owned()));
    }
    if let Some(waiting) = unobserved(object, status.observed_generation)? {
        return Ok(waiting);
    }
    let progress = status.conditions.iter().find(|condition| condition.type_ == "Progressing");
    if progress.is_some_and(|condition| condition.reason.as_deref() == Some("ProgressDeadlineExceeded")) {
        return Ok((Degraded, "the rollout has exceeded its progress deadline".to_owned()));
    }
    let [all, updated, available] = [status.replicas, status.updated_replicas, status.available_replicas].map(count);
    Ok(match wanted {
        Some(wanted) if updated < wanted => (Progressing, share(updated, wanted, "replicas are updated")),
        _ if all > updated => (Progressing, share(all - updated, all, "replicas are old and still running")),
        _ if available < updated => (Progressing, share(available, updated, "updated replicas are available")),
        _ => (Healthy, share(available, updated, "replicas are available")),
    })
}

pub fn stateful_set(object: &Value) -> Result<Verdict> {
    let (status, wanted): (WorkloadStatus, _) = (status(object)?, wanted_replicas(object)?);
    let strategy: UpdateStrategy = field(object, &["spec", "updateStrategy"])?;
    if status.observed_generation.unwrap_or(0) == 0 {
        return Ok((Progressing, "the controller has not seen it yet".to_owned()));
    }
    if let Some(waiting) = unobserved(object, status.observed_generation)? {
        return Ok(waiting);
    }
    let (ready, updated, wanted) = (count(status.ready_replicas), count(status.updated_replicas), wanted.unwrap_or(0));
    let readiness = share(ready, wanted, "replicas are ready");
    if ready < wanted {
        return Ok((Progressing, readiness));
    }
    let revision = status.update_revision;
    Ok(match (strategy.type_.as_deref(), strategy.rolling_update) {
        (Some(ON_DELETE), _) => (Healthy, readiness),
        (Some("RollingUpdate") | None, Some(rolling)) => match wanted - count(rolling.partition) {
            due if updated < due => (Progressing, share(updated, due, "replicas past the partition are updated")),
            _ => (Healthy, readiness),
        },
        _ if revision != status.current_revision => {
            (Progressing, share(updated, wanted, &format!("replicas are at revision {revision}")))
        }
        _ => (Healthy, readiness),
    })
}

pub fn daemon_set(object: &Value) -> Result<Verdict> {
    let status: WorkloadStatus = status(object)?;
    let strategy: UpdateStrategy = field(object, &["spec", "updateStrategy"])?;
    if let Some(waiting) = unobserved(object, status.observed_generation)? {
        return Ok(waiting);
    }
    let wanted = count(status.desired_number_scheduled);
    let (updated, available) = (count(status.updated_number_scheduled), count(status.number_available));
    Ok(if strategy.type_.as_deref() == Some(ON_DELETE) {
        (Healthy, share(updated, wanted, "Pods are updated; with OnDelete nothing waits for the rest"))
    } else if updated < wanted {
        (Progressing, share(updated, wanted, "Pods are updated"))
    } else {
        (if available < wanted { Progressing } else { Healthy }, share(available, wanted, "Pods are available"))
    })
}

pub fn replica_set(object: &Value) -> Result<Verdict> {
    let (status, wanted): (WorkloadStatus, _) = (status(object)?, wanted_replicas(object)?.unwrap_or(0));
    if let Some(waiting) = unobserved(object, status.observed_generation)? {
        return Ok(waiting);
    }
    let failure = status.conditions.iter().find(|condition| condition.type_ == "ReplicaFailure");
    if let Some(failure) = failure.filter(|condition| condition.status == "True") {
        return Ok((Degraded, explanation(failure.message.as_deref(), failure.reason.as_deref(), "ReplicaFailure")));
    }
    let available = count(status.available_replicas);
    Ok((if available < wanted { Progressing } else { Healthy }, share(available, wanted, "replicas are available")))
}

/// Argo CD asks only whether `Failed` and `Complete` are listed, not whether they are true.
pub fn job(object: &Value) -> Result<Verdict> {
    let conditions = conditions(object)?;
    let listed = |name: &str| conditions.iter().rfind(|condition| condition.type_ == name);
    let why = |found: &Condition, fallback| explanation(found.message.as_deref(), found.reason.as_deref(), fallback);
    Ok(match (listed("Failed"), listed("Suspended"), listed("Complete")) {
        (Some(failed), _, _) => (Degraded, why(failed, "the Job has failed")),
        (_, Some(suspended), _) if suspended.status == "True" => (Suspended, why(suspended, "the Job is suspended")),
        (_, _, Some(complete)) => (Healthy, why(complete, "the Job is complete")),
        (_, Some(resumed), _) => (Healthy, why(resumed, "the Job was resumed")),
        (None, None, None) => (Progressing, "the Job has not finished".to_owned()),
    })
}

fn wanted_replicas(object: &Value) -> Result<Option<i64>> {
    Ok(field::<Option<i32>>(object, &["spec", "replicas"])?.map(i64::from))
}

/// Widened, so that no difference of two counts overflows.
fn count(number: Option<i32>) -> i64 {
    number.unwrap_or(0).into()
}

fn share(some: i64, all: i64, statement: &str) -> String {
    format!("{some} of {all} {statement}")
}
