//! What a report says about one resource.

use std::fmt;

use serde::Serialize;

use super::{Comparison, Explanation, Rename, Reportable};
use crate::health::{Health, Status};
use crate::object::{Origin, ResourceId};

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    #[serde(flatten)]
    pub id: ResourceId,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub generate_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application: Option<String>,
    /// Its Application's place in [`Report::applications`], as names repeat between namespaces.
    #[serde(skip)]
    pub application_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    /// Git's manifest, or else the live object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Origin>,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    /// On the create of a renamed object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rename: Option<Reportable<Rename>>,
    /// On its prune.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_to: Option<String>,
    /// `Some(None)` for a kind that has no check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Option<Health>>,
    /// Argo CD has a health check for it, and there is none here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub health_unchecked: bool,
    /// Of two dumps: its health in the older one, where that was another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health_before: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Reportable<Explanation>>,
}

impl Resource {
    pub(super) fn mask(&mut self) {
        self.comparison.iter_mut().for_each(|comparison| comparison.differences.mask(&self.id));
        self.rename.iter_mut().for_each(|rename| rename.mask(&self.id));
    }

    /// Its health, if that was computed and it has one.
    pub fn known_health(&self) -> Option<&Health> {
        self.health.as_ref()?.as_ref()
    }

    /// The status that it adds to the health of the whole.
    pub fn counted_health(&self) -> Option<Status> {
        self.known_health()?.counted()
    }

    /// Whether `--base` shows that the change under review leaves it alone.
    pub fn is_untouched(&self) -> bool {
        self.comparison.as_ref().is_some_and(|comparison| comparison.touched == Some(false))
    }
}

/// `Deployment shop/web`, and `Job shop/migrate-*` for a name that the server completes.
impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id.title(&self.generate_name))
    }
}
