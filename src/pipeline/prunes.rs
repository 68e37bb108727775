//! Which tracked live objects a sync would consider deleting once Git lacks them.

use super::app::App;
use super::site::Site;
use crate::argocd::Hook;
use crate::object::{Lookup, Object, ResourceId, Result};
use crate::source::Document;

pub fn is_prunable(live: &Document, app: &App, site: &Site) -> Result<bool> {
    let is_managed_namespace = live.is("", "Namespace")
        && live.name() == app.application.destination.namespace
        && app.application.managed_namespace_metadata().is_some();
    Ok(live.owners().is_empty() && Hook::of(live).is_none() && !is_managed_namespace && !has_implied_owner(live, site)?)
}

/// Controllers copy labels onto these without an owner reference, and Argo CD infers one.
fn has_implied_owner(live: &Document, site: &Site) -> Result<bool> {
    match (live.group(), live.kind()) {
        ("", "Endpoints") => Ok(true),
        ("", "Secret") => Ok(live.annotation("kubernetes.io/service-account.uid").is_some()),
        ("", "PersistentVolumeClaim") => is_claim_of_stateful_set(live, site),
        _ => Ok(false),
    }
}

/// A StatefulSet names its claims `TEMPLATE-SET-ORDINAL`.
fn is_claim_of_stateful_set(claim: &Document, site: &Site) -> Result<bool> {
    let Some((stem, _)) = claim.name().rsplit_once('-').filter(|(_, ordinal)| ordinal.parse::<u32>().is_ok()) else {
        return Ok(false);
    };
    for (dash, _) in stem.match_indices('-') {
        let (template, set) = (&stem[..dash], &stem[dash + 1..]);
        if let Some(set) = site.live(&ResourceId::new("apps", "StatefulSet", claim.namespace(), set))
            && set.parse()?.items(&["spec", "volumeClaimTemplates"]).iter().any(|claim| claim.name() == template)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
