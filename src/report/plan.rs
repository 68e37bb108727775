//! What is said about a sync: its steps, its waves, and how far it would get.

use std::fmt;

use serde::Serialize;

use super::Phase;
use crate::object::{Action, ResourceId};

/// When something runs. Ordered as a sync goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Slot {
    pub phase: Phase,
    pub wave: i64,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} wave {}", self.phase, self.wave)
    }
}

/// One thing that a sync does. A hook has a step in each of its phases.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub application: Option<String>,
    #[serde(flatten)]
    pub slot: Slot,
    pub action: Action,
    #[serde(flatten)]
    pub id: ResourceId,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub generate_name: String,
    /// The resource as messages name it.
    #[serde(skip)]
    pub title: String,
    /// What has to happen to it before the next wave starts.
    pub waits_for: Option<Wait>,
    /// Why the API server or the deployer would refuse it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejected: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wait {
    Confirmation,
    Deletion,
    Completion,
    Health,
}

/// Ordered so that the outcome of a wave is the `max` of its steps'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// An earlier wave stops the sync, or this is SyncFail and nothing fails.
    NotReached,
    Passes,
    /// It passes if what it starts becomes Healthy or completes, which no dump can show yet.
    RollsOut,
    /// Something that is in the cluster now holds it up.
    Waits,
    Unknown,
    Fails,
}

#[derive(Clone, Debug, Serialize)]
pub struct Wave {
    #[serde(flatten)]
    pub slot: Slot,
    /// How many of the plan's steps it has.
    pub steps: usize,
    pub outcome: Outcome,
    /// What gives it that outcome.
    pub reasons: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PostSync {
    /// There are no such hooks.
    None,
    Runs,
    /// The hooks run once what the sync creates or changes is Healthy.
    AfterRollout,
    HeldBack,
    /// The sync fails first.
    Never,
    Unknown,
}

/// How far one Application's sync would get, were it started now.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    /// What its deployer calls the unit.
    #[serde(skip)]
    pub noun: &'static str,
    pub application: Option<String>,
    pub outcome: Outcome,
    /// The wave that it waits on or fails at. `None` where it ends, or where no wave starts.
    pub stops_at: Option<Slot>,
    pub reasons: Vec<String>,
    pub post_sync: PostSync,
    pub waves: Vec<Wave>,
    /// What has a say in admitting its writes, and could not be asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_checked: Vec<String>,
}

impl Forecast {
    /// The outcome in a sentence.
    pub fn verdict(&self) -> String {
        match (self.outcome, self.stops_at) {
            (Outcome::NotReached | Outcome::Passes, _) => "The sync would complete".to_owned(),
            (Outcome::RollsOut, _) => "The sync would complete, if what it starts succeeds".to_owned(),
            (Outcome::Waits, Some(slot)) => format!("The sync would wait at {slot}"),
            (Outcome::Fails, Some(slot)) => format!("The sync would fail at {slot}"),
            (Outcome::Fails, None) => "The sync would fail before it applies anything".to_owned(),
            (Outcome::Waits | Outcome::Unknown, _) => "Cannot tell from the files how the sync would go".to_owned(),
        }
    }
}
