//! `--base`: tells what the change under review does from what a sync of the base would do anyway.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::Dumps;
use crate::deploy::{Pair, PairedUnit, RandomValues, Unit, UnitId};
use crate::object::{Code, FieldPath, Limits, ResourceId, Result, Warning, words};
use crate::report::Verdict;
use crate::source::Document;
use crate::sync::{Assessment, Draft, judge, written_value};

/// The units before the change, paired with the same dumps.
pub struct Baseline<'a> {
    units: FxHashMap<UnitId<'a>, UnitBefore<'a>>,
    all: &'a [PairedUnit<'a>],
    random: &'a RandomValues,
    dumps: &'a Dumps,
    limits: &'a Limits,
}

struct UnitBefore<'a> {
    paired: &'a PairedUnit<'a>,
    /// By identity and `generateName`.
    pairs: FxHashMap<(&'a ResourceId, &'a str), &'a Pair<'a>>,
}

impl<'a> Baseline<'a> {
    pub fn new(all: &'a [PairedUnit<'a>], random: &'a RandomValues, dumps: &'a Dumps, limits: &'a Limits) -> Self {
        let entry = |paired: &'a PairedUnit<'a>| {
            let pairs = paired.pairs.iter().map(|pair| ((&pair.id, pair.generate_name()), pair)).collect();
            (paired.unit.id(dumps), UnitBefore { paired, pairs })
        };
        Self { units: all.iter().map(entry).collect(), all, random, dumps, limits }
    }

    /// Marks whether the resource is touched, and which of its changes are older.
    pub fn attribute(&self, unit: &PairedUnit, pair: &Pair, draft: &mut Draft) -> Result<()> {
        let unit_before = self.units.get(&unit.unit.id(self.dumps));
        let before = unit_before.and_then(|it| Some((it.paired, *it.pairs.get(&(&pair.id, pair.generate_name()))?)));
        let Some((unit_before, before)) = before else {
            draft.verdict.touched = Some(true);
            return Ok(());
        };
        let is_edited = match (pair.git, before.git) {
            (Some(now), Some(before)) => !now.same_as(before)?,
            (now, before) => now.is_some() != before.is_some(),
        };
        draft.verdict.touched = Some(is_edited);
        if let Some((now, before)) = pair.git.zip(before.git).filter(|_| is_edited) {
            draft.verdict.edited_not_compared = edited_not_compared(draft, now, before)?;
        }
        let changes = &mut draft.differences.changes;
        // A changed CRD can make the server refuse a manifest that stayed as it was.
        if !is_edited && unit.unit.has_same_policy(unit_before.unit) && draft.verdict.rejected.is_none() {
            changes.iter_mut().for_each(|change| change.older = true);
        } else if !changes.is_empty() || !is_edited {
            let earlier = judge(unit_before, before, false, self.limits)?;
            let older: FxHashSet<_> = earlier.differences.changes.iter().map(|it| (&it.path, &it.to)).collect();
            changes.iter_mut().for_each(|change| change.older = older.contains(&(&change.path, &change.to)));
            draft.verdict.touched = Some(is_edited || has_new_outcome(draft, &earlier.verdict));
        }
        for change in &mut draft.differences.changes {
            change.random = self.random.has(&pair.id.kind, &pair.id.name, &change.path);
        }
        Ok(())
    }

    /// Marks whether each unit is touched, and warns of removals that the dump cannot show.
    pub fn attribute_units(&self, head: &mut Assessment) {
        for judged in &mut head.units {
            let PairedUnit { unit, pairs, unknown, .. } = judged.paired;
            let may_hide_a_change = unit.manifests.is_err() && !unit.is_untouched;
            let is_same = self.units.get(&unit.id(self.dumps)).is_some_and(|UnitBefore { paired: before, .. }| {
                unit.has_same_spec(before.unit)
                    && pairs.len() == before.pairs.len()
                    && unknown.is_some() == before.unknown.is_some()
                    && !may_hide_a_change
            });
            judged.touched = Some(!is_same || judged.resources.iter().any(|it| it.comparison.touched != Some(false)));
        }
        head.warnings.extend(self.unseen_removals(head));
        head.warnings.extend(self.unrendered(head));
    }

    /// Units that render now and did not before, perhaps only because the clone lacks the base's files.
    fn unrendered(&self, head: &Assessment) -> Vec<Warning> {
        let warning = |unit: &Unit| {
            let error = self.units.get(&unit.id(self.dumps))?.paired.unit.manifests.as_ref().err()?;
            let what = unit.name().map_or("the base".to_owned(), |name| format!("the base of {name}"));
            let message = format!(
                "{what} cannot be rendered, so every difference from the cluster counts as part of this change: {error}"
            );
            unit.manifests.is_ok().then(|| Code::BaseNotRendered.warn(message))
        };
        head.units.iter().filter_map(|judged| warning(judged.paired.unit)).collect()
    }

    /// Manifests that the change drops, where the dump cannot show whether that deletes anything.
    fn unseen_removals(&self, head: &Assessment) -> Option<Warning> {
        let before = self.all.iter().flat_map(|unit| unit.pairs.iter().map(move |pair| (unit, pair)));
        let mut unseen =
            before.filter(|(unit, pair)| pair.live.is_none() && pair.is_managed() && !unit.is_covered(pair)).peekable();
        let is_failed_folder = |unit: &Unit| unit.definition.is_none() && unit.manifests.is_err();
        unseen.peek().filter(|_| !head.units.iter().any(|unit| is_failed_folder(unit.paired.unit)))?;
        let kept: FxHashSet<_> = head.resources().map(|resource| &resource.pair.id).collect();
        let dropped: Vec<_> =
            unseen.filter(|(_, pair)| !kept.contains(&pair.id)).map(|(_, pair)| pair.id.to_string()).collect();
        (!dropped.is_empty()).then(|| {
            let names = words::some_of(&dropped);
            Code::RemovalNotInDump.warn(format!(
                "this change drops {names} from Git, and the dump cannot show whether a sync would prune that"
            ))
        })
    }
}

/// Live cannot tell whether a value that is not compared would change, but the base can.
fn edited_not_compared(draft: &Draft, now: &Document, before: &Document) -> Result<Vec<FieldPath>> {
    if draft.verdict.not_compared.is_empty() {
        return Ok(Vec::new());
    }
    let (now, before) = (now.parse()?, before.parse()?);
    let shown: FxHashSet<_> = draft.differences.changes.iter().map(|change| change.path.to_string()).collect();
    let is_edited = |path: &&FieldPath| {
        let is_changed = written_value(&before, path).is_some_and(|old| Some(old) != written_value(&now, path));
        is_changed && !shown.contains(&path.to_string())
    };
    Ok(draft.verdict.not_compared.iter().filter(is_edited).cloned().collect())
}

fn has_new_outcome(now: &Draft, before: &Verdict) -> bool {
    let outcome = |verdict: &Verdict| (verdict.sync, verdict.rejected.is_some(), verdict.deletes());
    outcome(&now.verdict) != outcome(before) || now.differences.changes.iter().any(|change| !change.older)
}
