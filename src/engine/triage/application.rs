//! From an Application to its sync and its unhealthy resources.

use rustc_hash::FxHashSet;

use super::graph::{Leaf, Node, NodeId};
use super::object::state_of;
use super::sync::standing;
use super::{APPLICATION, Triage, key};
use crate::cluster::Dump;
use crate::deploy::argocd::record::{Record, opts_out_of_health, tracking_name};
use crate::health::Status;
use crate::object::{ARGO_GROUP, Object, ResourceId, Result, words};
use crate::report::{ProblemState, Reported};
use crate::source::Document;

/// Applications that are nested deeper each start a chain of their own.
const MAX_DEPTH: usize = 32;
const DUMP_COMMAND: &str = "kubectl get all,pvc,events -o yaml";

/// One Application while it is visited.
pub struct Visit<'a, 'v> {
    pub id: &'v ResourceId,
    pub record: &'v Record,
    /// That of its destination.
    dump: Option<&'a Dump>,
    depth: usize,
    pub children: Vec<NodeId>,
    pub leaves: Vec<Leaf>,
    /// The resources that its sync has accounted for.
    pub told: FxHashSet<&'v ResourceId>,
}

impl<'a> Triage<'a> {
    /// `None` where nothing is wrong with it. `document` beats the dump's own of that name.
    pub(super) fn application(
        &mut self,
        id: &ResourceId,
        document: Option<&Document>,
        depth: usize,
    ) -> Result<Option<NodeId>> {
        if let Some(known) = self.applications.get(id) {
            return Ok(*known);
        } else if depth > MAX_DEPTH {
            return Ok(None);
        }
        self.applications.insert(id.clone(), None);
        let claim = self.claimed.get(id);
        let definition = claim.and_then(|claim| claim.unit.paired.unit.definition.as_ref());
        // What Git renders says more than Argo CD's last word, if the dump holds any of it.
        let resources =
            claim.map(|claim| claim.resources.clone()).filter(|all| all.iter().any(|it| it.pair.live.is_some()));
        let unhealthy: Vec<_> = (resources.iter().flatten().filter_map(|resource| resource.pair.live))
            .filter_map(|live| Some((live, *self.reported.get(&key(live))?)))
            .collect();
        if let Some(claim) = claim.filter(|_| definition.is_some() && unhealthy.is_empty()) {
            let reported = claim.unit.paired.policy.reported().unwrap_or_default();
            if !is_unsynced(&reported) && (resources.is_some() || !is_unhealthy(&reported)) {
                return Ok(None);
            }
        }
        let document = document.or_else(|| self.dumps.own()?.get(id));
        let record = match (document, definition) {
            (Some(document), _) => Record::read(document)?,
            (None, Some(definition)) => Record::of(&definition.object),
            (None, None) => return Ok(None),
        };
        let dump =
            claim.map_or_else(|| self.dumps.dump_for(&record.destination, false), |it| it.unit.paired.cluster.dump);
        let health = match claim.filter(|_| definition.is_some() && resources.is_some()) {
            Some(claim) => claim.unit.health,
            None => record.reported.health.as_ref().and_then(|health| health.parse().ok()),
        };
        let (is_claimed, source) =
            (claim.is_some(), document.map(Document::origin).or(definition.map(|it| &it.origin)));

        let (children, leaves, told) = Default::default();
        let mut visit = Visit { id, record: &record, dump, depth, children, leaves, told };
        let slot = self.follow_sync(&mut visit)?;
        let is_unsynced = !visit.children.is_empty() || !visit.leaves.is_empty();
        if resources.is_some() {
            for (live, health) in unhealthy.into_iter().filter(|(_, health)| health.status != Status::Suspended) {
                let child = self.child_application(&live.id(), &visit)?;
                visit.children.extend(child.or_else(|| Some(self.object(live, dump?, health))));
            }
        } else {
            self.follow_recorded_resources(&mut visit, is_claimed)?;
        }
        if visit.children.is_empty() && visit.leaves.is_empty() {
            return Ok(None);
        }
        let mut node = Node::new(id.clone(), standing(&record.reported, health, slot, is_unsynced), source);
        (node.link.slot, node.link.is_unsynced) = (slot, is_unsynced);
        let node = self.graph.add(node, &visit.children, visit.leaves);
        self.applications.insert(id.clone(), Some(node));
        Ok(Some(node))
    }

    /// With no manifests, an Application's resources are those of its status, or else those that bear its mark.
    fn follow_recorded_resources(&mut self, visit: &mut Visit<'a, '_>, is_claimed: bool) -> Result<()> {
        let Record { reported, resources, .. } = visit.record;
        let is_suspect = is_unhealthy(reported);
        let mut is_any_dumped = false;
        let marked = if resources.is_empty() { self.tracked_by(visit.id) } else { Vec::new() };
        let marked = marked.into_iter().map(|live| (live.0.id(), Some(live), None));
        let listed: Vec<_> =
            resources.iter().map(|it| (it.id.clone(), self.live(&it.id, visit), it.health.as_ref())).collect();
        for (id, live, recorded) in listed.into_iter().chain(marked) {
            is_any_dumped |= live.is_some();
            let is_counted = |(live, _): (&Document, _)| {
                !opts_out_of_health(live) && (is_suspect || self.reported.contains_key(&key(live)))
            };
            if visit.told.contains(&id) || !live.map_or(is_suspect, is_counted) {
                continue;
            }
            let mut node = self.resource(&id, live, visit)?;
            if let Some((status, message)) = recorded.filter(|(status, _)| node.is_none() && is_bad(*status)) {
                // For a kind that has a check, the dump is newer than Argo CD's word.
                if live.is_none() || !self.checker.has_check(&id.group_kind()) {
                    let message = if message.is_empty() { format!("it is {status}") } else { message.clone() };
                    let leaf = Leaf::new(state_of(*status), message, format!("{} {id}", visit.id));
                    node = Some(self.graph.add(
                        Node::new(id, format!("{status}, according to Argo CD"), None),
                        &[],
                        vec![leaf],
                    ));
                }
            }
            visit.children.extend(node);
        }
        if visit.children.is_empty() && visit.leaves.is_empty() {
            visit.leaves.extend(own_word(visit, is_any_dumped, is_claimed));
        }
        Ok(())
    }

    /// `None` where it is Healthy, or the dump cannot tell.
    pub(super) fn resource(
        &mut self,
        id: &ResourceId,
        live: Option<(&Document, &Dump)>,
        visit: &Visit,
    ) -> Result<Option<NodeId>> {
        if let Some(child) = self.child_application(id, visit)? {
            return Ok(Some(child));
        }
        let Some((live, dump)) = live.filter(|_| id != visit.id) else { return Ok(None) };
        let health = match self.reported.get(&key(live)) {
            Some(&health) => Some(health.clone()),
            None => self.checker.judge(live, dump)?.health,
        };
        Ok(health.filter(|health| health.status != Status::Healthy).map(|health| self.object(live, dump, &health)))
    }

    fn child_application(&mut self, id: &ResourceId, visit: &Visit) -> Result<Option<NodeId>> {
        let child = if id.is(ARGO_GROUP, APPLICATION) { self.application(id, None, visit.depth + 1)? } else { None };
        Ok(child.filter(|&child| self.graph.node(child).state > ProblemState::OutOfSync))
    }

    /// Where no dump is named for its cluster, `--live` may hold that too: an object there counts if it bears the mark.
    pub(super) fn live(&self, id: &ResourceId, visit: &Visit<'a, '_>) -> Option<(&'a Document, &'a Dump)> {
        let dump = visit.dump.or(self.dumps.own())?;
        // A sync's results give cluster-scoped objects the destination's namespace.
        let live = dump.get(id).or_else(|| dump.get(&ResourceId { namespace: String::new(), ..id.clone() }))?;
        let is_marked = || tracking_name(live).is_some_and(|name| name.rsplit('_').next() == Some(&visit.id.name));
        (visit.dump.is_some() || is_marked()).then_some((live, dump))
    }
}

fn is_unsynced(reported: &Reported) -> bool {
    reported.errors().next().is_some() || reported.operation.iter().any(|sync| sync.has_failed() || sync.is_running())
}

fn is_bad(status: Status) -> bool {
    matches!(status, Status::Progressing | Status::Degraded | Status::Unknown)
}

fn is_unhealthy(reported: &Reported) -> bool {
    reported.health.as_ref().and_then(|health| health.parse().ok()).is_some_and(is_bad)
}

/// What is left to say where nothing below the Application explains its status. Git says better what is not synced.
fn own_word(visit: &Visit, is_any_dumped: bool, is_claimed: bool) -> Option<Leaf> {
    let Record { reported, resources, destination, .. } = visit.record;
    let differing: Vec<_> = resources.iter().filter(|it| it.is_out_of_sync).map(|it| it.id.to_string()).collect();
    let differing = if differing.is_empty() { String::new() } else { format!(": {}", words::some_of(&differing)) };
    let (state, message) = match reported.health.as_ref().and_then(|health| health.parse().ok()) {
        Some(status) if is_bad(status) => {
            let lack =
                if is_any_dumped { "no resource in the dump says why" } else { "the dump has none of its resources" };
            let namespace = match destination.namespace.as_str() {
                "" => "-A".to_owned(),
                namespace => format!("-n {}", words::shell_word(namespace)),
            };
            (state_of(status), format!("Argo CD reports {status}, and {lack}; add: {DUMP_COMMAND} {namespace}"))
        }
        _ if is_claimed => return None,
        Some(Status::Missing) => (ProblemState::Missing, format!("Argo CD has not created what Git has{differing}")),
        _ if reported.sync.as_deref() == Some("OutOfSync") => {
            (ProblemState::OutOfSync, format!("Argo CD found that the cluster differs from Git{differing}"))
        }
        _ if reported.sync.as_deref() == Some("Unknown") => {
            (ProblemState::Unknown, "Argo CD could not compare it with Git".to_owned())
        }
        _ => return None,
    };
    Some(Leaf::new(state, message, visit.id.to_string()))
}
