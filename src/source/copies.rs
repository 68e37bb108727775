//! Two live copies of one object.

use super::Document;
use crate::lang::Parts;
use crate::object::{Code, Lookup, Object, Warning};

const VERSION: Parts = Parts::Only(&[("metadata", Parts::Only(&[("resourceVersion", Parts::All)]))]);

/// The copy that counts: the newer where the two tell, and else the one that was read `later`.
pub fn newer_copy<'a>(earlier: &'a Document, later: &'a Document, warnings: &mut Vec<Warning>) -> &'a Document {
    // Two queries that overlap give the same object twice.
    if earlier.same_as(later).unwrap_or(false) {
        return later;
    }
    let version =
        |copy: &Document| copy.parse_parts(VERSION).ok()?.text(&["metadata", "resourceVersion"]).parse::<u128>().ok();
    let is_one_object = !earlier.uid().is_empty() && earlier.uid() == later.uid();
    let (kept, other, why) = match version(earlier).zip(version(later)).filter(|_| is_one_object) {
        Some((first, second)) if first > second => (earlier, later, "this newer copy is used"),
        Some((first, second)) if first < second => (later, earlier, "this newer copy is used"),
        _ => (later, earlier, "this copy is used, because it comes last"),
    };
    let message = format!("{} is also in the dump at {}; {why}", kept.id(), other.origin());
    warnings.push(Code::RepeatedLiveObject.warn(message).at(kept.origin()));
    kept
}
