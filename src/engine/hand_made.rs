//! The step that finds objects made by hand, in the namespaces that the desired state uses.

use std::ptr;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::deploy::{Maker, PairedUnit};
use crate::object::{Object, Result};
use crate::report::HandMade;
use crate::source::Document;

/// By cluster, and then by identity.
pub fn hand_made(units: &[PairedUnit]) -> Result<Vec<HandMade>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for first in units.iter().filter(|unit| seen.insert(Arc::as_ptr(&unit.cluster))) {
        let neighbours: Vec<_> = units.iter().filter(|unit| Arc::ptr_eq(&unit.cluster, &first.cluster)).collect();
        found.append(&mut in_cluster(&neighbours)?);
    }
    Ok(found)
}

fn in_cluster(units: &[&PairedUnit]) -> Result<Vec<HandMade>> {
    let Some(dump) = units[0].cluster.dump else { return Ok(Vec::new()) };
    let pairs = || units.iter().flat_map(|unit| &unit.pairs);
    let named: FxHashSet<_> = pairs().filter_map(|pair| pair.live).map(|live| ptr::from_ref(live).addr()).collect();
    let namespaces: FxHashSet<_> = pairs()
        .map(|pair| if pair.id.is("", "Namespace") { &pair.id.name } else { &pair.id.namespace })
        .map(String::as_str)
        .collect();
    let definitions: FxHashSet<_> = units.iter().filter_map(|unit| Some(&unit.unit.definition.as_ref()?.id)).collect();
    let is_candidate = |live: &&Document| {
        !named.contains(&ptr::from_ref(*live).addr())
            && !live.namespace().is_empty()
            && namespaces.contains(live.namespace())
            && units[0].policy.owner_of(live).is_none()
            && !definitions.contains(&live.id())
    };
    let cluster = units[0].unit.definition.as_ref().map(|_| units[0].unit.destination.to_string());
    let judge = |live: &Document| match Maker::of(live, dump) {
        Ok(Maker::Person { manager, time }) => Some(Ok(entry(live, cluster.clone(), Some(manager), time))),
        Ok(Maker::Unknown { manager, time }) => Some(Ok(entry(live, cluster.clone(), manager, time))),
        other => other.err().map(Err),
    };
    let found: Vec<_> = dump.documents().par_iter().filter(is_candidate).filter_map(judge).collect();
    let mut found = found.into_iter().collect::<Result<Vec<_>>>()?;
    found.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(found)
}

pub fn entry(live: &Document, cluster: Option<String>, manager: Option<String>, time: Option<String>) -> HandMade {
    HandMade {
        id: live.id(),
        cluster,
        source: live.origin().clone(),
        manager,
        time,
        health: None,
        health_unchecked: false,
    }
}
