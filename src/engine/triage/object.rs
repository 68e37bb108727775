//! From an unhealthy object to the causes below it.

use std::ptr;

use super::graph::{Leaf, Node, NodeId};
use super::{Triage, key};
use crate::cluster::Dump;
use crate::health::{Cause, Health, Status};
use crate::object::{Object, ResourceId};
use crate::report::ProblemState;
use crate::source::Document;

impl Triage<'_> {
    pub(super) fn object(&mut self, live: &Document, dump: &Dump, health: &Health) -> NodeId {
        if let Some(known) = self.objects.get(&key(live)) {
            return *known;
        }
        let id = live.id();
        let is_held = !health.causes.is_empty() || live.is_being_deleted();
        let state = if is_held { state_of(health.status).max(ProblemState::Stuck) } else { state_of(health.status) };
        let (mut children, mut leaves) = (Vec::new(), Vec::new());
        for cause in &health.causes {
            let leaf = Leaf {
                state,
                reason: cause.reason.clone(),
                message: cause.message.clone(),
                key: cause_key(cause, dump),
                pods: cause.pods.clone(),
            };
            if cause.object == id {
                leaves.push(leaf);
            } else {
                children.push(self.path_to(cause, leaf, &id, dump));
            }
        }
        let message = if health.causes.is_empty() {
            // Where the dump lacks their owner, its Pods that fail in one way are still one cause.
            let key = match live.owners().first().filter(|_| live.is("", "Pod")) {
                Some(owner) => format!("{} {} {:?}", id.namespace, owner.name, health.message.split(':').next()),
                None => id.to_string(),
            };
            let key = format!("{:p} {key}", ptr::from_ref(dump));
            let message =
                if health.message.is_empty() { format!("it is {}", health.status) } else { health.message.clone() };
            leaves.push(Leaf::new(state, message, key));
            health.status.to_string()
        } else {
            described(health.status, &health.message)
        };
        let mut node = Node::new(id, message, Some(live.origin()));
        node.is_reported = self.reported.contains_key(&key(live));
        let node = self.graph.add(node, &children, leaves);
        self.objects.insert(key(live), node);
        node
    }

    /// The nodes from just below `top` to the object at fault. Returns the highest.
    fn path_to(&mut self, cause: &Cause, leaf: Leaf, top: &ResourceId, dump: &Dump) -> NodeId {
        let node = |id: &ResourceId, is_pod: bool| {
            let more = if is_pod && cause.others > 0 { format!("and {} more", cause.others) } else { String::new() };
            let mut node = Node::new(id.clone(), more, dump.get(id).map(Document::origin));
            node.is_below_resource = true;
            node
        };
        let at_fault = self.graph.add(node(&cause.object, cause.through.is_none()), &[], vec![leaf]);
        match cause.through.as_ref().filter(|pod| *pod != top) {
            Some(pod) => self.graph.add(node(pod, true), &[at_fault], Vec::new()),
            None => at_fault,
        }
    }
}

fn cause_key(cause: &Cause, dump: &Dump) -> String {
    let (cluster, namespace) = (ptr::from_ref(dump), &cause.object.namespace);
    match cause.common_part() {
        // Nodes and storage classes serve all namespaces, and quotas, policies and Secrets one each.
        Some(part) if matches!(cause.reason.as_str(), "Unschedulable" | "ProvisioningFailed") => {
            format!("{cluster:p} {part}")
        }
        Some(part) => format!("{cluster:p} {namespace} {part}"),
        None if cause.reason == "Pending" => format!("{cluster:p} {}", cause.object),
        None => format!("{cluster:p} {} {}", cause.object, cause.reason),
    }
}

pub fn state_of(status: Status) -> ProblemState {
    match status {
        Status::Degraded => ProblemState::Degraded,
        Status::Unknown => ProblemState::Unknown,
        Status::Missing => ProblemState::Missing,
        Status::Suspended => ProblemState::Stuck,
        Status::Progressing | Status::Healthy => ProblemState::Progressing,
    }
}

fn described(status: Status, message: &str) -> String {
    if message.is_empty() { status.to_string() } else { format!("{status}: {message}") }
}
