//! What is said about a Stage.

use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;

use crate::object::{KARGO_GROUP, Origin, ResourceId};
use crate::source::Document;

pub use super::promotion::{Artifacts, Chart, Commit, Image, NextPromotion, PromotionReport, PromotionStep};

/// Ordered from best to worst, so the worst of several is their `max`. This is not an Application's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum StageHealth {
    Healthy,
    Progressing,
    Unknown,
    Unhealthy,
}

impl fmt::Display for StageHealth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Healthy => "Healthy",
            Self::Progressing => "Progressing",
            Self::Unknown => "Unknown",
            Self::Unhealthy => "Unhealthy",
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StageReport {
    /// The Kargo project.
    pub namespace: String,
    pub name: String,
    pub source: Origin,
    /// `None` for control flow, and for a Stage that was never promoted.
    pub health: Option<StageHealth>,
    /// Kargo's own last answer.
    pub reported: Option<String>,
    /// The message of each finding that is not Healthy.
    pub issues: Vec<String>,
    pub findings: Vec<StageFinding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stall: Option<Stall>,
    pub verification: Verification,
    pub verification_message: String,
    /// How the newest verification ended, if it did not succeed. Freight that was verified before stays so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_verification: Option<String>,
    /// The Promotion that runs or waits to, or else the last one if that did not succeed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promotion: Option<PromotionReport>,
    /// What it takes next by itself: at most one piece of Freight from each origin.
    pub next_promotions: Vec<NextPromotion>,
    /// Why it takes nothing, or nothing from some origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_promoted: Option<String>,
    /// The Warehouses that it takes Freight from directly.
    pub warehouses: Vec<String>,
    /// The Stages that it takes Freight from.
    pub upstream: Vec<String>,
    /// Only the notable, unless an output lists all.
    pub freight: Vec<Availability>,
    /// The length of the whole list.
    #[serde(skip)]
    pub freight_count: usize,
    /// The Applications that let it update them.
    #[serde(skip)]
    pub authorizing: Vec<Document>,
}

impl StageReport {
    /// `Stage shop/production`
    pub fn title(&self) -> String {
        ResourceId::new(KARGO_GROUP, "Stage", &self.namespace, &self.name).to_string()
    }
}

/// One rule's verdict.
#[derive(Clone, Debug, Serialize)]
pub struct StageFinding {
    pub health: Option<StageHealth>,
    pub rule: Rule,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application: Option<JudgedApplication>,
}

impl StageFinding {
    pub fn new(rule: Rule, message: impl Into<String>) -> Self {
        Self { health: rule.health(), rule, message: message.into(), application: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    ControlFlow,
    NeverPromoted,
    PromotionRunning,
    PromotionFailed,
    NoChecks,
    UnknownCheck,
    Unreadable,
    ApplicationNotFound,
    ApplicationAmbiguous,
    HealthNotTrusted,
    ErrorCondition,
    SyncUnfinished,
    SourceCount,
    WrongRevision,
    ApplicationProgressing,
    ApplicationHealthy,
    ApplicationUnhealthy,
}

/// As in JSON: `wrong-revision`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Rule {
    fn health(self) -> Option<StageHealth> {
        match self {
            Self::ControlFlow | Self::NeverPromoted => None,
            Self::NoChecks | Self::ApplicationHealthy => Some(StageHealth::Healthy),
            Self::ApplicationProgressing => Some(StageHealth::Progressing),
            Self::PromotionRunning
            | Self::PromotionFailed
            | Self::UnknownCheck
            | Self::Unreadable
            | Self::ApplicationNotFound
            | Self::ApplicationAmbiguous
            | Self::HealthNotTrusted
            | Self::SyncUnfinished
            | Self::SourceCount => Some(StageHealth::Unknown),
            Self::ErrorCondition | Self::WrongRevision | Self::ApplicationUnhealthy => Some(StageHealth::Unhealthy),
        }
    }
}

/// The Application that a finding is about.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JudgedApplication {
    pub namespace: String,
    pub name: String,
    #[serde(skip)]
    pub document: Option<Document>,
    /// The health that the Stage was judged on.
    pub health: Option<Observed>,
    /// Shown, and no part of the verdict.
    pub sync: Option<Observed>,
    /// When Kargo starts to trust its health, where the files say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trusted_from: Option<Timestamp>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Observed {
    pub status: String,
    pub source: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// From the Application's resources.
    Computed,
    /// From the Application's own `status`.
    Dumped,
}

/// Kargo still records Unknown for a Stage that is Healthy by now.
#[derive(Clone, Debug, Serialize)]
pub struct Stall {
    pub message: &'static str,
    /// When this release of Kargo checks again.
    pub retry: &'static str,
    /// Ends the wait.
    pub command: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verification {
    None,
    WaitingForHealth,
    Running,
    Verified,
    Failed,
}

/// Whether a piece of Freight can be promoted to the Stage.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Availability {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub alias: String,
    pub available: bool,
    /// The Stage runs it now.
    pub current: bool,
    pub reason: String,
    /// When its soak ends, if it stays where it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub available_from: Option<Timestamp>,
    #[serde(flatten)]
    pub artifacts: Arc<Artifacts>,
    /// Its origin has produced none since.
    #[serde(skip)]
    pub is_newest: bool,
    /// It is current, next or newest, or the Stage waits for it.
    #[serde(skip)]
    pub is_notable: bool,
}
