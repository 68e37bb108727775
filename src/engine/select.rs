//! The step that narrows a run to what the user selected.
//!
//! All is judged first: a resource may depend on one that is not selected, and an Application's status is that of all
//! its resources.

use rustc_hash::FxHashSet;

use super::run::Inputs;
use super::{Engine, Request};
use crate::cluster::{Cluster, Dump, Dumps, Selection};
use crate::deploy::{Deployers, Desired, Pair, Unit};
use crate::health::Status;
use crate::object::{Action, Code, KARGO_GROUP, Object, ResourceId, Result, SyncStatus, Warning, words};
use crate::report::stage::StageReport;
use crate::report::{Contents, Problem};
use crate::source::Document;
use crate::sync::{Assessment, Judged, JudgedUnit, worst};

impl Engine {
    /// The steps after the sync status, with only what is selected left. A plan is that of a sync of just that.
    pub(super) fn selected_steps(
        &self,
        request: &Request,
        inputs: &Inputs,
        deployers: &Deployers,
        assessment: &mut Assessment,
        rest: Contents,
    ) -> Result<Contents> {
        let selection = &inputs.complete(&request.selection)?;
        if request.steps.plan {
            let rest = narrow(assessment, selection, &inputs.dumps, rest)?;
            return self.further_steps(request, inputs, deployers, assessment, rest);
        }
        let rest = self.further_steps(request, inputs, deployers, assessment, rest)?;
        narrow(assessment, selection, &inputs.dumps, rest)
    }
}

impl Inputs {
    /// `selection`, with the names that the CRDs of all inputs add.
    pub fn complete(&self, selection: &Selection) -> Result<Selection> {
        let manifests = self.head.units.iter().flat_map(Unit::known_manifests);
        selection.with_crds(self.dumps.all().flat_map(Dump::documents).chain(&self.crds).chain(manifests))
    }
}

pub fn takes(selection: &Selection, pair: &Pair) -> bool {
    selection.is_everything() || selection.takes(&pair.id, pair.git.into_iter().chain(pair.live))
}

/// Drops what is not selected. What `rest` says of the whole is then about what stays.
pub fn narrow(
    assessment: &mut Assessment,
    selection: &Selection,
    dumps: &Dumps,
    mut rest: Contents,
) -> Result<Contents> {
    if selection.is_everything() {
        return Ok(rest);
    }
    let in_dump = |id: &ResourceId| selection.takes(id, dumps.all().filter_map(|dump| dump.get(id)));
    let others = rest.hand_made.iter().map(|made| made.id.clone()).chain(rest.stages.iter().flatten().map(stage_id));
    let others: Vec<_> = others.collect();
    let all: Vec<_> = assessment.resources().map(|resource| &resource.pair.id).collect();
    rest.hand_made.retain(|made| in_dump(&made.id));
    rest.stages.iter_mut().for_each(|stages| stages.retain(|stage| in_dump(&stage_id(stage))));
    assessment.units.iter_mut().for_each(|unit| unit.resources.retain(|resource| takes(selection, resource.pair)));
    // A unit whose manifests are not known may hold what was asked for.
    assessment.units.retain(|unit| !unit.resources.is_empty() || unit.paired.unknown.is_some());
    rest.problems.iter_mut().for_each(|problems| narrow_problems(problems, assessment, in_dump));
    let selected: FxHashSet<_> = assessment.resources().map(|resource| &resource.pair.id).collect();
    rest.edits.retain(|edit| selected.contains(&edit.id) || in_dump(&edit.id));
    let takes_any = !assessment.units.is_empty() || others.iter().any(in_dump);
    rest.warnings.extend(selection.check(takes_any, &[all.clone(), others.iter().collect()].concat())?);

    let is_unknown = assessment.units.iter().any(|unit| unit.paired.unknown.is_some());
    let health = assessment.resources().filter_map(Judged::counted_health).max().unwrap_or(Status::Healthy);
    Ok(Contents {
        sync: rest.sync.map(|_| if is_unknown { SyncStatus::Unknown } else { worst(assessment.resources()) }),
        health: rest.health.map(|_| if is_unknown { Status::Unknown } else { health }),
        not_selected: all.len() - assessment.resources().count(),
        ..rest
    })
}

/// Keeps the problems that a selected object has a part in, and those that hold up the sync of one.
fn narrow_problems(problems: &mut Vec<Problem>, assessment: &Assessment, is_selected: impl Fn(&ResourceId) -> bool) {
    let definitions = assessment.units.iter().filter_map(|unit| unit.paired.unit.definition.as_ref());
    let synced: FxHashSet<_> = definitions.map(|definition| &definition.id).collect();
    let is_concerned = |problem: &Problem| {
        problem.objects().any(&is_selected) || problem.chain.iter().any(|it| it.is_unsynced && synced.contains(&it.id))
    };
    problems.retain(is_concerned);
}

/// Says whether a manifest of `desired` is selected. `namespace` is the user's choice for those that name none.
pub fn manifests<'a>(
    selection: &Selection,
    desired: &Desired,
    namespace: Option<&'a str>,
    warnings: &mut Vec<Warning>,
) -> Result<impl Fn(&Unit, &Document) -> bool + use<'a>> {
    let units = desired.units.iter().filter(|_| !selection.is_everything());
    let all: Vec<_> =
        units.flat_map(|unit| unit.known_manifests().iter().map(move |manifest| (unit, manifest))).collect();
    let documents: Vec<_> = all.iter().map(|(_, manifest)| *manifest).collect();
    let (selection, cluster) = (selection.with_crds(documents.iter().copied())?, Cluster::new(None, &documents, &[])?);
    let ids: Vec<_> =
        all.iter().map(|(unit, manifest)| cluster.identify(manifest, unit.default_namespace(namespace))).collect();
    let takes_any = ids.iter().zip(&documents).any(|(id, manifest)| selection.takes(id, [*manifest]));
    let may_take_more = desired.units.iter().any(|unit| unit.manifests.is_err());
    warnings.extend(selection.check(takes_any || may_take_more, &ids.iter().collect::<Vec<_>>())?);
    Ok(move |unit: &Unit, manifest: &Document| {
        selection.is_everything()
            || selection.takes(&cluster.identify(manifest, unit.default_namespace(namespace)), [manifest])
    })
}

fn stage_id(stage: &StageReport) -> ResourceId {
    ResourceId::new(KARGO_GROUP, "Stage", &stage.namespace, &stage.name)
}

/// A dump of a few of Git's objects, and of nothing else, was most likely taken to ask about just those.
pub fn partial_dump(units: &[JudgedUnit]) -> Option<Warning> {
    const FEWEST_CREATES: usize = 3;
    let resources = || units.iter().flat_map(|unit| &unit.resources);
    let creates = resources().filter(|resource| resource.comparison.action == Action::Create).count();
    let dump = units.first().filter(|_| creates >= FEWEST_CREATES)?.paired.cluster.dump?;
    let present: Vec<_> = resources().filter_map(|resource| resource.pair.live).collect();
    let ids: FxHashSet<_> = present.iter().map(|live| live.id()).collect();
    let holds_more = dump.documents().iter().any(|live| live.owners().is_empty() && !ids.contains(&live.id()));
    if present.is_empty() || creates < 2 * present.len() || holds_more || !dump.snapshots().is_empty() {
        return None;
    }
    let word = |live: &&Document| match present.len() {
        ..=3 => format!("{}/{}", live.kind(), live.name()),
        _ => live.kind().to_owned(),
    };
    let mut only: Vec<_> = present.iter().map(word).collect();
    only.sort();
    only.dedup();
    Some(Code::PartialDump.warn(format!(
        "the dump holds just {} of Git's {}; if it is only a part of what is live, add: --only {}",
        present.len(),
        words::count(resources().count(), "resource"),
        words::shell_word(&only.join(","))
    )))
}
