//! What a prediction's changes do not show: hand edits that stay, edits in Git that do nothing, and guesses.

mod departures;
mod ineffective;
mod routine;
mod unmanaged;
mod warnings;

use std::cell::LazyCell;

use departures::{Departure, How};
use serde_json::Value;

use super::method::Method;
use super::outcome::{Outcome, as_created};
use super::{Ineffective, Request, Unmanaged};
use crate::kube::fieldset::Finder;
use crate::object::{Object, Warning};

#[derive(Default)]
pub struct Findings {
    pub unmanaged: Vec<Unmanaged>,
    pub ineffective: Vec<Ineffective>,
    pub warnings: Vec<Warning>,
}

pub fn review(request: &Request, method: &Method, outcome: &Outcome) -> Findings {
    let mut findings = Findings::default();
    let mut has_leftovers = false;
    if outcome.rejection.is_none() {
        findings.ineffective = ineffective::of_merge(request, outcome);
        if let Some(live) = &outcome.live {
            has_leftovers = sort_departures(&mut findings, live, request, method, outcome);
        }
    }
    findings.warnings = warnings::warnings(request, method, outcome, has_leftovers);
    findings
}

/// Files each way in which the prediction departs from Git. True if live has a field that someone may have set.
fn sort_departures(
    findings: &mut Findings,
    live: &Value,
    request: &Request,
    method: &Method,
    outcome: &Outcome,
) -> bool {
    let fresh = as_created(request, method, live.api_version());
    let departures = departures::find(&outcome.predicted, &fresh, request, method);
    let explained = ineffective::Explained::by(&findings.ineffective);
    let (live, last_fields) = (Finder::new(live), LazyCell::new(|| method.last_fields()));
    let mut has_leftovers = false;
    for departure in departures.iter().filter(|departure| !explained.covers(&departure.path)) {
        let Departure { path, how, is_routine } = departure;
        let found = live.locate(path);
        match (how, found) {
            (How::Unmet, _) if !is_routine => findings.ineffective.push(ineffective::unmet(path)),
            (How::Extra, Some((path, _))) if ineffective::was_applied(&path, &last_fields, &live) => {
                findings.ineffective.push(ineffective::not_removed(path, method));
            }
            (How::Extra, Some((path, value))) => {
                has_leftovers |= !is_routine;
                findings.unmanaged.extend(unmanaged::hand_edit(path, value, *is_routine, method));
            }
            _ => {}
        }
    }
    has_leftovers
}
