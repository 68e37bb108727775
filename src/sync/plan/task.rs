//! What the planner is told about each resource of a sync.

use std::borrow::Cow;

use crate::deploy::WritePolicy;
use crate::health::Health;
use crate::kube::apply::Rejection;
use crate::object::{Action, ResourceId};
use crate::report::{DeletePolicy, Hook, PrunePolicy};
use crate::source::Document;

pub struct Task<'a> {
    pub id: ResourceId,
    /// The resource as messages name it.
    pub title: String,
    /// Git's manifest, or the live object of a prune. `None` for what the deployer adds by itself.
    pub document: Option<&'a Document>,
    pub is_live: bool,
    pub work: Work<'a>,
    pub policy: Cow<'a, WritePolicy>,
    /// The setting that asks for a write which has no manifest.
    pub cause: Option<&'static str>,
    pub rejection: Option<&'a Rejection>,
    /// Whether the write changes more than metadata, so that the health in the dump no longer holds.
    pub changes_spec: bool,
    /// Those of a live object that the step deletes.
    pub finalizers: Vec<String>,
    pub is_terminating: bool,
    pub readiness: Readiness,
    /// Why the cluster would refuse its new Pods.
    pub pods_refusal: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub enum Work<'a> {
    Unchanged,
    Create,
    Update,
    /// `Force=true` deletes the object and creates it again.
    Recreate,
    Prune(PrunePolicy),
    Hook(&'a Hook),
    /// The files cannot tell, for this reason.
    Unknown(&'a str),
}

pub enum Readiness {
    /// Its kind has no health check, so it is done as soon as it is applied.
    Unchecked,
    /// It has a check, and is not in the cluster yet.
    Absent,
    /// Its manifest pauses it, so it is Suspended after the step, whatever it is now.
    Paused,
    Live(Health),
}

/// From the health of a live object.
impl From<Option<Health>> for Readiness {
    fn from(health: Option<Health>) -> Self {
        health.map_or(Self::Unchecked, Self::Live)
    }
}

impl Task<'_> {
    pub fn action(&self) -> Action {
        match self.work {
            Work::Unchanged | Work::Unknown(_) | Work::Prune(PrunePolicy::Keep) => Action::None,
            Work::Create => Action::Create,
            Work::Update | Work::Recreate => Action::Update,
            Work::Prune(_) => Action::Prune,
            Work::Hook(_) => Action::Hook,
        }
    }

    /// The rejection, unless the write succeeds in spite of it.
    pub fn refusal(&self) -> Option<&Rejection> {
        self.rejection.filter(|rejection| !rejection.dropped)
    }

    /// Whether the live object has to be gone before the new one is created.
    pub fn deletes_first(&self) -> bool {
        self.is_live && (matches!(self.work, Work::Recreate) || self.is_hook() && self.policy.is_deleted_first)
    }

    /// Whether Git no longer has it, kept or not.
    pub fn is_prune(&self) -> bool {
        matches!(self.work, Work::Prune(_))
    }

    pub fn is_hook(&self) -> bool {
        matches!(self.work, Work::Hook(_))
    }

    pub fn is_deleted_on(&self, policy: DeletePolicy) -> bool {
        matches!(self.work, Work::Hook(hook) if hook.delete_policies.contains(&policy))
    }

    /// Whether it is a hook that is applied over its last run, and so does not run again.
    pub fn is_spent_hook(&self) -> bool {
        self.is_live && self.is_hook() && !self.deletes_first()
    }
}
