//! The working state of a run: every resource and unit with what has been found out about it so far.

use std::collections::BTreeMap;
use std::ptr;

use rayon::prelude::*;

use super::Draft;
use super::renames::add_renames;
use crate::deploy::{Pair, PairedUnit};
use crate::health::{Health, Status};
use crate::object::{Code, Result, SyncStatus, Warning, words};
use crate::report::{AppCondition, Comparison, Detail, Explanation, Rename, Reportable};

pub struct Assessment<'a> {
    pub units: Vec<JudgedUnit<'a>>,
    pub warnings: Vec<Warning>,
}

pub struct JudgedUnit<'a> {
    pub paired: &'a PairedUnit<'a>,
    pub resources: Vec<Judged<'a>>,
    pub sync: SyncStatus,
    /// The status that its deployer would show, where that is another.
    pub deployer_sync: Option<SyncStatus>,
    /// Why it is Unknown, or OutOfSync for a reason that is not among its resources.
    pub message: Option<String>,
    /// With `--base`: whether the change under review bears on it.
    pub touched: Option<bool>,
    pub health: Option<Status>,
    pub conditions: Vec<AppCondition>,
    /// What has a say in admitting its writes, and could not be asked.
    pub not_checked: Vec<String>,
}

pub struct Judged<'a> {
    pub pair: &'a Pair<'a>,
    pub comparison: Comparison,
    /// What a write would store, as JSON, until admission has seen it.
    pub stored: Option<Box<str>>,
    /// On the create of a renamed object.
    pub rename: Option<Reportable<Rename>>,
    /// On its prune.
    pub renamed_to: Option<String>,
    /// `None` until health is judged, and `Some(None)` for a kind that has no check.
    pub health: Option<Option<Health>>,
    /// The deployer has a health check for it, and there is none here.
    pub health_unchecked: bool,
    pub explanation: Option<Reportable<Explanation>>,
}

impl Judged<'_> {
    pub fn known_health(&self) -> Option<&Health> {
        self.health.as_ref()?.as_ref()
    }

    /// The status that it adds to the health of its unit.
    pub fn counted_health(&self) -> Option<Status> {
        self.known_health()?.counted()
    }
}

impl<'a> Assessment<'a> {
    pub fn resources(&self) -> impl Iterator<Item = &Judged<'a>> {
        self.units.iter().flat_map(|unit| &unit.resources)
    }

    pub fn sync(&self) -> SyncStatus {
        self.units.iter().map(|unit| unit.sync).max().unwrap_or(SyncStatus::Synced)
    }
}

/// Gives every resource the verdict of `judge`, on all cores, and every unit its sync status.
pub fn assess<'a>(
    units: &'a [PairedUnit<'a>],
    detail: Detail,
    judge: impl Fn(&'a PairedUnit<'a>, &'a Pair<'a>) -> Result<Draft> + Sync,
) -> Result<Assessment<'a>> {
    let finish = |unit, pair: &'a Pair<'a>| {
        let Draft { verdict, differences, mut warnings } = judge(unit, pair)?;
        // A change under review is not to blame for what it does not touch.
        warnings.retain(|warning| verdict.touched != Some(false) || warning.code != Code::OutOfSyncForGood);
        let stored = super::admission::stored(pair, &verdict, &differences);
        let comparison = Comparison::new(&pair.id, verdict, differences, detail);
        Ok((
            Judged {
                pair,
                comparison,
                stored,
                rename: None,
                renamed_to: None,
                health: None,
                health_unchecked: false,
                explanation: None,
            },
            warnings,
        ))
    };
    let of_unit = |unit: &'a PairedUnit<'a>| unit.pairs.par_iter().map(|pair| finish(unit, pair)).collect();
    let finished: Vec<Vec<Result<_>>> = units.par_iter().map(of_unit).collect();

    let (mut judged, mut raised) = (Vec::new(), BTreeMap::<Warning, Vec<&Pair>>::new());
    for (paired, finished) in units.iter().zip(finished) {
        let keep = |finished: Result<(Judged<'a>, Vec<Warning>)>| {
            let (resource, warnings) = finished?;
            warnings.into_iter().for_each(|warning| raised.entry(warning).or_default().push(resource.pair));
            Ok(resource)
        };
        judged.push(roll_up(paired, finished.into_iter().map(keep).collect::<Result<_>>()?));
    }
    add_renames(&mut judged, detail.masking)?;
    Ok(Assessment { units: judged, warnings: raised.into_iter().map(shared_warning).collect() })
}

fn roll_up<'a>(paired: &'a PairedUnit<'a>, resources: Vec<Judged<'a>>) -> JudgedUnit<'a> {
    let (sync, message) = match (&paired.unknown, paired.policy.own_difference()) {
        (Some(why), _) => (SyncStatus::Unknown, Some(why.clone())),
        (None, Some(why)) => (worst(&resources).max(SyncStatus::OutOfSync), Some(why.to_owned())),
        (None, None) => (worst(&resources), None),
    };
    let shown = resources.iter().map(|it| it.comparison.deployer_sync.unwrap_or(it.comparison.counted_status()));
    let floor = if message.is_some() { sync } else { SyncStatus::Synced };
    let deployer_sync = Some(shown.fold(floor, Ord::max)).filter(|shown| *shown != sync);
    let failed = resources.iter().find(|it| it.comparison.deployer_sync == Some(SyncStatus::Unknown)).and_then(|it| {
        let message = format!("{}: {}", it.pair.title(), it.comparison.deployer_sync_reason.as_ref()?);
        Some(AppCondition { kind: "ComparisonError", message })
    });
    let conditions = paired.policy.objection().cloned().into_iter().chain(failed).collect();
    JudgedUnit {
        paired,
        resources,
        sync,
        deployer_sync,
        message,
        touched: None,
        health: None,
        conditions,
        not_checked: Vec::new(),
    }
}

pub fn worst<'a>(resources: impl IntoIterator<Item = &'a Judged<'a>>) -> SyncStatus {
    resources.into_iter().map(|resource| resource.comparison.counted_status()).max().unwrap_or(SyncStatus::Synced)
}

/// A warning that many resources share is given once, with their names.
pub fn shared_warning((warning, mut pairs): (Warning, Vec<&Pair>)) -> Warning {
    pairs.dedup_by(|a, b| ptr::eq(*a, *b));
    let names: Vec<_> = pairs.iter().map(|pair| pair.title()).collect();
    let source = Some(pairs[0].document().origin()).filter(|_| names.len() == 1);
    warning.code.warn(format!("{}: {}", words::some_of(&names), warning.message)).near(source)
}
