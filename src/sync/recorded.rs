//! The verdict on a live object against its own record of what was deployed, where there is no Git.

use serde_json::Value;

use super::predict_write::{PredictedWrite, WriteMethod};
use super::update::judge_update;
use super::{Draft, Write};
use crate::diff;
use crate::diff::ignore::{IgnoreFilter, Removal};
use crate::kube::apply::{Cause, HandEdits, Prediction, Record, Unmanaged, hand_edits, wrong_type};
use crate::kube::fieldset::Ownership;
use crate::kube::normalize::stored_form;
use crate::object::{Action, Code, Lookup, Result, SyncStatus};
use crate::report::{Basis, Change, Differences, Ignored, Objects, Verdict};

pub fn judge_recorded(write: &Write, live: &Value, record: &Record) -> Draft {
    let is_concealed = write.pair.document().is_concealed();
    let judged = match record {
        Record::LastApplied if write.is_unchanged => Ok(conclude(Draft::in_sync(), Basis::LastApplied)),
        // What a damaged dump lacks would pass for a webhook's doing.
        _ if !is_concealed && let Some(fault) = wrong_type(live) => {
            Ok(Draft::unknown(format!("the dump is damaged: {}", fault.message)))
        }
        Record::LastApplied => against_manifest(write, live).map(|draft| conclude(draft, Basis::LastApplied)),
        Record::FieldsOf(manager) => {
            against_owners(write, live, manager).map(|draft| conclude(draft, Basis::ManagedFields))
        }
        Record::None => {
            let verdict = Verdict { checked_against: Some(Basis::Nothing), ..Verdict::default() };
            Ok(Draft::new(verdict, Differences::default()))
        }
    };
    judged.unwrap_or_else(|error| Draft::unknown(error.to_string()))
}

fn conclude(draft: Draft, basis: Basis) -> Draft {
    let verdict = match draft.differences.changes.is_empty() {
        true => Verdict::new(SyncStatus::Synced, Action::None),
        false => Verdict::new(SyncStatus::OutOfSync, Action::Update),
    };
    Draft {
        verdict: Verdict { checked_against: Some(basis), not_compared: draft.verdict.not_compared, ..verdict },
        ..draft
    }
}

/// What applying the last manifest again would change is drift. Nobody is about to apply it, so refusals are no news.
fn against_manifest(write: &Write, live: &Value) -> Result<Draft> {
    let prediction = Prediction { rejection: None, ..write.cluster().predict(&write.request()) };
    let mut draft =
        judge_update(write, live, PredictedWrite { prediction, way: WriteMethod::Merged, is_refused: false })?;
    let Differences { changes, ignored, .. } = &mut draft.differences;
    if !changes.is_empty() || !ignored.is_empty() {
        let ownership = Ownership::of(live);
        changes.retain(|change| !was_stored_so(change, live, &ownership));
        ignored.retain(|ignored| !was_stored_so(&ignored.change, live, &ownership));
        changes.iter_mut().for_each(|change| change.cause = Cause::Drift);
    }
    let has_changes = !changes.is_empty();
    draft.warnings.retain(|warning| warning.code == Code::NoCrd && has_changes);
    Ok(draft.noting(write.not_compared.clone()))
}

/// Whether the apply itself stored another value than it sent, because of a webhook or a default that is not known.
fn was_stored_so(change: &Change, live: &Value, ownership: &Ownership) -> bool {
    let is_unedited = live.at(&["metadata", "generation"]).is_some_and(|generation| generation == 1);
    let is_still_owned = || change.from.is_some() && !ownership.owners(&change.path.keyed_part()).is_empty();
    change.manager.is_none()
        && ((is_unedited && change.path.starts_with(&["spec"])) || (!change.reordered && is_still_owned()))
}

fn against_owners(write: &Write, live: &Value, deployer: &str) -> Result<Draft> {
    let stored = stored_form(live.clone(), &write.cluster().registry);
    let HandEdits { mut added, mut overwritten } = hand_edits(&write.request(), &stored, deployer);
    let (ownership, mut ignored) = (Ownership::of(live), Vec::new());
    for rule in write.policy.rules.chunks(1) {
        let filter = IgnoreFilter { rules: rule, ty: write.ty(), ownership: Some(&ownership), limits: write.limits };
        filter.filter_hand_edits(&stored, &mut added)?;
        let hidden = filter.filter_hand_edits(&stored, &mut overwritten)?;
        ignored.extend(hidden.into_iter().map(|edit| Ignored { change: lost(edit), rule: rule[0].to_string() }));
    }
    let paths: Vec<_> = overwritten.iter().map(|edit| edit.path.clone()).collect();
    let compared = paths.first().map(|_| {
        let mut without = stored.clone();
        Removal::take_all(&mut without, &paths);
        Objects { live: Some(stored.clone()), predicted: Some(without) }
    });
    let changes = overwritten.into_iter().map(lost).collect();
    let differences =
        Differences { changes, ignored, unmanaged: added, compared, ..Differences::of_objects(Some(stored), None) };
    Ok(Draft::new(Verdict::default(), differences))
}

fn lost(Unmanaged { path, value, manager, time }: Unmanaged) -> Change {
    let change = diff::Change { path, from: Some(value), to: None, reordered: false };
    Change { time, lost: true, ..Change::new(change, Cause::Drift, manager) }
}
