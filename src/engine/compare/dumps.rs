//! What more can be said, and what less should be, where both sides are dumps.

use rayon::prelude::*;
use serde_json::Value;

use super::groups::Group;
use crate::cluster::{Cluster, Dump, is_record};
use crate::deploy::Pair;
use crate::diff;
use crate::health::{Checker, Health, Status};
use crate::kube::apply::{Actor, Cause, creator};
use crate::kube::fieldset::{Entry, Ownership};
use crate::kube::normalize::was_stored;
use crate::object::{Action, Object, Result};
use crate::report::{Change, Ignored};
use crate::source::{Batch, Document};
use crate::sync::Judged;

/// Of a side's objects, so many are looked at to tell whether it is a dump.
const SAMPLE: usize = 8;

/// The cluster makes some of these, but people change them.
const EDITED: [&str; 6] =
    ["ClusterRole", "ClusterRoleBinding", "Namespace", "PersistentVolumeClaim", "PriorityClass", "ServiceAccount"];

pub struct TwoDumps {
    sides: [Dump; 2],
}

impl TwoDumps {
    /// `None` unless most objects of both sides show that a server has stored them.
    pub fn of(groups: &[Group]) -> Option<Self> {
        let [Group { unit, sides, .. }] = groups else { return None };
        let is_dump = |documents: &[Document]| {
            let sample: Vec<_> = documents.iter().step_by(documents.len().div_ceil(SAMPLE).max(1)).collect();
            let is_stored =
                |one: &Document| !one.owners().is_empty() || one.parse().is_ok_and(|object| was_stored(&object));
            !sample.is_empty() && 2 * sample.iter().filter(|one| is_stored(one)).count() > sample.len()
        };
        let index = |documents: &[Document]| {
            Dump::new(Batch { documents: documents.to_vec(), ..Batch::default() }, &mut Vec::new())
        };
        let are_dumps = unit.definition.is_none() && sides.iter().all(|side| is_dump(&side.documents));
        are_dumps.then(|| Self { sides: sides.each_ref().map(|side| index(&side.documents)) })
    }

    /// Whether a controller made the object, so that it differs with no one having changed anything.
    pub fn is_generated(&self, side: usize, live: &Document) -> bool {
        !live.owners().is_empty()
            || is_record(live)
            || (!EDITED.contains(&live.kind()) && self.sides[side].is_made_by_cluster(live))
    }

    /// One for each side, to find autoscalers in.
    pub fn clusters(&self) -> Result<Vec<Cluster<'_>>> {
        self.sides.iter().map(|dump| Cluster::new(Some(dump), &[], &[])).collect()
    }

    /// Gives each resource the health of its newer side, and returns that of its older side where it was another.
    pub fn add_health(&self, resources: &mut [Judged], checker: &Checker) -> Result<Vec<Option<Status>>> {
        let judge = |side: usize, live: Option<&Document>| -> Result<Option<Health>> {
            Ok(live
                .map(|live| checker.judge(live, &self.sides[side]))
                .transpose()?
                .and_then(|judgement| judgement.health))
        };
        let both = |resource: &mut Judged| {
            let (before, now) = (judge(0, resource.pair.live)?, judge(1, resource.pair.git)?);
            let changed = before
                .zip(now.as_ref())
                .filter(|(before, now)| before.status != now.status)
                .map(|(before, _)| before.status);
            resource.health = (resource.comparison.action != Action::Prune).then_some(now);
            Ok(changed)
        };
        resources.par_iter_mut().map(both).collect::<Vec<_>>().into_iter().collect()
    }
}

/// Names who is behind each change, and sets aside those that controllers keep making. `dumped` are both objects.
pub fn attribute(
    pair: &Pair,
    dumped: [&Value; 2],
    clusters: &[Cluster],
    changes: Vec<diff::Change>,
) -> (Vec<Change>, Vec<Ignored>) {
    let [old, new] = dumped.map(Ownership::of);
    let is_scaled = [pair.live, pair.git]
        .iter()
        .zip(clusters)
        .all(|(live, cluster)| live.is_some_and(|live| cluster.autoscaler_of(&live.id()).is_some()));
    let is_by_controller = |entry: &Entry, ownership: &Ownership| {
        Actor::of(entry, ownership) == Actor::Controller
            && creator(ownership).is_some_and(|creator| creator.manager != entry.manager)
    };
    let (mut visible, mut ignored) = (Vec::new(), Vec::new());
    for change in changes {
        let path = change.path.keyed_part();
        // A removal leaves no trace of who made it.
        let owners = if path.find(dumped[1]).is_some() { new.owners(&path) } else { Vec::new() };
        let author = owners.iter().copied().max_by_key(|entry| entry.time);
        let cause = match author.map(|entry| Actor::of(entry, &new)) {
            Some(Actor::Editor) => Cause::Drift,
            Some(Actor::DeployTool | Actor::Kubectl) => Cause::Git,
            _ => Cause::Unknown,
        };
        let is_controllers = !owners.is_empty()
            && owners.iter().all(|entry| is_by_controller(entry, &new))
            && (change.from.is_none() || old.owners(&path).iter().all(|entry| is_by_controller(entry, &old)));
        let change = Change::new(change, cause, None).by(author);
        if is_scaled && cause != Cause::Drift && path.starts_with(&["spec", "replicas"]) {
            ignored.push(Ignored { change, rule: "its autoscaler".to_owned() });
        } else if is_controllers {
            ignored.push(Ignored { change, rule: "the controller that writes it".to_owned() });
        } else {
            visible.push(change);
        }
    }
    (visible, ignored)
}
