//! The step that judges the Kargo Stages of the dump.

use std::collections::BTreeMap;

use super::triage::{Scope, Triage, add_problems};
use super::{Clock, Engine, LiveRequest, Reporting, select};
use crate::cluster::{Dumps, Selection};
use crate::health::{Options, Status};
use crate::object::{Release, ResourceId, Result};
use crate::report::{Contents, Report};
use crate::stage::{self, Computed};
use crate::sync::{Assessment, Judged, JudgedUnit};

impl Engine {
    /// From the dump alone, which takes each Application at its word.
    pub fn dumped_stages(
        &self,
        live: &LiveRequest,
        release: Release,
        (checks, argocd_release): (&Options, Release),
        clock: Clock,
        selection: &Selection,
        reporting: &Reporting,
    ) -> Result<Report> {
        let mut contents = Contents::default();
        let dumps = self.read_dumps(live, &mut contents.warnings)?;
        let mut contents = with_stages(contents, &dumps, &[], release, clock, reporting)?;
        let stages = contents.stages.as_deref().unwrap_or_default();
        let (settings, _) = self.read_settings(&[], dumps.own())?;
        let checker = self.checker(checks, &settings, argocd_release, clock.now(dumps.all())?)?;
        let causes = Triage::new(&[], &dumps, &checker, None).run(Scope::Stages, stages, true)?;
        add_problems(&mut contents, causes.problems(|_| true), Scope::Stages);
        let nothing = &mut Assessment { units: Vec::new(), warnings: Vec::new() };
        Ok(reporting.report(select::narrow(nothing, selection, &dumps, contents)?))
    }
}

pub fn with_stages(
    mut contents: Contents,
    dumps: &Dumps,
    computed: &[Computed],
    release: Release,
    clock: Clock,
    reporting: &Reporting,
) -> Result<Contents> {
    let now = clock.now(dumps.own())?;
    let Some(dump) = dumps.own() else { return Ok(contents) };
    let with_all_freight = reporting.detail.with_all_freight;
    let (stages, warnings) = stage::judge(&stage::Request { dump, computed, release, now, with_all_freight })?;
    contents.warnings.extend(warnings);
    Ok(Contents { stages: Some(stages).filter(|stages| !stages.is_empty()), ..contents })
}

/// What the resources of each Application show of it. `home` is the namespace that Argo CD runs in.
pub fn computed(units: &[JudgedUnit], home: Option<&str>) -> Vec<Computed> {
    let of_unit = |unit: &JudgedUnit| match &unit.paired.unit.definition {
        Some(definition) => Vec::from_iter(of_application(&definition.id, unit)),
        None => by_tracking(unit, home.unwrap_or_default()),
    };
    units.iter().flat_map(of_unit).collect()
}

fn of_application(id: &ResourceId, unit: &JudgedUnit) -> Option<Computed> {
    let members = || unit.paired.pairs.iter().filter(|pair| pair.is_managed());
    let is_held = unit.paired.unknown.is_none() && members().any(|pair| pair.live.is_some());
    Some(Computed {
        namespace: id.namespace.clone(),
        name: id.name.clone(),
        sync: is_held.then_some(unit.sync)?,
        health: unit.health?,
        saw_everything: members().all(|pair| unit.paired.is_covered(pair)),
    })
}

/// Manifests that come with no Application count for the one that tracks their live objects.
fn by_tracking(folder: &JudgedUnit, home: &str) -> Vec<Computed> {
    let mut tracked: BTreeMap<&str, Vec<&Judged>> = BTreeMap::new();
    for resource in &folder.resources {
        if let Some(instance) = resource.pair.live.and_then(|live| folder.paired.policy.owner_of(live)) {
            tracked.entry(instance).or_default().push(resource);
        }
    }
    let computed = |(instance, resources): (&str, Vec<&Judged>)| {
        let (namespace, name) = instance.split_once('_').unwrap_or((home, instance));
        Some(Computed {
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            sync: resources.iter().filter_map(|resource| resource.comparison.sync).max()?,
            health: resources.iter().filter_map(|resource| resource.counted_health()).max().unwrap_or(Status::Healthy),
            // Nothing says that these manifests are all that the Application has.
            saw_everything: false,
        })
    };
    tracked.into_iter().filter_map(computed).collect()
}
