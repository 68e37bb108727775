//! `resource.compareoptions`: whether `status` and aggregated rules are compared.

use serde::Deserialize;
use serde_json::Value;

use super::Settings;
use crate::object::{ResourceId, Result};

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CompareOptions {
    pub ignore_aggregated_roles: bool,
    /// A word, or `false` where YAML read `off` as a boolean.
    ignore_resource_status_field: Value,
}

impl CompareOptions {
    pub fn new(settings: &Settings) -> Result<Self> {
        settings.decode("resource.compareoptions")
    }

    pub fn compares_status(&self, id: &ResourceId) -> bool {
        match &self.ignore_resource_status_field {
            Value::String(word) if word == "crd" => !id.is_crd(),
            Value::String(word) => matches!(word.as_str(), "none" | "off" | "false"),
            other => *other == false,
        }
    }
}
