//! Where the deployer's own diff says something else than what a sync would do, now or after that sync.

use std::mem;

use serde_json::Value;

use super::{Draft, Write};
use crate::deploy::{OwnDiff, Shown, Sides};
use crate::diff::ignore::IgnoreFilter;
use crate::kube::apply::{Ineffective, Mode, Reason, RejectedBy, Rejection};
use crate::kube::fieldset::Ownership;
use crate::object::{Action, Code, FieldPath, LAST_APPLIED, Lookup, SyncStatus, object_at};
use crate::report::Objects;

pub fn add_deployer_view(write: &Write, draft: &mut Draft) {
    let Some(diff) = write.unit.policy.own_diff().filter(|_| write.pair.is_managed()) else { return };
    let (is_synced, is_comparable) = (draft.verdict.sync == Some(SyncStatus::Synced), write.not_compared.is_empty());
    let is_plain = is_synced && is_routine(write, draft) && draft.differences.ignored.is_empty();
    let shown = write.live.as_ref().filter(|_| is_comparable).and_then(|live| {
        let sides = sides(write, live);
        (!is_plain || diff.may_mislead(&sides)).then(|| diff.compare(&sides))?
    });
    let looks_synced = shown.as_ref().map_or(is_synced, |shown| matches!(shown, Shown::Synced(_)));
    if looks_synced && write.policy.only_if_out_of_sync {
        return leave_unwritten(draft);
    }
    match shown {
        Some(Shown::Fails(why)) => {
            let refusal = Rejection::new(Reason::Invalid, FieldPath::default(), &format!("cannot be compared: {why}"));
            draft.verdict.reject(refusal.by(RejectedBy::Deployer));
            return show(draft, SyncStatus::Unknown, why);
        }
        Some(Shown::OutOfSync(why)) if is_synced => show(draft, SyncStatus::OutOfSync, why),
        Some(Shown::Synced(why) | Shown::Unlisted(why)) if !is_synced => {
            show(draft, SyncStatus::Synced, why.to_owned())
        }
        _ if is_synced && !may_send_more(write) => return,
        _ => {}
    }
    let lasting = (is_comparable && draft.verdict.refusal().is_none()).then(|| lasting_difference(write, diff, draft));
    let warning =
        match (lasting.flatten(), draft.verdict.deployer_sync.zip(draft.verdict.deployer_sync_reason.as_ref())) {
            (Some(why), _) => Code::OutOfSyncForGood.warn(format!("it stays OutOfSync after every sync: {why}")),
            (None, Some((status, why))) => {
                Code::DeployerDiffMisleads.warn(format!("its deployer shows it as {status}: {why}"))
            }
            (None, None) => return,
        };
    draft.warnings.push(warning);
}

/// Whether the view of a resource in sync takes more than its verdict.
pub fn needs_objects(write: &Write) -> bool {
    let misleads = |(diff, live): (&dyn OwnDiff, _)| may_send_more(write) || diff.may_mislead(&sides(write, live));
    write.unit.policy.own_diff().zip(write.live.as_ref()).is_some_and(misleads)
}

fn sides<'a>(write: &'a Write, live: &'a Value) -> Sides<'a> {
    Sides { manifest: &write.manifest, live, policy: &write.policy, limits: write.limits }
}

/// Whether the server is known to store all that Git asks for.
fn is_routine(write: &Write, draft: &Draft) -> bool {
    draft.verdict.rejected.is_none() && draft.verdict.ineffective.is_empty() && !write.policy.apply.drop_unknown_fields
}

/// Whether live's values may be sent beside Git's, and so end up in the last-applied manifest.
fn may_send_more(write: &Write) -> bool {
    write.policy.respect_ignore_differences && write.policy.rules.iter().any(|rule| rule.excuses_fields())
}

/// `live` is normalized.
fn sent_manifest(write: &Write, live: Option<&Value>) -> Option<String> {
    let Some((live, dumped)) = live.zip(write.live.as_ref()).filter(|_| may_send_more(write)) else {
        return Some(write.manifest.to_string());
    };
    let ownership = Some(&Ownership::of(dumped));
    let filter = IgnoreFilter { rules: &write.policy.rules, ty: write.ty(), ownership, limits: write.limits };
    filter.respecting(live, &write.manifest).ok().map(|sent| sent.to_string())
}

fn show(draft: &mut Draft, status: SyncStatus, why: String) {
    (draft.verdict.deployer_sync, draft.verdict.deployer_sync_reason) = (Some(status), Some(why));
}

/// With `ApplyOutOfSyncOnly=true`, what the deployer takes for Synced is not written at all.
fn leave_unwritten(draft: &mut Draft) {
    let (verdict, differences) = (&mut draft.verdict, &mut draft.differences);
    let message =
        "is not applied: the deployer's own diff misses it, and ApplyOutOfSyncOnly=true then skips the object";
    let unapplied = mem::take(&mut differences.changes).into_iter();
    verdict.ineffective.extend(unapplied.map(|change| Ineffective { path: change.path, message: message.to_owned() }));
    verdict.rejected.take_if(|rejection| !rejection.is_early);
    (verdict.sync, verdict.action) = (Some(SyncStatus::Synced), Action::None);
    (verdict.recreate, verdict.changes_spec) = (false, false);
    if let Some(Objects { live: Some(live), predicted }) = &mut differences.objects {
        *predicted = Some(live.clone());
    }
    draft.warnings.retain(|warning| warning.code != Code::IgnoredFieldOverwritten);
}

/// Why the deployer would still find a difference in the object that the sync stores.
fn lasting_difference(write: &Write, diff: &dyn OwnDiff, draft: &Draft) -> Option<String> {
    let Objects { live, predicted } = draft.differences.objects.as_ref()?;
    let predicted = predicted.as_ref()?;
    if let Some(why) = diff.undone_later(&sides(write, predicted)) {
        return Some(why.to_owned());
    }
    if is_routine(write, draft) && !may_send_more(write) && !diff.may_mislead(&sides(write, predicted)) {
        return None;
    }
    let (mut stored, policy) = (predicted.clone(), &write.policy);
    if policy.apply.mode == Mode::Client && !policy.replace {
        let annotations = object_at(&mut stored, &["metadata", "annotations"])?;
        annotations.insert(LAST_APPLIED.to_owned(), sent_manifest(write, live.as_ref())?.into());
    }
    // Only then do other managers keep the fields in which they differ from Git.
    if let Some(managers) = write.live.as_ref().and_then(|live| live.at(&["metadata", "managedFields"]))
        && policy.respect_ignore_differences
    {
        object_at(&mut stored, &["metadata"])?.insert("managedFields".to_owned(), managers.clone());
    }
    match diff.compare(&sides(write, &stored))? {
        Shown::OutOfSync(why) => Some(why),
        Shown::Synced(_) | Shown::Unlisted(_) | Shown::Fails(_) => None,
    }
}
