//! The step that gives every resource and Application its sync status.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::base::Base;
use super::judge::{Verdict, judge};
use super::renames::add_renames;
use super::run::Run;
use super::{Comparison, Report, Resource, SyncStatus, doubts};
use crate::object::{Result, Warning, words};

/// `judged` is called once for each resource, from any thread.
pub fn add_sync(run: &Run, report: &mut Report, judged: &(dyn Fn() + Sync)) -> Result<()> {
    let base = Base::of(run)?;
    let finished = |pair| {
        let mut verdict = judge(run, pair)?;
        base.iter().try_for_each(|base| base.attribute(run, pair, &mut verdict.comparison))?;
        Ok(verdict.finish(&pair.id, run.options.detail))
    };
    let verdicts: Vec<_> = run.pairs.par_iter().map(finished).inspect(|_| judged()).collect();
    record(report, verdicts.into_iter().collect::<Result<_>>()?);
    for (app, entry) in run.apps.iter().zip(&mut report.applications) {
        let mut sync = worst(&report.resources[app.pairs.clone()]);
        if app.unknown.is_some() {
            sync = SyncStatus::Unknown;
        } else if app.has_new_namespace_metadata() {
            sync = sync.max(SyncStatus::OutOfSync);
            entry.message = Some("managedNamespaceMetadata differs from what the last sync applied".to_owned());
        }
        entry.sync = Some(sync);
    }
    let of_apps = report.applications.iter().filter_map(|application| application.sync);
    report.sync = of_apps.chain([worst(&report.resources)]).chain(run.failure.map(|_| SyncStatus::Unknown)).max();
    report.message = run.failure.map(ToString::to_string);
    report.warnings.extend(doubts::about(run, report));
    if let Some(base) = &base {
        base.attribute_applications(run, report);
        report.warnings.extend(base.unseen_removals(run));
    }
    let live = |index: usize, id: &_| run.site_of(&run.pairs[index]).live(id);
    add_renames(report, run.options.detail, |index| run.pairs[index].document(), live)
}

pub fn worst(resources: &[Resource]) -> SyncStatus {
    let comparisons = resources.iter().filter_map(|resource| resource.comparison.as_ref());
    comparisons.map(Comparison::counted_status).max().unwrap_or(SyncStatus::Synced)
}

/// Gives each resource its verdict. A warning that many resources share is given once, with their names.
pub fn record(report: &mut Report, verdicts: Vec<Verdict>) {
    let mut raised: BTreeMap<Warning, Vec<usize>> = BTreeMap::new();
    for (index, Verdict { comparison, warnings }) in verdicts.into_iter().enumerate() {
        report.resources[index].comparison = Some(comparison);
        warnings.into_iter().for_each(|warning| raised.entry(warning).or_default().push(index));
    }
    for (warning, mut indexes) in raised {
        indexes.dedup();
        let names: Vec<_> = indexes.iter().map(|&index| report.resources[index].to_string()).collect();
        let source = report.resources[indexes[0]].source.as_ref().filter(|_| names.len() == 1);
        report
            .warnings
            .push(warning.code.warn(format!("{}: {}", words::some_of(&names), warning.message)).near(source));
    }
}
