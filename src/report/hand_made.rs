//! A live object that no deployer, controller or manifest accounts for.

use serde::Serialize;

use super::{Condition, Finding, Severity, Subject};
use crate::health::Health;
use crate::object::{Code, Origin, ResourceId};

#[derive(Debug, Serialize)]
pub struct HandMade {
    #[serde(flatten)]
    pub id: ResourceId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    pub source: Origin,
    /// The field manager that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manager: Option<String>,
    /// When it was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// Only from a dump alone, where it counts toward the health of the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Health>,
    /// Argo CD has a health check for it, and there is none here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub health_unchecked: bool,
}

impl HandMade {
    /// `kubectl-create, 2026-03-01T09:30:00Z`, or as much of that as is known.
    pub fn author(&self) -> String {
        self.manager.iter().chain(&self.time).map(String::as_str).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn finding(&self, index: usize) -> Finding {
        let author = Some(self.author()).filter(|author| !author.is_empty());
        let message =
            format!("{} was made by hand{}", self.id, author.map(|by| format!(" ({by})")).unwrap_or_default());
        Finding::new(Code::HandMade, Severity::Notice, Subject::HandMade(index))
            .saying(message)
            .meeting([Condition::HandMade])
            .meeting(self.health_unchecked.then_some(Condition::Unknown))
    }
}
