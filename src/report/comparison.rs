//! The part of a report that says what a sync would do to one resource.

use std::ops::{Deref, Not};

use serde::Serialize;

use super::{Change, Differences, Hook, Masking, Reportable};
use crate::kube::apply::{Ineffective, RejectedBy, Rejection};
use crate::object::{Action, FieldPath, ResourceId, SyncStatus};

#[derive(Debug, Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(flatten)]
    pub differences: Reportable<Differences>,
}

impl Comparison {
    /// Makes the patch, masks a Secret, and drops the objects that nobody asked for.
    pub fn new(id: &ResourceId, verdict: Verdict, mut differences: Differences, detail: Detail) -> Self {
        let differs = verdict.sync == Some(SyncStatus::OutOfSync);
        differences.compared = (detail.with_compared && differs)
            .then(|| differences.compared.take().or_else(|| differences.objects.clone()))
            .flatten();
        if differs && verdict.action == Action::Update {
            differences.patch = differences.patch_of_objects();
        }
        if !detail.with_objects && differences.patch.is_empty() {
            differences.objects = None;
        }
        let mut differences = Reportable::new(differences, id, detail.masking);
        if !detail.with_objects {
            differences.drop_objects();
        }
        Self { verdict, differences }
    }

    /// For admission, which can rule only once every resource has been compared.
    pub fn verdict_mut(&mut self) -> &mut Verdict {
        &mut self.verdict
    }

    /// Whether `part` holds a reason for it to be OutOfSync. Without `--base`, all is current.
    pub fn differs_in(&self, part: Part) -> bool {
        let is_whole = self.differences.changes.is_empty() || self.is_refused();
        self.sync == Some(SyncStatus::OutOfSync)
            && (self.changes_in(part).next().is_some() || (is_whole && part == self.part()))
    }

    /// For an object that was never deployed, and so lacks no record.
    pub fn forget_basis(&mut self) {
        self.verdict.checked_against = None;
    }

    pub fn changes_in(&self, part: Part) -> impl Iterator<Item = &Change> {
        self.differences.changes.iter().filter(move |change| change.older == (part == Part::Older))
    }
}

impl Deref for Comparison {
    type Target = Verdict;

    fn deref(&self) -> &Verdict {
        &self.verdict
    }
}

/// How much of the objects themselves goes into the report.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Every live and predicted object.
    pub with_objects: bool,
    /// The compared objects of the resources that differ.
    pub with_compared: bool,
    /// All Freight of each Stage.
    pub with_all_freight: bool,
    pub masking: Masking,
}

/// The part of a comparison that quotes no Secret's value.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// `None` for a hook, and for a manifest that is never applied.
    pub sync: Option<SyncStatus>,
    /// The status that the deployer itself would show, where that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deployer_sync: Option<SyncStatus>,
    /// Why, and what would end it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deployer_sync_reason: Option<String>,
    pub action: Action,
    /// The write changes more than metadata, whether or not a rule hides that.
    #[serde(skip)]
    pub changes_spec: bool,
    /// With `--base`: whether the change under review bears on this resource.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touched: Option<bool>,
    /// Why the status is Unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejected: Option<Rejection>,
    /// The workload is stored, but its new Pods would be refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pods_rejected: Option<Rejection>,
    /// `Force=true` deletes the object and creates it again: always with `Replace=true`, else if the update is refused.
    #[serde(skip_serializing_if = "Not::not")]
    pub recreate: bool,
    /// What its deployer calls the cause of that.
    #[serde(skip)]
    pub recreated_by: &'static str,
    pub ineffective: Vec<Ineffective>,
    /// Fields whose values are encrypted in Git or missing from a snapshot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_compared: Vec<FieldPath>,
    /// With `--base`: those of them that the change under review edits, so that a sync most likely changes them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edited_not_compared: Vec<FieldPath>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hook: Option<Hook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prune: Option<Prune>,
    /// From a dump alone: what stands in for Git.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_against: Option<Basis>,
    /// Of two dumps: the field manager that made an object which only the newer one has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made_by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    LastApplied,
    /// They show what a person set, but not what a person removed.
    ManagedFields,
    /// The object has neither, so it was not checked.
    Nothing,
}

impl Verdict {
    pub fn new(sync: SyncStatus, action: Action) -> Self {
        Self { sync: Some(sync), action, ..Self::default() }
    }

    pub fn unknown(why: impl Into<String>) -> Self {
        Self { message: Some(why.into()), ..Self::new(SyncStatus::Unknown, Action::None) }
    }

    /// The rejection, unless the write succeeds in spite of it.
    pub fn refusal(&self) -> Option<&Rejection> {
        self.rejected.as_ref().filter(|rejection| !rejection.dropped)
    }

    /// The first refusal stands.
    pub fn reject(&mut self, rejection: Rejection) {
        if self.refusal().is_none() {
            self.rejected = Some(rejection);
        }
    }

    /// Whether the cluster would refuse the object or its Pods.
    pub fn is_refused(&self) -> bool {
        self.rejected.is_some() || self.pods_rejected.is_some()
    }

    /// What it adds to the status of its Application.
    pub fn counted_status(&self) -> SyncStatus {
        // A kind that the project forbids is not compared, but it is known not to be synced.
        if self.rejected.as_ref().is_some_and(|rejection| rejection.by == RejectedBy::Project)
            && self.sync == Some(SyncStatus::Unknown)
        {
            return SyncStatus::OutOfSync;
        }
        self.sync.filter(|_| self.prune.is_none_or(|prune| !prune.ignore_extraneous)).unwrap_or(SyncStatus::Synced)
    }

    /// Where all but its changes belongs.
    pub fn part(&self) -> Part {
        if self.touched == Some(false) { Part::Older } else { Part::Current }
    }

    /// Whether a sync with pruning deletes the object.
    pub fn deletes(&self) -> bool {
        self.prune.is_some_and(|prune| prune.policy != PrunePolicy::Keep)
    }
}

/// What a sync does with a tracked object that Git no longer has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PrunePolicy {
    #[default]
    Delete,
    /// `Prune=confirm`: only after approval.
    Confirm,
    /// `Prune=false`
    Keep,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Prune {
    pub policy: PrunePolicy,
    pub ignore_extraneous: bool,
    /// Says what keeps it, where that is no sync option.
    #[serde(skip)]
    pub kept_by: Option<&'static str>,
}

/// With `--base`, what the change under review does is shown apart from what was there before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Current,
    Older,
}
