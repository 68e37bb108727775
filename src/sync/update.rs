//! The verdict on a resource that is both in Git and live.

use std::mem;

use serde_json::Value;

use super::predict_write::{PredictedWrite, WriteMethod, predict_write};
use super::{Draft, Write};
use crate::deploy::Wording;
use crate::diff;
use crate::diff::ignore::{Fields, Filtered, IgnoreFilter, Rule};
use crate::kube::apply::{Blame, Cause, Ineffective, Prediction};
use crate::kube::fieldset::Ownership;
use crate::object::secret::fold_string_data;
use crate::object::{Action, Code, FieldPath, Lookup, Result, SyncStatus, Warning, words};
use crate::report::{Change, Differences, Ignored, Objects, Verdict};

/// The error is that of an ignore rule that hit a limit.
pub fn judge_update(write: &Write, dumped: &Value, mut first: PredictedWrite) -> Result<Draft> {
    add_status(write, dumped, &mut first.prediction);
    let (rules, limits) = (&write.policy.rules, write.limits);
    let live = first.prediction.live.as_ref().unwrap_or(dumped);
    let names_a_manager = rules.iter().any(|rule| matches!(rule.fields, Fields::Manager(_)));
    let ownership = names_a_manager.then(|| Ownership::of(dumped));
    let filter = IgnoreFilter { rules, ty: write.ty(), ownership: ownership.as_ref(), limits };
    if *live == first.prediction.predicted && !first.is_refused {
        // Nothing is left to hide, but Argo CD cannot compare past an expression that never ends.
        rules.iter().try_for_each(|rule| rule.evaluate(live, limits).map(drop))?;
        return conclude(&filter, Draft::in_sync(), first);
    }

    let comparer = Comparer { write, dumped, live, filter: &filter };
    let mut filtered = comparer.compare(&first)?;
    let is_refused = comparer.hide_consequences(&mut filtered, &first)?;
    let respected = comparer.respected()?;
    let applied = respected.as_ref().unwrap_or(&first);
    let is_applied = |path: &FieldPath| path.find(live) != path.find(&applied.prediction.predicted);
    let mut ineffective = Vec::new();
    if let Some(respected) = &respected {
        let wanted = mem::replace(&mut filtered.visible, comparer.compare(respected)?.visible);
        ineffective.extend(
            wanted
                .into_iter()
                .filter(|change| !is_applied(&change.path))
                .map(|change| not_sent(change, write.policy.wording)),
        );
    }
    // What Git asks for and the deployer holds back is no part of a sync, but neither is live what Git says.
    let differs = !filtered.visible.is_empty() || !ineffective.is_empty();
    let verdict = if differs || respected.as_ref().map_or(is_refused, |respected| respected.is_refused) {
        Verdict::new(SyncStatus::OutOfSync, Action::Update)
    } else {
        Verdict::new(SyncStatus::Synced, Action::None)
    };

    let request = write.request();
    let blame = Blame::new(&request, &first.prediction);
    let blamed = |change: diff::Change| {
        let (cause, author) = blame.of(&change.path.keyed_part());
        Change::new(change, cause, None).by(author)
    };
    let changes: Vec<_> = filtered.visible.into_iter().map(blamed).collect();
    let hidden: Vec<_> = filtered.hidden.into_iter().map(|(change, rule)| (blamed(change), rule)).collect();
    let all = changes.iter().chain(hidden.iter().map(|(change, _)| change));
    let changes_spec = all.map(|change| &change.path).any(|path| !path.starts_with(&["metadata"]) && is_applied(path));
    let mut warnings = side_effects(&hidden, respected.is_some(), is_applied, write.policy.wording);
    if ownership.as_ref().is_some_and(Ownership::is_empty) {
        warnings
            .push(Code::NoManagedFields.warn("managedFieldsManagers needs a dump taken with --show-managed-fields"));
    }
    let ignored = hidden.into_iter().map(|(change, rule)| Ignored { change, rule: rule.to_string() }).collect();
    let compared = Some(Objects { live: Some(filtered.old), predicted: Some(filtered.new) });
    drop(blame);

    let differences = Differences { changes, ignored, compared, ..Differences::default() };
    let verdict = Verdict { ineffective, changes_spec, ..verdict };
    conclude(&filter, Draft { verdict, differences, warnings }, respected.unwrap_or(first))
}

struct Comparer<'a, 'r> {
    write: &'a Write<'a>,
    dumped: &'a Value,
    /// Normalized.
    live: &'a Value,
    filter: &'a IgnoreFilter<'r>,
}

impl<'r> Comparer<'_, 'r> {
    fn predict_write(&self, manifest: &Value) -> PredictedWrite {
        let mut predicted_write = predict_write(self.write, manifest);
        add_status(self.write, self.dumped, &mut predicted_write.prediction);
        predicted_write
    }

    fn compare(&self, predicted_write: &PredictedWrite) -> Result<Filtered<'r>> {
        let mut filtered =
            self.filter.run_for(self.live, &predicted_write.prediction.predicted, &self.write.manifest)?;
        filtered.visible.retain(|change| !predicted_write.is_put_back(change, &self.write.pair.id.kind));
        Ok(filtered)
    }

    /// Hides what only follows from an ignored field, as `clusterIPs` does from `clusterIP`, by predicting again with
    /// live's values in those fields. Returns whether a refusal is left that they do not account for.
    fn hide_consequences(&self, filtered: &mut Filtered<'r>, first: &PredictedWrite) -> Result<bool> {
        if self.filter.rules.is_empty() || (filtered.visible.is_empty() && !first.is_refused) {
            return Ok(first.is_refused);
        }
        // Rules see a Secret as it is stored, so one on `stringData` hides nothing.
        let mut manifest = self.write.manifest.clone();
        fold_string_data(&mut manifest);
        let Some((manifest, rule)) = filtered.restore_ignored(&manifest, self.filter.limits)? else {
            return Ok(first.is_refused);
        };
        let second = self.predict_write(&manifest);
        if !second.is_refused {
            let remaining = self.compare(&second)?.visible;
            // Where the second prediction differs in ways of its own, it does not show that the rules cover all.
            if remaining.is_empty() || filtered.shares_a_change_with(&remaining) {
                filtered.hide_all_but(&remaining, rule);
            }
        }
        Ok(first.is_refused && second.is_refused)
    }

    /// What comes of the manifest that `RespectIgnoreDifferences` sends, where that is not Git's.
    fn respected(&self) -> Result<Option<PredictedWrite>> {
        let Write { policy, manifest, .. } = self.write;
        let sent =
            policy.respect_ignore_differences.then(|| self.filter.respecting(self.live, manifest)).transpose()?;
        Ok(sent.filter(|sent| sent != manifest).map(|sent| self.predict_write(&sent)))
    }
}

fn not_sent(change: diff::Change, Wording { respect, .. }: &Wording) -> Ineffective {
    let message = format!(
        "is never sent: {respect} sends the live value of an ignored field, and the whole live list if that list has no merge key"
    );
    Ineffective { path: change.path, message }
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
fn side_effects(
    hidden: &[(Change, &Rule)],
    respects: bool,
    is_applied: impl Fn(&FieldPath) -> bool,
    Wording { respect, respect_hint, .. }: &Wording,
) -> Vec<Warning> {
    let excused = hidden.iter().filter(|(_, rule)| rule.excuses_fields()).map(|(change, _)| change);
    let (overwritten, kept): (Vec<_>, Vec<_>) = excused.partition(|change| !respects || is_applied(&change.path));
    let listed = |changes: Vec<&Change>| {
        changes.first().map(|_| words::some_of(&changes.iter().map(|it| it.path.to_string()).collect::<Vec<_>>()))
    };
    let advice = if respects {
        format!("{respect} cannot keep it from stringData or from a default, so give it in Git as it is stored")
    } else {
        format!("to keep the live value, leave the field out of Git{respect_hint}")
    };
    let overwritten = listed(overwritten).map(|fields| {
        Code::IgnoredFieldOverwritten.warn(format!("a sync still overwrites the ignored {fields}; {advice}"))
    });
    let unapplied = listed(kept.into_iter().filter(|change| change.cause == Cause::Git).collect()).map(|fields| {
        Code::IgnoredChangeNotApplied.warn(format!("{respect} keeps Git's change to {fields} from being applied"))
    });
    overwritten.into_iter().chain(unapplied).collect()
}

fn conclude(
    filter: &IgnoreFilter,
    mut draft: Draft,
    PredictedWrite { prediction, way, .. }: PredictedWrite,
) -> Result<Draft> {
    let Prediction { live, predicted, rejection, mut unmanaged, ineffective, warnings } = prediction;
    live.iter().try_for_each(|live| filter.filter_hand_edits(live, &mut unmanaged).map(drop))?;
    draft.warnings.extend(warnings);
    draft.verdict.ineffective.extend(ineffective);
    let objects = Some(Objects { live, predicted: Some(predicted) });
    Ok(Draft {
        verdict: Verdict { rejected: rejection, recreate: way == WriteMethod::Recreated, ..draft.verdict },
        differences: Differences { unmanaged, objects, ..draft.differences },
        ..draft
    })
}
