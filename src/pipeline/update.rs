//! The verdict on a resource that is both in Git and live.

use serde_json::Value;

use super::case::Case;
use super::judge::Verdict;
use super::sifting::{Sieve, Sifted};
use super::{Action, Change, Comparison, Ignored, Objects, SyncStatus};
use crate::argocd::ignore::{Fields, Rule};
use crate::diff;
use crate::kube::apply::{Blame, Cause, Prediction, Request, predict};
use crate::kube::fieldset::Ownership;
use crate::object::{Code, Lookup, Result, Warning, words};

/// The error is that of an ignore rule that hit a limit.
pub fn judge_update(case: &Case, dumped: &Value, mut prediction: Prediction) -> Result<Verdict> {
    add_status(case, dumped, &mut prediction);
    let (rules, limits) = (case.rules(), &case.run.options.limits);
    let live = prediction.live.as_ref().unwrap_or(dumped);
    let names_a_manager = rules.iter().any(|rule| matches!(rule.fields, Fields::Manager(_)));
    let ownership = names_a_manager.then(|| Ownership::of(dumped));
    let sieve = Sieve { rules: &rules, ty: case.ty(), ownership: ownership.as_ref(), limits };
    if *live == prediction.predicted && prediction.rejection.is_none() {
        // Nothing is left to hide, but Argo CD cannot compare past an expression that never ends.
        rules.iter().try_for_each(|rule| rule.evaluate(live, limits).map(drop))?;
        return conclude(case, &sieve, Comparison::new(SyncStatus::Synced, Action::None), prediction);
    }

    let request = case.request();
    let mut sifted = sieve.sift(live, &prediction.predicted)?;
    let excused = predict_excused(case, &sieve, &mut sifted, &prediction)?;
    let is_refused = excused.as_ref().unwrap_or(&prediction).rejection.is_some();
    let mut comparison = if sifted.visible.is_empty() && !is_refused {
        Comparison::new(SyncStatus::Synced, Action::None)
    } else {
        Comparison::new(SyncStatus::OutOfSync, Action::Update)
    };

    let blame = Blame::new(&request, &prediction);
    let blamed = |change: diff::Change| {
        let (cause, manager) = blame.of(&change.path.keyed_part());
        Change::new(change, cause, manager)
    };
    comparison.changes = sifted.visible.into_iter().map(blamed).collect();
    let hidden: Vec<_> = sifted.hidden.into_iter().map(|(change, rule)| (blamed(change), rule)).collect();
    let mut warnings: Vec<_> = side_effects(case, &hidden).into_iter().collect();
    if ownership.as_ref().is_some_and(Ownership::is_empty) {
        warnings
            .push(Code::NoManagedFields.warn("managedFieldsManagers needs a dump taken with --show-managed-fields"));
    }
    comparison.ignored = hidden.into_iter().map(|(change, rule)| Ignored { change, rule: rule.to_string() }).collect();
    comparison.compared = Some(Objects { live: Some(sifted.old), predicted: Some(sifted.new) });
    drop(blame);

    let applied = excused.filter(|_| case.sync_options.respect_ignore_differences).unwrap_or(prediction);
    let mut verdict = conclude(case, &sieve, comparison, applied)?;
    verdict.warnings.extend(warnings);
    Ok(verdict)
}

/// Predicts again with live's values in the ignored fields, as `RespectIgnoreDifferences` would apply them.
///
/// That also hides what only follows from an ignored field, as `clusterIPs` does from `clusterIP`.
fn predict_excused<'a>(
    case: &Case,
    sieve: &Sieve<'a>,
    sifted: &mut Sifted<'a>,
    first: &Prediction,
) -> Result<Option<Prediction>> {
    let matters =
        case.sync_options.respect_ignore_differences || !sifted.visible.is_empty() || first.rejection.is_some();
    if !matters || sieve.rules.is_empty() {
        return Ok(None);
    }
    let (Some((manifest, rule)), Some(dumped)) = (sifted.excuse(&case.manifest, sieve.limits)?, &case.live) else {
        return Ok(None);
    };
    let mut second = predict(&Request { git: &manifest, ..case.request() });
    add_status(case, dumped, &mut second);
    // A refusal that only the excused manifest has says nothing about Git's, unless that is the one that is sent.
    if second.rejection.is_some() && first.rejection.is_none() && !case.sync_options.respect_ignore_differences {
        return Ok(None);
    }
    if second.rejection.is_none() {
        let remaining = sieve.sift(second.live.as_ref().unwrap_or(dumped), &second.predicted)?.visible;
        // Where the second prediction differs in ways of its own, it does not show that the rules cover all.
        if remaining.is_empty() || sifted.shares_a_change_with(&remaining) {
            sifted.hide_all_but(&remaining, rule);
        }
    }
    Ok(Some(second))
}

/// Where argocd-cm has `status` compared, Git's is laid over live's.
fn add_status(case: &Case, dumped: &Value, prediction: &mut Prediction) {
    if case.run.policy.compare.compares_status(&case.pair.id)
        && let (Some(wanted), Some(live)) = (case.manifest.at(&["status"]), &mut prediction.live)
    {
        live["status"] = dumped.at(&["status"]).cloned().unwrap_or_else(|| Value::Object(Default::default()));
        prediction.predicted["status"] = live["status"].clone();
        json_patch::merge(&mut prediction.predicted["status"], wanted);
    }
}

/// What a sync does to the differences that rules hide.
fn side_effects(case: &Case, hidden: &[(Change, &Rule)]) -> Option<Warning> {
    let respects = case.sync_options.respect_ignore_differences;
    let affected =
        hidden.iter().filter(|(change, rule)| rule.excuses_fields() && (!respects || change.cause == Cause::Git));
    let fields: Vec<_> = affected.map(|(change, _)| change.path.to_string()).collect();
    let fields = Some(words::some_of(&fields)).filter(|listed| !listed.is_empty())?;
    Some(if respects {
        Code::IgnoredChangeNotApplied
            .warn(format!("RespectIgnoreDifferences=true keeps Git's change to {fields} from being applied"))
    } else {
        Code::IgnoredFieldOverwritten.warn(format!(
            "a sync still overwrites the ignored {fields}; \
             to keep live's value, leave the field out of Git or add the sync option RespectIgnoreDifferences=true"
        ))
    })
}

fn conclude(case: &Case, sieve: &Sieve, comparison: Comparison, prediction: Prediction) -> Result<Verdict> {
    let Prediction { live, predicted, rejection, mut unmanaged, mut ineffective, warnings } = prediction;
    // Both come from merging, and a replace does not merge.
    if case.sync_options.replace {
        unmanaged.clear();
        ineffective.clear();
    }
    live.iter().try_for_each(|live| sieve.sift_hand_edits(live, &mut unmanaged))?;
    let objects = Some(Objects { live, predicted: Some(predicted) });
    let comparison = Comparison { rejected: rejection, unmanaged, ineffective, objects, ..comparison };
    Ok(Verdict { comparison, warnings })
}
