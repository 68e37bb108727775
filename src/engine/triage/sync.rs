//! From an Application to its errors, and to the step at which its sync failed or waits.

use super::Triage;
use super::application::Visit;
use super::graph::{Leaf, Node, NodeId};
use crate::cluster::Dump;
use crate::deploy::argocd::record::{Record, ResultState, SyncResult};
use crate::health::Status;
use crate::object::Result;
use crate::report::plan::Slot;
use crate::report::{ProblemState, Reported, ReportedSync};
use crate::source::Document;

impl<'a> Triage<'a> {
    /// Adds what keeps Argo CD from syncing. Returns the wave at which the sync failed or waits.
    pub(super) fn follow_sync<'v>(&mut self, visit: &mut Visit<'a, 'v>) -> Result<Option<Slot>> {
        let Record { reported, results, .. } = visit.record;
        let sync = reported.operation.as_ref().filter(|sync| sync.has_failed() || sync.is_running());
        // A SyncError repeats the message of the sync that failed.
        for error in reported.errors().filter(|error| error.kind != "SyncError" || sync.is_none()) {
            let (reason, message) = (error.kind.clone(), error.message.clone());
            visit.leaves.push(Leaf { reason, ..Leaf::new(ProblemState::Failed, message.clone(), message) });
        }
        let Some(sync) = sync else { return Ok(None) };
        let has_failed = |result: &&SyncResult| matches!(result.state, ResultState::Refused | ResultState::Failed);
        let failed: Vec<_> = results.iter().filter(has_failed).collect();
        // Where Git went back to what is live, Argo CD keeps the failure until the next sync. A hook's still matters.
        let is_settled = reported.sync.as_deref() == Some("Synced") && reported.health.as_deref() == Some("Healthy");
        if sync.has_failed() && is_settled && !failed.iter().any(|result| result.is_hook) {
            return Ok(None);
        }
        let awaited = results.iter().filter(|result| result.state == ResultState::Awaited && failed.is_empty());
        let mut slots = Vec::new();
        for result in failed.iter().copied().chain(awaited) {
            let live = self.live(&result.id, visit);
            if let Some(node) = self.sync_result(result, live, visit)? {
                slots.push(result.slot(live.map(|(live, _)| live)));
                visit.children.push(node);
                visit.told.insert(&result.id);
            }
        }
        if slots.is_empty() {
            let state = if sync.has_failed() { ProblemState::Failed } else { ProblemState::Progressing };
            let message =
                if sync.message.is_empty() { format!("its sync is {}", sync.phase) } else { sync.message.clone() };
            let key =
                if sync.has_failed() && !sync.message.is_empty() { message.clone() } else { visit.id.to_string() };
            visit.leaves.push(Leaf::new(state, message, key));
        }
        // Argo CD checks and dry-runs all waves before it starts the first.
        let has_started = !sync.message.contains("are not valid") && !sync.message.contains("(dry run)");
        Ok(slots.into_iter().min().filter(|_| has_started))
    }

    fn sync_result(
        &mut self,
        result: &SyncResult,
        live: Option<(&Document, &Dump)>,
        visit: &Visit,
    ) -> Result<Option<NodeId>> {
        let has_failed = result.state != ResultState::Awaited;
        let below = match result.state {
            ResultState::Refused => None,
            _ => self.resource(&result.id, live, visit)?,
        };
        if let Some(node) = below {
            self.graph.node(node).has_failed |= has_failed;
            return Ok(Some(node));
        }
        let (state, standing, message) = match result.state {
            ResultState::Refused => (ProblemState::Failed, "could not be applied", result.message.clone()),
            ResultState::Failed => (ProblemState::Failed, "failed in that sync", result.message.clone()),
            // It is done or gone by now, or it was pruned and the dump does not hold its kind.
            _ if live.is_some() || result.is_pruned => return Ok(None),
            _ => (ProblemState::Progressing, "not in the dump", visit.record.reported.sync_message().to_owned()),
        };
        // A webhook that is down, or a namespace that is missing, refuses many resources in the same words.
        let is_common = result.state == ResultState::Refused && !message.is_empty();
        let key = if is_common { message.clone() } else { format!("{} {}", visit.id, result.id) };
        let node = Node::new(result.id.clone(), standing.to_owned(), live.map(|(live, _)| live.origin()));
        Ok(Some(self.graph.add(node, &[], vec![Leaf::new(state, message, key)])))
    }
}

/// `Degraded; its sync failed at PreSync wave 0`
pub fn standing(reported: &Reported, health: Option<Status>, slot: Option<Slot>, is_unsynced: bool) -> String {
    let sync = |sync: &ReportedSync| {
        let since = if sync.started_at.is_empty() { String::new() } else { format!(" of {}", sync.started_at) };
        let at = slot.map(|slot| format!(" at {slot}")).unwrap_or_default();
        match sync.phase.as_str() {
            _ if sync.has_failed() => Some(format!("its sync{since} failed{at}")),
            "Terminating" => Some(format!("its sync{since} is being terminated{at}")),
            _ if sync.message.contains("Retrying attempt") => {
                Some(format!("its sync{since} failed{at}, and is retried"))
            }
            "Running" if slot.is_some() => Some(format!("its sync{since} waits{at}")),
            "Running" => Some(format!("its sync{since} is running")),
            _ => None,
        }
    };
    let health = health.filter(|health| *health != Status::Healthy).map(|health| health.to_string());
    let sync = reported.operation.as_ref().filter(|_| is_unsynced).and_then(sync);
    health.into_iter().chain(sync).collect::<Vec<_>>().join("; ")
}
