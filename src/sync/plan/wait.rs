//! What a step makes its wave wait for, and how that stands now.

use super::task::{Readiness, Task, Work};
use crate::health::{Health, Status};
use crate::report::PrunePolicy;
use crate::report::plan::{Outcome, Wait};

/// `is_awaited` is false in a last wave without hooks: a sync ends as soon as that is applied.
pub fn wait(task: &Task<'_>, is_awaited: bool) -> Option<Wait> {
    match (task.work, &task.readiness) {
        (Work::Prune(PrunePolicy::Confirm), _) => Some(Wait::Confirmation),
        _ if !is_awaited => None,
        (Work::Prune(policy), _) => (policy == PrunePolicy::Delete).then_some(Wait::Deletion),
        (_, Readiness::Unchecked) => None,
        (Work::Hook(_), _) => Some(Wait::Completion),
        _ => Some(Wait::Health),
    }
}

/// How a step goes, and why. `None` where it passes at once.
pub fn outcome(task: &Task<'_>, wait: Option<Wait>, stuck: Option<&String>) -> Option<(Outcome, String)> {
    let title = &task.title;
    if let Some(refusal) = task.refusal() {
        return Some((Outcome::Fails, format!("{title} is rejected: {}", refusal.message)));
    }
    if let Work::Unknown(why) = task.work {
        return Some((Outcome::Unknown, format!("{title} cannot be judged: {why}")));
    }
    if task.deletes_first() || wait == Some(Wait::Deletion) {
        let finalizers = task.finalizers.join(", ");
        match (task.is_terminating, finalizers.is_empty()) {
            (true, _) => {
                return Some((Outcome::Waits, format!("{title} is already being deleted, and is still there")));
            }
            (false, false) => {
                return Some((
                    Outcome::RollsOut,
                    format!("{title} is gone only when its finalizers are done: {finalizers}"),
                ));
            }
            (false, true) => {}
        }
    }
    let wait = wait?;
    if let Some(why) = task.pods_refusal {
        return Some((Outcome::Waits, format!("{title} gets no new Pods: {why}")));
    }
    // Pods that already run keep their workload Healthy, whatever new ones would lack.
    if let Some(stuck) = stuck.filter(|_| !(keeps_health(task) && is_healthy(task))) {
        return Some((Outcome::Waits, stuck.clone()));
    }
    match (wait, &task.readiness) {
        (Wait::Confirmation, _) => {
            Some((Outcome::Waits, format!("the prune of {title} needs approval (Prune=confirm)")))
        }
        (Wait::Deletion, _) => None,
        (_, Readiness::Paused) => Some((
            Outcome::Waits,
            format!("{title} is paused by its manifest, and stays Suspended until it is resumed"),
        )),
        (_, Readiness::Live(health)) if keeps_health(task) => match health.status {
            Status::Healthy => None,
            Status::Degraded => Some((Outcome::Fails, described(title, health))),
            _ => Some((Outcome::Waits, described(title, health))),
        },
        (Wait::Health, Readiness::Live(health)) if health.status != Status::Healthy => {
            Some((Outcome::RollsOut, format!("{}, and its change has to make it Healthy", described(title, health))))
        }
        (Wait::Health, _) => Some((Outcome::RollsOut, format!("{title} has to become Healthy"))),
        (Wait::Completion, _) => Some((Outcome::RollsOut, format!("{title} has to complete"))),
    }
}

/// What a sync that does not wait for `task` leaves unwell.
pub fn left_unhealthy(task: &Task<'_>, wait: Option<Wait>) -> Option<String> {
    if let Some(why) = task.pods_refusal {
        return Some(format!("its Pods are rejected: {why}"));
    }
    let Readiness::Live(health) = &task.readiness else { return None };
    (wait.is_none() && keeps_health(task) && !is_healthy(task))
        .then(|| format!("stays {}: {}", health.status, task.policy.wording.not_awaited))
}

/// Whether the health in the dump is also the health after the step.
fn keeps_health(task: &Task<'_>) -> bool {
    let is_updated = matches!(task.work, Work::Unchanged | Work::Update) || task.is_spent_hook();
    is_updated && (!task.changes_spec || task.is_terminating)
}

pub fn stays_degraded(task: &Task<'_>) -> bool {
    keeps_health(task) && matches!(&task.readiness, Readiness::Live(health) if health.status == Status::Degraded)
}

fn is_healthy(task: &Task<'_>) -> bool {
    matches!(&task.readiness, Readiness::Live(health) if health.status == Status::Healthy)
}

pub fn described(title: &str, health: &Health) -> String {
    let cause = health.causes.first().map(|cause| format!(": {}: {}", cause.reason, cause.message)).unwrap_or_default();
    match health.message.as_str() {
        "" => format!("{title} is {}{cause}", health.status),
        message => format!("{title} is {} ({message}){cause}", health.status),
    }
}
