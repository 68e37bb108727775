//! What a run is asked: its inputs, the user's choices, and the steps to take.

use super::{Clock, Scope, Selection};
use crate::deploy::{Base, DesiredRequest};
use crate::object::Release;
use crate::report::{Condition, Contents, Detail, Report};
use crate::source::Source;
use crate::{cluster, deploy, health};

#[derive(Clone, Default)]
pub struct Request {
    pub desired: DesiredRequest,
    /// The state before the change under review.
    pub base: Option<Base>,
    pub live: LiveRequest,
    /// More CRDs than the other inputs hold.
    pub crds: Vec<Source>,
    pub argocd_cm: Vec<Source>,
    pub argocd_namespace: Option<String>,
    pub options: deploy::Options,
    pub selection: cluster::Selection,
    pub clock: Clock,
    pub steps: Steps,
    pub reporting: Reporting,
}

impl Request {
    /// With no desired state, each live object is held against its own record of what was deployed.
    pub fn is_dump_alone(&self) -> bool {
        self.desired.git.is_empty() && self.desired.apps.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub struct LiveRequest {
    pub live: Vec<Source>,
    /// Each with the name or the server URL of its cluster.
    pub clusters: Vec<(String, Source)>,
}

/// What follows the sync status. The plan, Stages and explanations build on health, and need it.
#[derive(Clone, Default)]
pub struct Steps {
    pub health: Option<health::Options>,
    pub plan: bool,
    /// Judges Kargo's Stages by the rules of this release.
    pub stages: Option<Release>,
    /// Follows what is wrong down to its causes.
    pub triage: Option<Scope>,
    pub explain: Option<Explain>,
}

#[derive(Clone)]
pub enum Explain {
    All,
    /// The report then holds these resources alone.
    Only(Selection),
}

/// What goes into the report, and what fails its gate.
#[derive(Clone, Debug, Default)]
pub struct Reporting {
    pub detail: Detail,
    pub fail_on: Vec<Condition>,
}

impl Reporting {
    pub(super) fn report(&self, contents: Contents) -> Report {
        Report::new(contents, self.detail.masking, &self.fail_on)
    }
}
