//! The verdict on a resource that is both in Git and live.

use serde_json::Value;

use super::{Draft, Write};
use crate::diff;
use crate::diff::ignore::{Fields, Filtered, IgnoreFilter, Rule};
use crate::kube::apply::{Blame, Cause, Prediction, Request};
use crate::kube::fieldset::Ownership;
use crate::object::{Action, Code, Lookup, Result, SyncStatus, Warning, words};
use crate::report::{Change, Differences, Ignored, Objects, Verdict};

/// The error is that of an ignore rule that hit a limit.
pub fn judge_update(write: &Write, dumped: &Value, mut prediction: Prediction) -> Result<Draft> {
    add_status(write, dumped, &mut prediction);
    let (rules, limits) = (&write.policy.rules, write.limits);
    let live = prediction.live.as_ref().unwrap_or(dumped);
    let names_a_manager = rules.iter().any(|rule| matches!(rule.fields, Fields::Manager(_)));
    let ownership = names_a_manager.then(|| Ownership::of(dumped));
    let filter = IgnoreFilter { rules, ty: write.ty(), ownership: ownership.as_ref(), limits };
    if *live == prediction.predicted && prediction.rejection.is_none() {
        // Nothing is left to hide, but Argo CD cannot compare past an expression that never ends.
        rules.iter().try_for_each(|rule| rule.evaluate(live, limits).map(drop))?;
        let draft = Draft::new(Verdict::new(SyncStatus::Synced, Action::None), Differences::default());
        return conclude(write, &filter, draft, prediction);
    }

    let request = write.request();
    let mut filtered = filter.run(live, &prediction.predicted)?;
    let excused = predict_excused(write, &filter, &mut filtered, &prediction)?;
    let is_refused = excused.as_ref().unwrap_or(&prediction).rejection.is_some();
    let verdict = if filtered.visible.is_empty() && !is_refused {
        Verdict::new(SyncStatus::Synced, Action::None)
    } else {
        Verdict::new(SyncStatus::OutOfSync, Action::Update)
    };

    let blame = Blame::new(&request, &prediction);
    let blamed = |change: diff::Change| {
        let (cause, author) = blame.of(&change.path.keyed_part());
        Change::new(change, cause, None).by(author)
    };
    let changes = filtered.visible.into_iter().map(blamed).collect();
    let hidden: Vec<_> = filtered.hidden.into_iter().map(|(change, rule)| (blamed(change), rule)).collect();
    let mut warnings: Vec<_> = side_effects(write, &hidden).into_iter().collect();
    if ownership.as_ref().is_some_and(Ownership::is_empty) {
        warnings
            .push(Code::NoManagedFields.warn("managedFieldsManagers needs a dump taken with --show-managed-fields"));
    }
    let ignored = hidden.into_iter().map(|(change, rule)| Ignored { change, rule: rule.to_string() }).collect();
    let compared = Some(Objects { live: Some(filtered.old), predicted: Some(filtered.new) });
    drop(blame);

    let applied = excused.filter(|_| write.policy.respect_ignore_differences).unwrap_or(prediction);
    let differences = Differences { changes, ignored, compared, ..Differences::default() };
    conclude(write, &filter, Draft { verdict, differences, warnings }, applied)
}

/// Predicts again with live's values in the ignored fields, as `RespectIgnoreDifferences` would apply them.
///
/// That also hides what only follows from an ignored field, as `clusterIPs` does from `clusterIP`.
fn predict_excused<'a>(
    write: &Write,
    filter: &IgnoreFilter<'a>,
    filtered: &mut Filtered<'a>,
    first: &Prediction,
) -> Result<Option<Prediction>> {
    let matters = write.policy.respect_ignore_differences || !filtered.visible.is_empty() || first.rejection.is_some();
    if !matters || filter.rules.is_empty() {
        return Ok(None);
    }
    let (Some((manifest, rule)), Some(dumped)) = (filtered.excuse(&write.manifest, filter.limits)?, &write.live) else {
        return Ok(None);
    };
    let mut second = write.cluster().predict(&Request { git: &manifest, ..write.request() });
    add_status(write, dumped, &mut second);
    // A refusal that only the excused manifest has says nothing about Git's, unless that is the one that is sent.
    if second.rejection.is_some() && first.rejection.is_none() && !write.policy.respect_ignore_differences {
        return Ok(None);
    }
    if second.rejection.is_none() {
        let remaining = filter.run(second.live.as_ref().unwrap_or(dumped), &second.predicted)?.visible;
        // Where the second prediction differs in ways of its own, it does not show that the rules cover all.
        if remaining.is_empty() || filtered.shares_a_change_with(&remaining) {
            filtered.hide_all_but(&remaining, rule);
        }
    }
    Ok(Some(second))
}

/// Where `status` is compared, Git's is laid over live's.
fn add_status(write: &Write, dumped: &Value, prediction: &mut Prediction) {
    if write.policy.compares_status
        && let (Some(wanted), Some(live)) = (write.manifest.at(&["status"]), &mut prediction.live)
    {
        live["status"] = dumped.at(&["status"]).cloned().unwrap_or_else(|| Value::Object(Default::default()));
        prediction.predicted["status"] = live["status"].clone();
        json_patch::merge(&mut prediction.predicted["status"], wanted);
    }
}

/// What a sync does to the differences that rules hide.
fn side_effects(write: &Write, hidden: &[(Change, &Rule)]) -> Option<Warning> {
    let respects = write.policy.respect_ignore_differences;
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

fn conclude(write: &Write, filter: &IgnoreFilter, mut draft: Draft, prediction: Prediction) -> Result<Draft> {
    let Prediction { live, predicted, rejection, mut unmanaged, mut ineffective, warnings } = prediction;
    // Both come from merging, and a replace does not merge.
    if write.policy.replace {
        unmanaged.clear();
        ineffective.clear();
    }
    live.iter().try_for_each(|live| filter.filter_hand_edits(live, &mut unmanaged).map(drop))?;
    draft.warnings.extend(warnings);
    let objects = Some(Objects { live, predicted: Some(predicted) });
    Ok(Draft {
        verdict: Verdict { rejected: rejection, ineffective, ..draft.verdict },
        differences: Differences { unmanaged, objects, ..draft.differences },
        ..draft
    })
}
