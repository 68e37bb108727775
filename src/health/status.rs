//! The six health statuses, and a verdict with its reason.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::Cause;
use crate::object::words;

/// Ordered from best to worst, so the worst of several is their `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub enum Status {
    Healthy,
    Suspended,
    Progressing,
    Missing,
    Degraded,
    Unknown,
}

impl Status {
    pub const ALL: [Self; 6] =
        [Self::Healthy, Self::Suspended, Self::Progressing, Self::Missing, Self::Degraded, Self::Unknown];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Healthy => "Healthy",
            Self::Suspended => "Suspended",
            Self::Progressing => "Progressing",
            Self::Missing => "Missing",
            Self::Degraded => "Degraded",
            Self::Unknown => "Unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Status {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|status| status.as_str() == text).ok_or_else(|| {
            format!("{text:?} is not a health status{}", words::did_you_mean(text, Self::ALL.map(Self::as_str)))
        })
    }
}

/// What gave a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckSource {
    /// One of Argo CD's own rules, those for missing and deleted objects included.
    BuiltIn,
    /// A script that ships with driftcheck.
    Bundled,
    ArgocdCm,
    HealthDir,
    /// `--script`
    Script,
    /// `--assume-ready-condition`
    ReadyCondition,
    /// Flux's rules: kstatus, or a Kustomization's `healthCheckExprs`.
    Kstatus,
}

/// The health of one resource.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Health {
    pub status: Status,
    pub message: String,
    pub source: CheckSource,
    /// The check itself failed, which Argo CD reports as a ComparisonError. The status is then Unknown.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub failed: bool,
    /// It has no say in its Application's health: it opts out, or is that Application itself.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
    /// What the dump shows to be wrong below an unhealthy workload.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
}

impl Health {
    pub fn new(status: Status, message: impl Into<String>, source: CheckSource) -> Self {
        Self { status, message: message.into(), source, failed: false, ignored: false, causes: Vec::new() }
    }

    /// The status that it adds to the health of the whole.
    pub fn counted(&self) -> Option<Status> {
        (!self.ignored).then_some(self.status)
    }

    /// The verdict on an object whose check could not finish.
    pub fn failure(message: impl Into<String>, source: CheckSource) -> Self {
        Self { failed: true, ..Self::new(Status::Unknown, message, source) }
    }

    /// The verdict on a resource that is in Git and not in the cluster, whatever its kind.
    pub fn missing() -> Self {
        Self::new(Status::Missing, "", CheckSource::BuiltIn)
    }
}
