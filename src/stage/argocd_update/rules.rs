//! What one Application means for a Stage. The first rule that matches decides.

use jiff::{SignedDuration, Timestamp};

use super::application::Application;
use crate::object::words::count;
use crate::report::stage::{Basis, Observed, Rule};
use crate::stage::model::detail;
use crate::stage::releases::HealthTrust;

const COOLDOWN: SignedDuration = SignedDuration::from_secs(10);

/// A rule that matched, and the rest of a sentence that starts with the Application.
type Match = (Rule, String);

pub struct AppCheck<'a> {
    pub application: &'a Application,
    pub health: &'a Observed,
    pub desired_revisions: &'a [String],
    pub trust: HealthTrust,
    pub now: Timestamp,
}

impl AppCheck<'_> {
    pub fn decide(&self) -> Match {
        let by_health = self.by_health();
        // Before 1.10, Kargo looks at revisions only under a Healthy Application.
        let reads_revisions = self.trust == HealthTrust::Reconciled || by_health.0 == Rule::ApplicationHealthy;
        self.not_trusted()
            .or_else(|| self.error_condition())
            .or_else(|| self.revision_fault().filter(|_| reads_revisions))
            .unwrap_or(by_health)
    }

    /// The end of a cooldown that is still running.
    pub fn trusted_from(&self) -> Option<Timestamp> {
        let succeeded = self.application.status.operation_state.as_ref()?.phase == "Succeeded";
        let end = self.application.finished_at()?.checked_add(COOLDOWN).ok()?;
        (self.trust == HealthTrust::Cooldown && succeeded && self.now < end).then_some(end)
    }

    /// Argo CD assesses health in a loop of its own, so just after an operation the health may predate it.
    fn not_trusted(&self) -> Option<Match> {
        let cause = match self.trust {
            HealthTrust::Cooldown => self.in_cooldown()?,
            HealthTrust::Reconciled => self.not_reconciled()?,
        };
        let reopened = "; auto-sync is on, and each sync that it starts opens this window again";
        let reopened = if self.application.has_auto_sync() { reopened } else { "" };
        Some((Rule::HealthNotTrusted, format!("has a health that is not trusted {cause}{reopened}")))
    }

    fn in_cooldown(&self) -> Option<String> {
        let operation = self.application.status.operation_state.as_ref()?;
        if operation.phase != "Succeeded" {
            let (phase, cause) = (&operation.phase, detail(&operation.message));
            return Some(format!("until 10 s after an operation succeeds: the last has the phase {phase:?}{cause}"));
        }
        let (end, finished) = (self.trusted_from()?, self.application.finished_at()?);
        Some(format!("until {end}, 10 s after its last operation finished at {finished}"))
    }

    fn not_reconciled(&self) -> Option<String> {
        let finished = self.application.finished_at()?;
        let reconciled = match self.application.status.reconciled_at {
            Some(reconciled) if reconciled >= finished => return None,
            Some(reconciled) => reconciled.to_string(),
            None => "absent".to_owned(),
        };
        Some(format!(
            "until Argo CD reconciles it: its last operation finished at {finished}, and reconciledAt is {reconciled}"
        ))
    }

    fn error_condition(&self) -> Option<Match> {
        let errors: Vec<_> = (self.application.status.conditions.iter())
            .filter(|condition| matches!(condition.kind.as_str(), "ComparisonError" | "InvalidSpecError"))
            .map(|condition| format!("{}{}", condition.kind, detail(&condition.message)))
            .collect();
        (!errors.is_empty()).then(|| (Rule::ErrorCondition, format!("has the condition {}", errors.join("; "))))
    }

    fn wants_revision(&self) -> bool {
        self.desired_revisions.iter().any(|revision| !revision.is_empty())
    }

    fn revision_fault(&self) -> Option<Match> {
        if !self.wants_revision() {
            return None;
        }
        self.sync_unfinished().or_else(|| self.source_count()).or_else(|| self.wrong_revision())
    }

    fn sync_unfinished(&self) -> Option<Match> {
        let state = match self.application.finished_at() {
            _ if self.application.is_sync_requested() => "is being synced",
            None => "has no finished sync",
            Some(_) => return None,
        };
        Some((Rule::SyncUnfinished, format!("{state}, so its revision is not known yet")))
    }

    fn source_count(&self) -> Option<Match> {
        let (sources, observed) = (self.application.sources().len(), self.application.revisions().len());
        let desired = self.desired_revisions.len();
        (sources != desired || observed != desired).then(|| {
            let (sources, observed) = (count(sources, "source"), count(observed, "observed revision"));
            (Rule::SourceCount, format!("has {sources} and {observed}, for {}", count(desired, "desired revision")))
        })
    }

    fn wrong_revision(&self) -> Option<Match> {
        let (sources, observed) = (self.application.sources(), self.application.revisions());
        let wrong: Vec<_> = (self.desired_revisions.iter().zip(observed).zip(sources).enumerate())
            .filter(|(_, ((desired, observed), _))| !desired.is_empty() && desired != observed)
            .map(|(index, ((desired, observed), source))| {
                let observed = if observed.is_empty() { "no revision" } else { observed };
                format!("source {index} ({}) is at {observed}, and the Stage promoted {desired}", source.repo_url)
            })
            .collect();
        (!wrong.is_empty()).then(|| (Rule::WrongRevision, format!("is at the wrong revision: {}", wrong.join("; "))))
    }

    fn by_health(&self) -> Match {
        let basis = if self.health.source == Basis::Computed { " by its resources" } else { "" };
        match self.health.status.as_str() {
            "" => (Rule::ApplicationProgressing, "has no health yet".to_owned()),
            status @ ("Progressing" | "Suspended") => (Rule::ApplicationProgressing, format!("is {status}{basis}")),
            "Healthy" if self.wants_revision() => {
                (Rule::ApplicationHealthy, format!("is Healthy{basis}, at the promoted revision"))
            }
            "Healthy" => (Rule::ApplicationHealthy, format!("is Healthy{basis}, and the check names no revision")),
            status => (Rule::ApplicationUnhealthy, format!("is {status}{basis}")),
        }
    }
}
