//! The Freight that a report lists for a Stage.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::next::{Outlook, Pipeline};
use crate::report::stage::Availability;

/// The Freight that the Stage requests or is approved for, by name, and how much there is with that left out.
pub fn offered_freight(pipeline: &Pipeline, outlook: &Outlook) -> (Vec<Availability>, usize) {
    let (stage, stock) = (pipeline.stage, pipeline.project.stock());
    let origins: BTreeSet<_> = stage.spec.requested_freight.iter().map(|request| &request.origin).collect();
    let shelves = || origins.iter().map(|origin| &stock.shelf(origin).all);
    let approved = stock.approved_for(&stage.name).iter();
    let unrequested: Vec<_> = approved.filter(|age| !origins.contains(&stock.get(**age).origin)).copied().collect();
    let count = shelves().map(Vec::len).sum::<usize>() + unrequested.len();

    let newest: BTreeSet<_> = shelves().filter_map(|all| all.first()).copied().collect();
    let current = stage.current_freight().into_iter().flat_map(|current| current.items.values());
    let promoted = stage.status.current_promotion.iter().map(|promotion| &promotion.freight);
    let in_use = current.chain(promoted).filter_map(|freight| stock.age_of(&freight.name));
    let is_offered = |age: &usize| origins.contains(&stock.get(*age).origin) || unrequested.contains(age);
    let notable: BTreeSet<_> = in_use.filter(is_offered).chain(&newest | &outlook.concerned).collect();
    let availability = |&age: &usize| {
        let freight = stock.get(age);
        let verdict = pipeline.admit(freight);
        Availability {
            name: freight.name.clone(),
            alias: freight.alias.clone(),
            available: verdict.is_available(),
            current: stage.runs(&freight.name),
            reason: verdict.reason().to_owned(),
            available_from: verdict.available_from(),
            artifacts: Arc::clone(&freight.artifacts),
            is_newest: newest.contains(&age),
            is_notable: notable.contains(&age),
        }
    };
    let mut offered: Vec<_> = match pipeline.request.with_all_freight {
        true => shelves().flatten().chain(&unrequested).map(availability).collect(),
        false => notable.iter().map(availability).collect(),
    };
    offered.sort_by(|a, b| a.name.cmp(&b.name));
    (offered, count)
}
