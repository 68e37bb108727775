//! The Freight that a report lists for a Stage.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::next::{AutoPromotion, Pipeline};
use crate::report::stage::Availability;

/// The Freight that the Stage requests or is approved for, by name, and how much there is with that left out.
pub fn offered_freight(pipeline: &Pipeline, auto_promotion: &AutoPromotion) -> (Vec<Availability>, usize) {
    let (stage, freight_index) = (pipeline.stage, pipeline.project.freight_index());
    let origins: BTreeSet<_> = stage.spec.requested_freight.iter().map(|request| &request.origin).collect();
    let by_origin = || origins.iter().map(|origin| &freight_index.of_origin(origin).all);
    let approved = freight_index.approved_for(&stage.name).iter();
    let unrequested: Vec<_> =
        approved.filter(|age| !origins.contains(&freight_index.get(**age).origin)).copied().collect();
    let count = by_origin().map(Vec::len).sum::<usize>() + unrequested.len();

    let newest: BTreeSet<_> = by_origin().filter_map(|all| all.first()).copied().collect();
    let current = stage.current_freight().into_iter().flat_map(|current| current.items.values());
    let promoted = stage.status.current_promotion.iter().map(|promotion| &promotion.freight);
    let in_use = current.chain(promoted).filter_map(|freight| freight_index.age_of(&freight.name));
    let is_offered = |age: &usize| origins.contains(&freight_index.get(*age).origin) || unrequested.contains(age);
    let notable: BTreeSet<_> = in_use.filter(is_offered).chain(&newest | &auto_promotion.concerned).collect();
    let availability = |&age: &usize| {
        let freight = freight_index.get(age);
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
        true => by_origin().flatten().chain(&unrequested).map(availability).collect(),
        false => notable.iter().map(availability).collect(),
    };
    offered.sort_by(|a, b| a.name.cmp(&b.name));
    (offered, count)
}
