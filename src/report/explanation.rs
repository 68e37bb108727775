//! Why a resource is OutOfSync, and what would fix it.

use serde::Serialize;
use serde_json::Value;

use crate::object::FieldPath;

#[derive(Debug, Default, Serialize)]
pub struct Explanation {
    pub fields: Vec<FieldExplanation>,
    /// Each was tried, and gave Synced.
    #[serde(rename = "mends")]
    pub fixes: Vec<Fix>,
}

/// One field that differs. A value that is `None` is absent there.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldExplanation {
    #[serde(flatten)]
    pub path: FieldPath,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_applied: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<Value>,
    /// Its managers in live.
    pub owners: Vec<String>,
    pub likely_cause: LikelyCause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LikelyCause {
    Git,
    Tracking,
    Autoscaler,
    CaBundle,
    Admission,
    HandEdit,
    Controller,
    Unknown,
}

impl LikelyCause {
    /// Whether something writes the field again after every sync.
    pub fn recurs(self) -> bool {
        matches!(self, Self::Autoscaler | Self::CaBundle | Self::Admission | Self::Controller)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixKind {
    Edit,
    IgnoreRule,
}

#[derive(Debug, Serialize)]
pub struct Fix {
    pub kind: FixKind,
    /// Where it goes.
    pub message: String,
    pub text: String,
}
