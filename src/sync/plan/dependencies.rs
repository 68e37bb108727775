//! Units that wait for others: their order, and what holds them back.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Plan;
use super::forecast::{Obstacle, follow};
use crate::report::plan::{Forecast, Outcome};
use crate::sync::JudgedUnit;

/// The `plans` of `units`, each after those that it depends on. One that cannot finish holds back its dependants.
pub fn in_order(units: &[&JudgedUnit], plans: Vec<Plan>) -> Vec<Plan> {
    let mut places: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (place, unit) in units.iter().enumerate() {
        unit.paired.unit.definition.iter().for_each(|definition| places.entry(&definition.id).or_default().push(place));
    }
    let needs = |place: usize| {
        let own = units[place].paired;
        // Of namesakes in several clusters, it means the one in its own.
        let nearest = |all: &Vec<usize>| {
            all.iter().copied().min_by_key(|other| !Arc::ptr_eq(&units[*other].paired.cluster, &own.cluster))
        };
        own.unit.dependencies.on.iter().filter_map(|id| Some((id, nearest(places.get(id)?)?))).collect::<Vec<_>>()
    };
    let (mut plans, mut ordered): (Vec<_>, _) = (plans.into_iter().map(Some).collect(), Vec::new());
    let (mut outcomes, mut is_seen) = (vec![Outcome::Passes; units.len()], vec![false; units.len()]);
    let mut ahead: Vec<_> = (0..units.len()).rev().map(|place| (place, false)).collect();
    while let Some((place, are_needs_done)) = ahead.pop() {
        if !std::mem::replace(&mut is_seen[place], true) {
            ahead.push((place, true));
            ahead.extend(needs(place).into_iter().rev().map(|(_, need)| (need, false)));
        } else if let Some(mut plan) = plans[place].take_if(|_| are_needs_done) {
            let satisfied = &units[place].paired.unit.dependencies.satisfied;
            for (id, need) in needs(place).into_iter().filter(|(id, _)| !satisfied.contains(id)) {
                let (outcome, state) = match outcomes[need] {
                    Outcome::Waits => (Outcome::Waits, "is held up"),
                    Outcome::Fails => (Outcome::Waits, "fails"),
                    Outcome::Unknown => (Outcome::Unknown, "cannot be judged"),
                    _ => continue,
                };
                hold_back(&mut plan.forecast, outcome, format!("it depends on {id}, which {state}"));
            }
            outcomes[place] = plan.forecast.outcome;
            ordered.push(plan);
        }
    }
    ordered
}

/// Keeps the sync from starting. One that would fail anyway still says so.
pub fn hold_back(forecast: &mut Forecast, outcome: Outcome, why: String) {
    if forecast.outcome > outcome || (forecast.outcome == outcome && forecast.stops_at.is_none()) {
        return forecast.reasons.push(why);
    }
    let obstacle = Obstacle { outcome, reasons: vec![why] };
    let held = follow(forecast.application.take(), std::mem::take(&mut forecast.waves), Some(obstacle));
    *forecast = Forecast { noun: forecast.noun, ..held };
}
