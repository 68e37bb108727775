//! What must be in the cluster before a write: the object's Namespace, and the definition of its kind.
//!
//! Either may come from any unit on the cluster, so this follows the pairing of them all. It holds for every deployer.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::starts_pods;
use crate::cluster::{Cluster, Presence};
use crate::deploy::{MissingCrd, Pair, PairedUnit, Treatment};
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::object::{Code, FieldPath, ResourceId, Warning};

/// What the units of one cluster bring to it.
#[derive(Default)]
struct Provided {
    namespaces: FxHashSet<String>,
    /// The units that create something which could install a CRD.
    installers: Vec<usize>,
}

/// Gives a refusal to each write that lacks a prerequisite, unless it has one already.
pub fn require_prerequisites(units: &mut [PairedUnit], warnings: &mut Vec<Warning>) {
    let mut by_cluster: FxHashMap<_, Provided> = FxHashMap::default();
    for (place, unit) in units.iter().enumerate() {
        let provided = by_cluster.entry(Arc::as_ptr(&unit.cluster)).or_default();
        let in_git = written(unit).filter(|pair| pair.id.is("", "Namespace")).map(|pair| pair.id.name.clone());
        provided.namespaces.extend(in_git.chain(unit.policy.implicit_write(&unit.pairs).map(|write| write.id.name)));
        if written(unit).any(|pair| pair.live.is_none() && pair.is_managed() && could_install(pair, &unit.cluster)) {
            provided.installers.push(place);
        }
    }
    for (place, unit) in units.iter_mut().enumerate().filter(|(_, unit)| unit.unknown.is_none()) {
        let (provided, cluster) = (&by_cluster[&Arc::as_ptr(&unit.cluster)], Arc::clone(&unit.cluster));
        let has_other_installer = provided.installers.iter().any(|other| *other != place);
        let installers = written(unit).filter(|pair| could_install(pair, &cluster));
        let first_installer = installers.map(|pair| if pair.is_managed() { pair.policy.wave } else { i64::MIN }).min();
        for pair in unit.pairs.iter_mut().filter(|pair| creates(pair) && pair.policy.refusal.is_none()) {
            let may_come = has_other_installer || first_installer.is_some_and(|wave| wave < pair.policy.wave);
            let refusal = lacks_namespace(pair, &cluster, provided)
                .or_else(|| lacks_definition(pair, &cluster, may_come, warnings));
            pair.policy.refusal = refusal.map(|refusal| Box::new(refusal.by(RejectedBy::MissingObject)));
        }
    }
}

fn written<'a>(unit: &'a PairedUnit) -> impl Iterator<Item = &'a Pair<'a>> {
    unit.pairs.iter().filter(|pair| pair.git.is_some() && pair.policy.treatment != Treatment::Skipped)
}

fn creates(pair: &Pair) -> bool {
    let policy = &pair.policy;
    pair.git.is_some() && (pair.live.is_none() || policy.is_deleted_first || (policy.replace && policy.force))
}

/// An operator may, and so may a custom resource that an operator acts on.
fn could_install(pair: &Pair, cluster: &Cluster) -> bool {
    starts_pods(&pair.id) || cluster.registry.versions(&pair.id.group, &pair.id.kind).iter().any(|kind| kind.custom)
}

fn lacks_namespace(Pair { id, policy, .. }: &Pair, cluster: &Cluster, provided: &Provided) -> Option<Rejection> {
    let name = Some(&id.namespace).filter(|name| !name.is_empty() && cluster.is_namespaced(id) == Some(true))?;
    let complaint = match cluster.lookup(&ResourceId::new("", "Namespace", "", name)) {
        Presence::Present(namespace) if namespace.is_being_deleted() => {
            "is being deleted, so nothing can be created in it"
        }
        Presence::Absent if !provided.namespaces.contains(name) && cluster.live(id).is_none() => &format!(
            "does not exist, and nothing creates it; add the Namespace to Git{}",
            policy.wording.namespace_hint
        ),
        _ => return None,
    };
    Some(Rejection::new(Reason::Invalid, FieldPath::of(&["metadata", "namespace"]), &format!("{name:?} {complaint}")))
}

/// Skipping the dry run only puts off the failure, unless something installs the CRD in the meantime.
fn lacks_definition(pair: &Pair, cluster: &Cluster, may_come: bool, warnings: &mut Vec<Warning>) -> Option<Rejection> {
    let git = pair.git.filter(|_| pair.policy.missing_crd == MissingCrd::Tolerated)?;
    cluster.knows_kind(git).filter(|is_known| !is_known && cluster.why_no_such_kind(git).is_none())?;
    let lack = format!("{} has no CRD in the dump or in Git", pair.id.group_kind());
    if may_come {
        let message = format!("{lack}, so {} fails unless something that is synced first installs one", pair.title());
        warnings.push(Code::CrdNotSeen.warn(message).at(git.origin()));
        return None;
    }
    let complaint = format!("{lack}, and nothing before it could install one{}", pair.policy.wording.late_crd_hint);
    Some(Rejection::new(Reason::Invalid, FieldPath::of(&["kind"]), &complaint))
}
