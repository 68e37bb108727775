//! Which tracked live objects a sync would consider deleting once Git lacks them.

use super::{Application, hook_of};
use crate::cluster::Cluster;
use crate::object::{Lookup, Object, ResourceId, Result};
use crate::source::Document;

pub fn is_prunable(live: &Document, application: &Application, cluster: &Cluster) -> Result<bool> {
    let is_managed_namespace = live.is("", "Namespace")
        && live.name() == application.destination.namespace
        && application.managed_namespace_metadata().is_some();
    Ok(live.owners().is_empty()
        && hook_of(live).is_none()
        && !is_managed_namespace
        && !has_implied_owner(live, cluster)?)
}

/// Controllers copy labels onto these without an owner reference, and Argo CD infers one.
fn has_implied_owner(live: &Document, cluster: &Cluster) -> Result<bool> {
    match (live.group(), live.kind()) {
        ("", "Endpoints") => Ok(true),
        ("", "Secret") => Ok(live.annotation("kubernetes.io/service-account.uid").is_some()),
        ("", "PersistentVolumeClaim") => is_claim_of_stateful_set(live, cluster),
        _ => Ok(false),
    }
}

/// A StatefulSet names its claims `TEMPLATE-SET-ORDINAL`.
fn is_claim_of_stateful_set(claim: &Document, cluster: &Cluster) -> Result<bool> {
    let Some((stem, _)) = claim.name().rsplit_once('-').filter(|(_, ordinal)| ordinal.parse::<u32>().is_ok()) else {
        return Ok(false);
    };
    for (dash, _) in stem.match_indices('-') {
        let (template, set) = (&stem[..dash], &stem[dash + 1..]);
        if let Some(set) = cluster.live(&ResourceId::new("apps", "StatefulSet", claim.namespace(), set))
            && set.parse()?.items(&["spec", "volumeClaimTemplates"]).iter().any(|claim| claim.name() == template)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
