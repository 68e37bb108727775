//! A Namespace that is on its way out takes no new object.

use super::request::{Operation, Request};
use super::review::{Check, Refusal};
use super::timeline::{Found, View};
use crate::kube::apply::RejectedBy;
use crate::object::Lookup;

/// One that never existed has refused the write before admission is asked.
pub fn check(view: View, request: &Request) -> Check {
    let name = &request.id.namespace;
    if request.operation != Operation::Create || name.is_empty() {
        return Ok(());
    }
    let (state, pruned) = match view.find("", "Namespace", "", name) {
        Found::Absent(pruned @ Some(_)) => ("is pruned first", pruned),
        Found::Present(it) if view.value(it).at(&["metadata", "deletionTimestamp"]).is_some() => {
            ("is being deleted", None)
        }
        _ => return Ok(()),
    };
    let message = format!("the Namespace {name} {state}, so nothing can be created in it");
    Err(Refusal::new(RejectedBy::MissingObject, message).caused_by(pruned))
}
