//! The parts of a Stage that Kargo's rules read.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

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
    pub spec: Spec,
    pub status: Status,
}

impl Stage {
    /// A Stage with no steps only passes Freight on.
    pub fn is_control_flow(&self) -> bool {
        self.spec.promotion_template.spec.steps.is_empty()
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
    steps: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FreightRequest {
    pub origin: FreightOrigin,
    pub sources: FreightSources,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
pub struct FreightOrigin {
    pub kind: String,
    pub name: String,
}

impl fmt::Display for FreightOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FreightSources {
    pub direct: bool,
    pub stages: Vec<String>,
    /// Read when it is used, so that a Stage with a bad one keeps its place in the graph.
    pub required_soak_time: Option<Value>,
    pub availability_strategy: Strategy,
}

/// In how many of the upstream Stages Freight must be verified.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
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
    freight_history: Vec<FreightCollection>,
    health: RecordedHealth,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RecordedHealth {
    status: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Promotion {
    pub name: String,
    pub status: PromotionStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PromotionStatus {
    pub phase: String,
    pub message: String,
    pub health_checks: Vec<RecordedCheck>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RecordedCheck {
    pub uses: String,
    pub config: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FreightCollection {
    pub items: BTreeMap<String, FreightReference>,
    /// Newest first.
    pub verification_history: Vec<VerificationRecord>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FreightReference {
    pub name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct VerificationRecord {
    pub phase: String,
    pub message: String,
}

/// `: detail`, or nothing where Kargo or Argo CD recorded none.
pub fn detail(message: &str) -> String {
    if message.is_empty() { String::new() } else { format!(": {message}") }
}
