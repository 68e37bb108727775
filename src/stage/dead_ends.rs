//! Requests for Freight that the pipeline can never meet, whatever its Warehouses produce.

use rustc_hash::FxHashMap;

use super::listing::Listing;
use super::model::{FreightOrigin, FreightRequest, Stage, Strategy};

/// A Stage's name, and an origin that it requests.
type Key<'a> = (&'a str, &'a FreightOrigin);

/// The cause of each. An upstream Stage that the dump lacks gets the benefit of the doubt.
pub fn find<'a>(stages: &[&'a Stage], listing: &Listing) -> FxHashMap<Key<'a>, String> {
    let by_name: FxHashMap<_, _> = stages.iter().map(|stage| (stage.name.as_str(), *stage)).collect();
    let requests = |stage: &&'a Stage| {
        let name = stage.name.as_str();
        stage.spec.requested_freight.iter().map(move |request| ((name, &request.origin), request))
    };
    let requests: FxHashMap<Key, &FreightRequest> = stages.iter().flat_map(requests).collect();
    let flaw = |request: &FreightRequest, upstream: &str| {
        let is_control_flow = by_name.get(upstream)?.is_control_flow();
        let needs_soak = request.sources.required_soak().ok().flatten().is_some_and(|soak| soak.is_positive());
        if !requests.contains_key(&(upstream, &request.origin)) {
            Some(format!("its upstream Stage {upstream} requests nothing from {}", request.origin))
        } else if is_control_flow && needs_soak {
            Some(format!("its upstream Stage {upstream} is control flow, where Freight never soaks"))
        } else if is_control_flow && listing.matched_upstream(&request.sources).is_some() {
            Some(format!("the policy is MatchUpstream, and {upstream} is control flow, which runs no Freight"))
        } else {
            None
        }
    };

    // Freight flows from the requests that need nothing more. What it never reaches is a dead end.
    let (mut lacking, mut downstream, mut reached) =
        (FxHashMap::default(), FxHashMap::<Key, Vec<Key>>::default(), vec![]);
    for (&key, request) in &requests {
        let sources = &request.sources;
        let needed = if sources.availability_strategy == Strategy::All { sources.stages.len() } else { 1 };
        let absent = sources.stages.iter().filter(|upstream| !by_name.contains_key(upstream.as_str())).count();
        if sources.direct || absent >= needed {
            reached.push(key);
            continue;
        }
        lacking.insert(key, needed - absent);
        for upstream in sources.stages.iter().filter(|upstream| flaw(request, upstream).is_none()) {
            downstream.entry((upstream, key.1)).or_default().push(key);
        }
    }
    while let Some(key) = reached.pop() {
        for next in downstream.remove(&key).unwrap_or_default() {
            match lacking.get_mut(&next) {
                Some(1) => reached.extend(lacking.remove(&next).map(|_| next)),
                Some(count) => *count -= 1,
                None => {}
            }
        }
    }

    let cause = |key: Key<'a>| {
        let (request, upstream) = (requests[&key], &requests[&key].sources.stages);
        let dry = upstream.iter().find(|upstream| lacking.contains_key(&(upstream.as_str(), key.1)));
        (upstream.iter().find_map(|upstream| flaw(request, upstream)))
            .or(dry.map(|upstream| format!("no Freight of {} can reach its upstream Stage {upstream}", key.1)))
            .unwrap_or_else(|| format!("it names no upstream Stage, and does not take from {} directly", key.1))
    };
    lacking.keys().map(|&key| (key, cause(key))).collect()
}
