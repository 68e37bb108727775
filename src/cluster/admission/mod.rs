//! Admission: whether the cluster takes what a sync writes, and whether the Pods that follow can be created.
//!
//! Each change is reviewed on its own, on all cores, against the cluster as the [`Timeline`] shows it at that moment.
//! Quotas are then summed in order. Last comes what the changes mean for the objects that they leave alone.

mod claims;
mod crd_rules;
mod expressions;
mod limit_range;
mod namespace;
mod needs;
mod node_ports;
mod pod;
mod pod_security;
mod policy;
mod quota;
mod request;
mod resources;
mod review;
mod services;
mod side_effects;
mod timeline;
mod workload;

pub use needs::needed_by_pods;
use node_ports::NodePorts;
use quota::Demand;
use rayon::prelude::*;
use request::{Operation, Request};
pub use review::Refusal;
use review::{Check, Notes, Review};
use serde_json::Value;
use timeline::{Moment, Timeline};
use workload::Workload;

use super::Cluster;
use crate::object::{Code, FieldPath, Limits, Origin, ResourceId, Result, Warning};
use crate::source::Document;

/// One write or delete of a sync.
pub struct Change<'a> {
    pub id: &'a ResourceId,
    /// Which sync makes it. The changes of one sync are given together, in their order.
    pub sync: usize,
    pub origin: &'a Origin,
    pub live: Option<&'a Document>,
    /// What the server would store, as JSON, which is far smaller than a tree. `None` for a delete.
    pub stored: Option<&'a str>,
    /// The version that it is sent in.
    pub api_version: &'a str,
    /// The fields whose real values no file holds.
    pub opaque: Vec<FieldPath>,
    pub keeps_last_applied: bool,
    /// The live object is deleted first.
    pub is_recreated: bool,
    /// It is, if the server finds the update invalid.
    pub is_forced: bool,
}

impl Change<'_> {
    /// Null for a delete.
    fn object(&self) -> Value {
        let read = |json| {
            let mut reader = serde_json::Deserializer::from_str(json);
            // It was a tree before, within the limit on depth.
            reader.disable_recursion_limit();
            serde::Deserialize::deserialize(&mut reader).ok()
        };
        self.stored.and_then(read).unwrap_or_default()
    }
}

/// What admission says about one change.
#[derive(Default)]
pub struct Ruling {
    pub rejected: Option<Refusal>,
    pub pods_rejected: Option<Refusal>,
    /// The update is refused, so a forced write deletes the object and creates it again.
    pub recreates: bool,
    pub notes: Notes,
    demand: Demand,
}

impl Ruling {
    /// Whether the change makes Pods that count against a quota.
    pub fn has_pods_under_quota(&self) -> bool {
        self.demand.has_pods()
    }
}

pub struct Rulings {
    /// One for each change.
    pub each: Vec<Ruling>,
    /// What a change, given by its index, means for other objects.
    pub side_effects: Vec<(usize, Warning)>,
    /// The kinds that have a say in admission, of which the dump does not show whether there are any.
    pub not_covered: Vec<Vec<&'static str>>,
}

pub struct Context<'a> {
    timeline: Timeline<'a>,
    limits: &'a Limits,
    node_ports: NodePorts,
}

pub fn admit<'a>(cluster: &'a Cluster<'a>, changes: &'a [Change<'a>], limits: &'a Limits) -> Result<Rulings> {
    let context = Context { timeline: Timeline::new(cluster, changes), limits, node_ports: NodePorts::default() };
    let mut each: Vec<_> = (0..changes.len()).into_par_iter().map(|index| context.rule_on(index)).collect();
    quota::sum(&context.timeline, &mut each);
    let mut side_effects = side_effects::find(&context, &each);
    side_effects.extend(services::left_without_pods(&context.timeline));
    let not_covered =
        changes.chunk_by(|a, b| a.sync == b.sync).map(|sync| not_covered(&context.timeline, sync)).collect();
    context.timeline.finish()?;
    Ok(Rulings { each, side_effects, not_covered })
}

fn not_covered(timeline: &Timeline, sync: &[Change]) -> Vec<&'static str> {
    let view = timeline.at(Moment::Live);
    let mut namespaces: Vec<_> =
        sync.iter().map(|change| change.id.namespace.as_str()).filter(|it| !it.is_empty()).collect();
    namespaces.dedup();
    let lacks_namespace =
        namespaces.iter().any(|name| matches!(view.find("", "Namespace", "", name), timeline::Found::NotCovered));
    let namespaced = ["LimitRange", "ResourceQuota"]
        .into_iter()
        .filter(|kind| namespaces.iter().any(|it| !view.covers("", kind, it)));
    let others =
        [policy::BINDING].into_iter().chain(policy::WEBHOOKS).filter(|kind| !view.covers(policy::GROUP, kind, ""));
    lacks_namespace.then_some("Namespace").into_iter().chain(namespaced).chain(others).collect()
}

impl<'a> Context<'a> {
    fn rule_on(&self, index: usize) -> Ruling {
        let (change, mut ruling) = (&self.timeline.changes[index], Ruling::default());
        let mut request = Request::of_change(&self.timeline, change, false);
        let old = request.old.clone();
        if !change.is_recreated {
            ruling.rejected = self.write(index, &mut request, &mut ruling.notes).err();
            ruling.recreates = request.operation == Operation::Update
                && ruling
                    .rejected
                    .take_if(|refusal| change.is_forced && refusal.is_invalid && !old.is_null())
                    .is_some();
        }
        let is_recreated = change.is_recreated || ruling.recreates;
        if is_recreated {
            let mut delete = Request::new(&self.timeline, Value::Null, old.clone());
            request = Request::of_change(&self.timeline, change, true);
            let deleted = self.write(index, &mut delete, &mut ruling.notes);
            ruling.rejected = deleted.and_then(|()| self.write(index, &mut request, &mut ruling.notes)).err();
            ruling.recreates &= ruling.rejected.is_none();
        }
        if ruling.rejected.is_some() {
            return ruling;
        }
        if expressions::has_any(&request) {
            ruling.notes.unchecked.push(format!("the types and costs of the CEL in {}", change.id));
        }
        ruling.demand = Demand::of_write(&self.timeline, &request, &old);
        let workload = Workload::of(&request.object, &old, is_recreated);
        if let Some(workload) = &workload {
            ruling.pods_rejected = self.pods(index, workload, &mut ruling).err();
        }
        if workload.is_none_or(|workload| workload.rollout.makes_pods()) {
            let lacking = needs::lacking(self.timeline.at(Moment::End), &request.object);
            ruling.notes.warnings.extend(lacking.into_iter().map(|missing| missing.warning()));
        }
        ruling
    }

    /// A write is refused only if it is both before and after the other syncs of the cluster.
    fn write(&self, index: usize, request: &mut Request, notes: &mut Notes) -> Check {
        let changes = self.timeline.changes;
        let untouched = request.is("", "Pod").then(|| request.clone());
        let mut first = Review::new(self, self.timeline.at(Moment::Before(index)));
        let result = first.admit(request);
        notes.append(first.notes);
        let is_only_sync = changes[0].sync == changes[changes.len() - 1].sync;
        let Some(refusal) = result.as_ref().err().filter(|_| !is_only_sync) else { return result };
        untouched.into_iter().for_each(|untouched| *request = untouched);
        if Review::new(self, self.timeline.at(Moment::AfterOthers(index))).admit(request).is_err() {
            return result;
        }
        let message = format!("it is refused until another sync has run: {}", refusal.rejection.message);
        notes.warnings.push(Code::SyncOrderMatters.warn(message));
        Ok(())
    }

    /// A controller keeps trying, so Pods are refused only if they still are when all syncs have ended.
    fn pods(&self, index: usize, workload: &Workload, ruling: &mut Ruling) -> Check {
        let is_opaque = !self.timeline.changes[index].opaque.is_empty();
        let attempt = |moment| {
            let mut review = Review::new(self, self.timeline.at(moment));
            (workload.admit_pods(&mut review, is_opaque), review.notes)
        };
        let (pod, notes) = match attempt(Moment::Before(index)) {
            (Err(_), _) => attempt(Moment::End),
            admitted => admitted,
        };
        let of_pods = |warning: Warning| Warning { message: format!("for its Pods, {}", warning.message), ..warning };
        let (webhooks, others): (Vec<_>, Vec<_>) =
            notes.warnings.into_iter().partition(|it| it.code == Code::WebhookNotRun);
        ruling.notes.append(Notes { warnings: others.into_iter().map(of_pods).chain(webhooks).collect(), ..notes });
        ruling.demand.add_pods(&self.timeline, workload, pod?);
        Ok(())
    }
}
