//! What a prediction's changes do not show: hand edits that stay, edits in Git that do nothing, and guesses.

mod deviations;
mod ineffective;
pub(super) mod routine;
mod unmanaged;
mod warnings;

use std::cell::LazyCell;

pub use deviations::find as deviations;
use deviations::{Deviation, DeviationKind};
pub use ineffective::unenforced_egress;
use serde_json::Value;

use super::applied::{Applied, as_created};
use super::method::Method;
use super::{Ineffective, Request, Unmanaged};
use crate::kube::fieldset::Finder;
use crate::object::{Object, Warning};

#[derive(Default)]
pub struct Review {
    pub unmanaged: Vec<Unmanaged>,
    pub ineffective: Vec<Ineffective>,
    pub warnings: Vec<Warning>,
}

pub fn review(request: &Request, method: &Method, applied: &Applied) -> Review {
    let mut review = Review::default();
    let mut has_leftovers = false;
    if applied.rejection.is_none() {
        review.ineffective = ineffective::of_merge(request, applied);
        if let Some(live) = &applied.live {
            has_leftovers = sort_deviations(&mut review, live, request, method, applied);
        }
    }
    review.warnings = warnings::warnings(request, method, applied, has_leftovers);
    review
}

/// Files each way in which the prediction deviates from Git. True if live has a field that someone may have set.
fn sort_deviations(review: &mut Review, live: &Value, request: &Request, method: &Method, applied: &Applied) -> bool {
    let fresh = as_created(request, method, live.api_version());
    let schema = request.registry.alike(applied.predicted.api_version(), applied.predicted.kind());
    let deviations = deviations(&applied.predicted, &fresh, request, schema.map_or(&method.root, |it| it.root()));
    let explained = ineffective::Explained::by(&review.ineffective);
    let (live, last_fields) = (Finder::new(live), LazyCell::new(|| method.last_fields()));
    let mut has_leftovers = false;
    for deviation in deviations.iter().filter(|deviation| !explained.covers(&deviation.path)) {
        let Deviation { path, kind, is_routine } = deviation;
        let found = live.locate(path);
        match (kind, found) {
            (DeviationKind::Unmet, _) if !is_routine => review.ineffective.push(ineffective::unmet(path)),
            (DeviationKind::Extra, Some((path, _))) if ineffective::was_applied(&path, &last_fields, &live) => {
                review.ineffective.push(ineffective::not_removed(path, method));
            }
            (DeviationKind::Extra, Some((path, value))) => {
                has_leftovers |= !is_routine;
                review.unmanaged.extend(unmanaged::hand_edit(path, value, *is_routine, method));
            }
            _ => {}
        }
    }
    has_leftovers
}
