//! How a deployer treats one resource, as plain data.

use std::sync::Arc;

use super::Wording;
use crate::diff::ignore::Rule;
use crate::health::Kstatus;
use crate::kube::apply::{ApplyOptions, Rejection};
use crate::report::{Hook, Prune};

#[derive(Clone, Default)]
pub struct WritePolicy {
    pub treatment: Treatment,
    pub wave: i64,
    /// Within its wave it is ordered by name, whatever its kind.
    pub is_ordered_by_name: bool,
    pub apply: ApplyOptions,
    /// The manifest takes the place of the live object, and is not merged with it.
    pub replace: bool,
    /// The object is deleted and created again: always with `replace`, and otherwise if its update is refused.
    pub force: bool,
    /// An immutable field that the deployer changes by quietly making the object anew.
    pub recreated_for: Option<&'static str>,
    /// A hook whose last run is deleted first. Any other is written over that run.
    pub is_deleted_first: bool,
    /// The server is not asked to refuse an unknown field, so it drops one where it can.
    pub sends_unknown_fields: bool,
    /// Why the write fails, whatever the manifest holds.
    pub refusal: Option<Box<Rejection>>,
    /// The deployer may not touch its kind, and gives it no status.
    pub is_forbidden: bool,
    pub on_conflict: OnConflict,
    /// It is not written at all while it is in sync.
    pub only_if_out_of_sync: bool,
    pub missing_crd: MissingCrd,
    /// What happens to it if Git no longer has it.
    pub prune: Prune,
    /// If it is pruned, then after all waves.
    pub prune_last: bool,
    /// If it is pruned, then after the writes of its wave.
    pub prune_after_writes: bool,
    /// The sync waits for its health, even in the last wave.
    pub is_awaited: bool,
    /// Why the files cannot tell what a sync does to it.
    pub unknown: Option<&'static str>,
    /// Says so where the deployer does not correct drift by itself.
    pub drift_stays: Option<&'static str>,
    /// Its health is judged by this, and not by Argo CD's checks.
    pub kstatus: Option<Kstatus>,
    /// In the order in which they act.
    pub rules: Vec<Arc<Rule>>,
    /// The fields that the rules ignore are sent with live's values.
    pub respect_ignore_differences: bool,
    /// A `status` in Git is compared too.
    pub compares_status: bool,
    pub health: HealthRole,
    /// There is no Git: the manifest is what the live object records of its last deployment.
    pub is_recorded: bool,
    pub wording: &'static Wording,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Treatment {
    /// It is kept as Git has it.
    #[default]
    Managed,
    Hook(Hook),
    /// It is never applied, nor pruned.
    Skipped,
}

/// What comes of a server-side apply that would change a field which another manager owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum OnConflict {
    /// Predict the apply as if it forced, and say that it must
    Warn,
    /// The apply does not force, so it is rejected
    Reject,
    /// The apply has --force-conflicts
    #[default]
    Force,
}

/// What comes of a manifest whose kind the cluster does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingCrd {
    #[default]
    Rejected,
    /// It is rejected, and nothing else is applied either. That is worth a warning where the dump cannot tell.
    FailsSync,
    /// The deployer counts on the CRD to be there in time.
    Tolerated,
}

/// What a resource's health means to its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HealthRole {
    #[default]
    Counted,
    /// It defines another unit, whose Missing or Unknown does not spread.
    ChildUnit,
    /// It has a health, which does not count.
    Ignored,
    /// It has no health at all.
    Exempt,
}
