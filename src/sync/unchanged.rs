//! The quick verdict on a resource that nothing has touched since its last sync, as most are.

use super::deployer_view::needs_objects;
use super::{Draft, Write, judge_write};
use crate::deploy::{Pair, PairedUnit};
use crate::kube::apply::{Mode, unchanged};
use crate::kube::normalize::stored_form;
use crate::object::{Limits, Result};
use crate::source::Document;

/// What [`judge_write`] gives, less the objects. `None` where it takes a prediction to tell.
pub fn judge_unchanged(unit: &PairedUnit, pair: &Pair, git: &Document, limits: &Limits) -> Result<Option<Draft>> {
    let policy = &pair.policy;
    if pair.live.is_none() || policy.replace || !matches!(policy.apply.mode, Mode::Auto | Mode::Client) {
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
    if !rules_end(write) {
        return Ok(None);
    }
    debug_assert_eq!(outline(&draft), outline(&judge_write(&Write::new(unit, pair, git, limits)?)), "{}", pair.id);
    Ok(Some(draft))
}

/// There is nothing to hide, but Argo CD cannot compare past an expression that never ends.
fn rules_end(write: Write) -> bool {
    let mut expressions = write.policy.rules.iter().filter(|rule| rule.is_expression()).peekable();
    let Some(live) = write.live.filter(|_| expressions.peek().is_some()) else { return true };
    let stored = stored_form(live, &write.unit.cluster.registry);
    expressions.all(|rule| rule.evaluate(&stored, write.limits).is_ok())
}

/// Every test that runs the binary holds the quick verdict to the full one.
fn outline(draft: &Draft) -> String {
    let Draft { verdict, differences, warnings } = draft;
    let counts = [differences.changes.len(), differences.ignored.len(), differences.unmanaged.len()];
    format!("{verdict:?} {counts:?} {warnings:?}")
}
