//! The quick verdict on a resource that nothing has touched since its last sync, as most are.

use super::deployer_view::needs_objects;
use super::{Draft, Write, judge_write};
use crate::deploy::{Pair, PairedUnit};
use crate::kube::apply::{Mode, unchanged};
use crate::kube::normalize::{stored_form, strip_server_fields};
use crate::object::{Limits, Lookup, Result};
use crate::source::Document;

/// What [`judge_write`] gives, less the objects. `None` where it takes a prediction to tell.
pub fn judge_unchanged(unit: &PairedUnit, pair: &Pair, git: &Document, limits: &Limits) -> Result<Option<Draft>> {
    let policy = &pair.policy;
    let is_client_side = !policy.replace && matches!(policy.apply.mode, Mode::Auto | Mode::Client);
    if !is_client_side || !pair.live.is_some_and(Document::has_last_applied) {
        return Ok(None);
    }
    let mut write = Write::of_parts(unit, pair, git, unchanged::PARTS, limits)?;
    let is_sent_as_it_is = unit.policy.removed_again(&write.manifest).is_empty()
        && unit.policy.unsent(&write.manifest, policy).is_empty()
        && write.not_compared.is_empty();
    if !is_sent_as_it_is || policy.refusal.is_some() || needs_objects(&write) {
        return Ok(None);
    }
    let Some(mut live) = write.live.take() else { return Ok(None) };
    if !unchanged::is_unchanged(&write.request(), &mut live) {
        return Ok(None);
    }
    (write.live, write.is_unchanged) = (Some(live), true);
    let draft = judge_write(&write);
    if !has_nothing_to_add(write) {
        return Ok(None);
    }
    debug_assert_eq!(outline(&draft), outline(&judge_write(&Write::new(unit, pair, git, limits)?)), "{}", pair.id);
    Ok(Some(draft))
}

/// The checks that use up the objects.
fn has_nothing_to_add(write: Write) -> bool {
    let (Some(mut live), cluster) = (write.live, &write.unit.cluster) else { return false };
    if live.items(&["metadata", "managedFields"]).is_empty() {
        let fresh = stored_form(write.manifest, &cluster.registry);
        strip_server_fields(&mut live);
        if !unchanged::has_no_additions(&cluster.request(&fresh, Some(&live), &write.policy.apply), &live) {
            return false;
        }
    }
    // There is nothing to hide, but Argo CD cannot compare past an expression that never ends.
    let mut expressions = write.policy.rules.iter().filter(|rule| rule.is_expression()).peekable();
    if expressions.peek().is_none() {
        return true;
    }
    let stored = stored_form(live, &cluster.registry);
    expressions.all(|rule| rule.evaluate(&stored, write.limits).is_ok())
}

/// Every test that runs the binary holds the quick verdict to the full one.
fn outline(draft: &Draft) -> String {
    let Draft { verdict, differences, warnings } = draft;
    let counts = [differences.changes.len(), differences.ignored.len(), differences.unmanaged.len()];
    format!("{verdict:?} {counts:?} {warnings:?}")
}
