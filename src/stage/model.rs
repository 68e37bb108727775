//! The parts of a Stage that Kargo's rules read.

use std::collections::BTreeMap;
use std::fmt;

use jiff::SignedDuration;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::freight_index::duration;
use crate::lang::Parts;
use crate::object::{Result, drop_nulls, typed};

/// `status.health.output` holds a copy of each Application's whole status.
pub const PARTS: Parts = Parts::Only(&[
    ("spec", Parts::All),
    ("status", Parts::AllBut(&[("health", Parts::AllBut(&[("output", Parts::Nothing)]))])),
]);

/// Reads a typed view in which, as in Go, a null is the same as an absent field.
pub fn view<T: DeserializeOwned>(mut object: Value) -> Result<T> {
    drop_nulls(&mut object);
    typed(&object)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Stage {
    #[serde(skip)]
    pub name: String,
    pub spec: Spec,
    pub status: Status,
}

impl Stage {
    /// A Stage with no steps only passes Freight on.
    pub fn is_control_flow(&self) -> bool {
        self.steps().is_empty()
    }

    pub fn steps(&self) -> &[Step] {
        &self.spec.promotion_template.spec.steps
    }

    pub fn runs(&self, freight: &str) -> bool {
        self.current_freight().is_some_and(|current| current.has(freight))
    }

    /// The Freight that the Stage runs now, and how its verification went.
    pub fn current_freight(&self) -> Option<&FreightCollection> {
        self.status.freight_history.first()
    }

    pub fn reported_health(&self) -> Option<&str> {
        self.status.health.status.as_deref().filter(|status| !status.is_empty())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    promotion_template: PromotionTemplate,
    pub requested_freight: Vec<FreightRequest>,
    pub verification: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PromotionTemplate {
    spec: PromotionTemplateSpec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PromotionTemplateSpec {
    steps: Vec<Step>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Step {
    /// Empty for a step that refers to a task.
    pub uses: String,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
pub struct FreightRequest {
    pub origin: FreightOrigin,
    pub sources: FreightSources,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(default)]
pub struct FreightOrigin {
    pub kind: String,
    pub name: String,
}

impl FreightOrigin {
    /// `Warehouse/main`, as Kargo writes it in keys and annotations.
    pub fn key(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }
}

impl fmt::Display for FreightOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FreightSources {
    pub direct: bool,
    pub stages: Vec<String>,
    /// Read when it is used, so that a Stage with a bad one keeps its place in the graph.
    required_soak_time: Option<Value>,
    pub availability_strategy: Strategy,
    auto_promotion_options: AutoPromotionOptions,
}

impl FreightSources {
    pub fn required_soak(&self) -> Result<Option<SignedDuration>> {
        self.required_soak_time.as_ref().map(duration).transpose()
    }

    pub fn matches_upstream(&self) -> bool {
        self.auto_promotion_options.selection_policy == "MatchUpstream"
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AutoPromotionOptions {
    selection_policy: String,
}

/// In how many of the upstream Stages Freight must be verified.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Strategy {
    #[default]
    #[serde(alias = "")]
    OneOf,
    All,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub current_promotion: Option<Promotion>,
    pub last_promotion: Option<Promotion>,
    /// The Promotion that waits for a verification to end.
    #[serde(skip)]
    pub queued_promotion: Option<Promotion>,
    pub freight_history: Vec<FreightCollection>,
    pub health: RecordedHealth,
    pub auto_promotion_enabled: bool,
    /// By origin.
    pub auto_promotion_holds: BTreeMap<String, Hold>,
    /// With those of the Promotions that had not finished at Kargo's last check.
    pub effective_auto_promotion_holds: BTreeMap<String, Hold>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RecordedHealth {
    pub status: Option<String>,
}

/// Promoting other Freight than the newest pauses auto-promotion for its origin.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Hold {
    pub freight_name: String,
    pub promotion_name: String,
}

/// As a Stage's status records it. The fields that are skipped come only from the Promotion itself.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Promotion {
    pub name: String,
    pub freight: FreightReference,
    pub status: PromotionStatus,
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// The origin whose auto-promotion it puts on hold.
    #[serde(skip)]
    pub holds: Option<String>,
    #[serde(skip)]
    pub resumes: Option<String>,
}

impl Promotion {
    pub fn has_succeeded(&self) -> bool {
        self.status.phase == "Succeeded"
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase.as_str(), "Succeeded" | "Failed" | "Errored" | "Aborted")
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PromotionStatus {
    pub phase: String,
    pub message: String,
    pub health_checks: Vec<RecordedCheck>,
    pub freight_collection: Option<FreightCollection>,
    pub current_step: usize,
    pub step_execution_metadata: Vec<StepRun>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StepRun {
    pub alias: String,
    pub status: String,
    pub message: String,
    pub continue_on_error: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct RecordedCheck {
    pub uses: String,
    pub config: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FreightCollection {
    pub items: BTreeMap<String, FreightReference>,
    /// Newest first.
    pub verification_history: Vec<VerificationRecord>,
}

impl FreightCollection {
    pub fn has(&self, freight: &str) -> bool {
        self.items.values().any(|item| item.name == freight)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct FreightReference {
    pub name: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct VerificationRecord {
    pub id: String,
    pub phase: String,
    pub message: String,
    pub analysis_run: AnalysisRunReference,
    /// A `reverify` request names it.
    #[serde(skip)]
    pub is_to_be_repeated: bool,
}

impl VerificationRecord {
    pub fn is_finished(&self) -> bool {
        matches!(self.phase.as_str(), "Successful" | "Failed" | "Error" | "Aborted" | "Inconclusive")
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct AnalysisRunReference {
    pub namespace: String,
    pub name: String,
}

/// `: detail`, or nothing where Kargo or Argo CD recorded none.
pub fn detail(message: &str) -> String {
    if message.is_empty() { String::new() } else { format!(": {message}") }
}
