//! The step that judges the Kargo Stages of the dump.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::app::App;
use super::run::Pair;
use super::{ApplicationReport, Report, Resource, Run};
use crate::health::Status;
use crate::load::Clusters;
use crate::object::{Release, Result};
use crate::stage::{self, Computed, StageHealth};

/// From the dump alone, which takes each Application at its word.
pub fn add_dumped_stages(clusters: &Clusters, report: &mut Report, release: Release, now: Timestamp) -> Result<()> {
    add(clusters, &[], report, release, now)
}

/// Follows sync and health, so that a Stage is judged on what its Applications' resources show.
pub fn add_stages(run: &Run, report: &mut Report, release: Release, now: Timestamp) -> Result<()> {
    let named = run.apps.iter().zip(&report.applications).filter_map(|(app, entry)| of_application(run, app, entry));
    let computed: Vec<_> = named.chain(by_tracking(run, report)).collect();
    add(&run.inputs.clusters, &computed, report, release, now)
}

fn add(
    clusters: &Clusters,
    computed: &[Computed],
    report: &mut Report,
    release: Release,
    now: Timestamp,
) -> Result<()> {
    let Some(dump) = clusters.own() else { return Ok(()) };
    let (stages, warnings) = stage::judge(&stage::Request { dump, computed, release, now })?;
    report.stages = Some(stages).filter(|stages| !stages.is_empty());
    report.warnings.extend(warnings);
    Ok(())
}

fn of_application(run: &Run, app: &App, entry: &ApplicationReport) -> Option<Computed> {
    let members = || run.pairs[app.pairs.clone()].iter().filter(|pair| pair.is_managed());
    let could_be_seen = |pair: &Pair| {
        let site = run.site_of(pair);
        pair.live.is_some() || site.would_show(&pair.id)
    };
    let is_held = app.unknown.is_none() && members().any(|pair| pair.live.is_some());
    Some(Computed {
        namespace: entry.namespace.clone(),
        name: entry.name.clone(),
        sync: entry.sync.filter(|_| is_held)?,
        health: entry.health?,
        saw_everything: members().all(could_be_seen),
    })
}

/// Manifests that come with no Application count for the one that tracks their live objects.
fn by_tracking(run: &Run, report: &Report) -> Vec<Computed> {
    let mut tracked: BTreeMap<&str, Vec<&Resource>> = BTreeMap::new();
    for (pair, resource) in run.pairs.iter().zip(&report.resources).filter(|(pair, _)| pair.app.is_none()) {
        if let Some(instance) = pair.live.and_then(|live| run.policy.tracking.owner(live)) {
            tracked.entry(instance).or_default().push(resource);
        }
    }
    let home = run.options.argocd_namespace.as_deref().or(run.inputs.settings.namespace()).unwrap_or_default();
    let computed = |(instance, resources): (&str, Vec<&Resource>)| {
        let (namespace, name) = instance.split_once('_').unwrap_or((home, instance));
        let healths = resources.iter().filter_map(|resource| resource.known_health()).filter(|health| !health.ignored);
        Some(Computed {
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            sync: resources.iter().filter_map(|resource| resource.comparison.as_ref()?.sync).max()?,
            health: healths.map(|health| health.status).max().unwrap_or(Status::Healthy),
            // Nothing says that these manifests are all that the Application has.
            saw_everything: false,
        })
    };
    tracked.into_iter().filter_map(computed).collect()
}

impl Report {
    /// `None` where no Stage has a health.
    pub fn worst_stage(&self) -> Option<StageHealth> {
        self.stages.iter().flatten().filter_map(|stage| stage.health).max()
    }
}
