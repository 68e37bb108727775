//! What a report says about an Application as a whole.

use serde::Serialize;

use crate::health::Status;
use crate::object::{Origin, SyncStatus};

#[derive(Debug, Default, Serialize)]
pub struct ApplicationReport {
    pub namespace: String,
    pub name: String,
    pub cluster: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Origin>,
    /// The name of the Application that renders this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// Its parent's place in [`Report::applications`].
    #[serde(skip)]
    pub parent_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sync: Option<SyncStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Status>,
    /// Why it is Unknown, or OutOfSync for a reason that is not among its resources.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reported: Option<Reported>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<AppCondition>,
    /// With `--base`: whether the change under review bears on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touched: Option<bool>,
}

/// What Argo CD would list in the Application's `status.conditions`.
#[derive(Debug, Serialize)]
pub struct AppCondition {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub message: String,
}

/// What Argo CD itself last wrote in the Application's status.
#[derive(Debug, Serialize)]
pub struct Reported {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sync: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<String>,
}
