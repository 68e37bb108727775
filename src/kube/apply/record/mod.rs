//! What a live object itself records of the manifest that it was deployed from, and of who made it.

mod edits;

use std::cmp::Reverse;

pub use edits::{HandEdits, hand_edits};
use serde_json::Value;

use super::managers::{Actor, KUBECTL_SERVER_SIDE, is_client_side_apply};
use crate::kube::fieldset::{Entry, Operation, Ownership};
use crate::kube::normalize::convert;
use crate::kube::schema::Registry;
use crate::object::{LAST_APPLIED, Lookup, Object};

/// The server files under this name what was there before it began to track an object's fields.
const UNTRACKED: &str = "before-first-apply";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    /// The annotation holds the deployer's last manifest.
    LastApplied,
    /// Only the fields that this manager owns are known to be as it wrote them.
    FieldsOf(String),
    None,
}

impl Record {
    /// With the manifest, for [`Record::LastApplied`].
    pub fn of(live: &Value, registry: &Registry) -> (Self, Option<Value>) {
        let ownership = Ownership::of(live);
        let deployer = deployer(live, &ownership);
        let writer = ownership.entries().iter().find(|entry| is_client_side_apply(entry));
        let is_current = match (deployer, writer) {
            (None, _) => true,
            // kubectl's server-side apply keeps an annotation that it finds up to date.
            (Some(deployer), _) if deployer.is(Operation::Apply) => deployer.manager == KUBECTL_SERVER_SIDE,
            (Some(deployer), writer) => writer.is_some_and(|writer| writer.manager == deployer.manager),
        };
        match (is_current.then(|| last_applied(live, registry)).flatten(), deployer) {
            (Some(manifest), _) => (Self::LastApplied, Some(manifest)),
            (None, Some(deployer)) => (Self::FieldsOf(deployer.manager.to_owned()), None),
            (None, None) => (Self::None, None),
        }
    }
}

/// `None` also for a copy that a controller took from another object, and for a version whose fields are others.
fn last_applied(live: &Value, registry: &Registry) -> Option<Value> {
    let manifest: Value = serde_json::from_str(live.annotation(LAST_APPLIED)?).ok()?;
    let is_own = manifest.kind() == live.kind() && manifest.name() == live.name();
    let is_comparable =
        manifest.api_version() == live.api_version() || convert(manifest.clone(), live.api_version(), registry).exact;
    (is_own && is_comparable).then_some(manifest)
}

/// The entry of whoever keeps the object as a manifest says: a deploy tool before kubectl, and of two the later.
fn deployer<'o, 'a>(live: &Value, ownership: &'o Ownership<'a>) -> Option<&'o Entry<'a>> {
    let entries = ownership.entries();
    // Argo CD and Flux are also the controllers of some kinds, whose finalizers and status they write.
    let reconciles = |name: &str| entries.iter().any(|entry| entry.manager == name && entry.has(&["status"]));
    let rank = |entry: &Entry| {
        let applies = entry.is(Operation::Apply) || is_client_side_apply(entry);
        match Actor::of(entry, ownership) {
            _ if !entry.subresource.is_empty() || entry.manager == UNTRACKED => None,
            Actor::DeployTool => (applies || !reconciles(entry.manager)).then_some(3),
            // `kubectl replace` rewrites the annotation too.
            Actor::Editor => None,
            Actor::Kubectl => (entry.is(Operation::Apply) || entry.manager.ends_with("-apply")).then_some(2),
            Actor::Controller | Actor::Unknown if is_client_side_apply(entry) => Some(2),
            Actor::Controller | Actor::Unknown => {
                let is_owned = live.at(&["metadata", "ownerReferences"]).is_some();
                let made_it = || creator(ownership).is_some_and(|creator| creator.manager == entry.manager);
                (applies && !is_owned && made_it()).then_some(1)
            }
        }
    };
    let ranked =
        entries.iter().filter_map(|entry| Some(((rank(entry)?, entry.time, entry.is(Operation::Apply)), entry)));
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, entry)| entry)
}

/// The entry that most likely made the object: no entry says so, but the maker owns the most of it.
pub fn creator<'o, 'a>(ownership: &'o Ownership<'a>) -> Option<&'o Entry<'a>> {
    let size = |entry: &Entry| {
        let content = entry.fields().fields().filter(|(name, _)| *name != "status");
        content.map(|(_, fields)| fields.size()).sum::<usize>()
    };
    let entries = ownership.entries().iter().filter(|entry| entry.subresource.is_empty());
    let sized = entries.map(|entry| (size(entry), entry)).filter(|(size, _)| *size > 0);
    sized.max_by_key(|(size, entry)| (*size, Reverse(entry.time))).map(|(_, entry)| entry)
}
