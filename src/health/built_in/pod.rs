//! A Pod's health, and what keeps a Pod from running.

use serde_json::Value;

use super::fields::{Condition, ContainerStatus, PodStatus, Terminated};
use super::{Verdict, explanation, field, status};
use crate::health::Status::{Degraded, Healthy, Progressing, Unknown};
use crate::object::Result;

/// What is wrong with a Pod.
#[derive(Debug)]
pub struct PodProblem {
    /// Kubernetes' word for it, such as `CrashLoopBackOff`.
    pub reason: String,
    pub message: String,
}

impl PodProblem {
    fn sentence(self) -> String {
        format!("{}: {}", self.reason, self.message)
    }
}

pub fn check(object: &Value) -> Result<Verdict> {
    let status: PodStatus = status(object)?;
    // Only a Pod that is meant to run for ever is judged by its containers: a hook may still succeed on a retry.
    let is_long_running = matches!(field::<String>(object, &["spec", "restartPolicy"])?.as_str(), "Always" | "");
    let containers = &status.container_statuses;
    if let Some(stuck) = containers.iter().find_map(stuck).filter(|_| is_long_running) {
        return Ok((Degraded, stuck.sentence()));
    }
    let why = |fallback: &str| problem_in(&status).map_or_else(|| fallback.to_owned(), PodProblem::sentence);
    Ok(match status.phase.as_str() {
        "Pending" => (Progressing, why("the Pod is pending")),
        "Succeeded" => (Healthy, "the Pod has succeeded".to_owned()),
        "Failed" => (Degraded, why("the Pod has failed")),
        "Running" if !is_long_running => (Progressing, why("the Pod has not finished")),
        "Running" if is_ready(&status) => (Healthy, "the Pod is ready".to_owned()),
        "Running" if containers.iter().any(|c| last_exit(c).is_some()) => (Degraded, why("a container has restarted")),
        "Running" => (Progressing, "the Pod is not ready".to_owned()),
        "" => (Unknown, "the Pod has no phase".to_owned()),
        other => (Unknown, format!("the Pod's phase is {other}")),
    })
}

pub fn problem(object: &Value) -> Result<Option<PodProblem>> {
    Ok(problem_in(&status(object)?))
}

fn problem_in(status: &PodStatus) -> Option<PodProblem> {
    if is_ready(status) || status.phase == "Succeeded" {
        return None;
    }
    let containers = || status.init_container_statuses.iter().chain(&status.container_statuses);
    containers()
        .find_map(stuck)
        .or_else(|| unschedulable(status))
        .or_else(|| ended_by_kubelet(status))
        .or_else(|| containers().find_map(|container| exited(container, current_exit(container)?)))
        .or_else(|| containers().filter(|c| !c.ready).find_map(|container| exited(container, last_exit(container)?)))
}

fn stuck(container: &ContainerStatus) -> Option<PodProblem> {
    let waiting = container.state.waiting.as_ref()?;
    let is_error =
        |reason: &&str| reason.starts_with("Err") || reason.ends_with("Error") || reason.ends_with("BackOff");
    let reason = waiting.reason.as_deref().filter(is_error)?.to_owned();
    let mut message = format!("container {}", container.name);
    if let Some(exit) = last_exit(container) {
        message += &format!(" last {}", exit_text(exit));
    }
    message.extend(waiting.message.iter().flat_map(|detail| [": ", detail]));
    Some(PodProblem { reason, message })
}

fn unschedulable(status: &PodStatus) -> Option<PodProblem> {
    let scheduled = condition(status, "PodScheduled").filter(|scheduled| scheduled.status == "False")?;
    Some(PodProblem {
        reason: explanation(None, scheduled.reason.as_deref(), "Unschedulable"),
        message: explanation(scheduled.message.as_deref(), None, "the Pod is not scheduled on a node"),
    })
}

/// An eviction, a missed deadline or a node's shutdown.
fn ended_by_kubelet(status: &PodStatus) -> Option<PodProblem> {
    let message = status.message.clone().filter(|text| !text.is_empty() && status.phase == "Failed")?;
    Some(PodProblem { reason: explanation(None, status.reason.as_deref(), "Failed"), message })
}

fn exited(container: &ContainerStatus, exit: &Terminated) -> Option<PodProblem> {
    (exit.exit_code != 0).then(|| PodProblem {
        reason: explanation(None, exit.reason.as_deref(), "Error"),
        message: format!("container {} {}", container.name, exit_text(exit)),
    })
}

fn exit_text(exit: &Terminated) -> String {
    let memory = if exit.reason.as_deref() == Some("OOMKilled") { " (out of memory)" } else { "" };
    format!("exited with code {}{memory}", exit.exit_code)
}

fn current_exit(container: &ContainerStatus) -> Option<&Terminated> {
    container.state.terminated.as_ref()
}

fn last_exit(container: &ContainerStatus) -> Option<&Terminated> {
    container.last_state.terminated.as_ref()
}

fn is_ready(status: &PodStatus) -> bool {
    condition(status, "Ready").is_some_and(|ready| ready.status == "True")
}

fn condition<'a>(status: &'a PodStatus, name: &str) -> Option<&'a Condition> {
    status.conditions.iter().find(|condition| condition.type_ == name)
}
