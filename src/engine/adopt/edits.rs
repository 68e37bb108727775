//! Which of a resource's differences are hand edits, and whether another manifest would end them and nothing else.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::deploy::{Pair, PairedUnit};
use crate::kube::apply::{Actor, Cause};
use crate::kube::fieldset::Ownership;
use crate::object::{FieldPath, Limits, Result, SyncStatus};
use crate::report::Change;
use crate::source::Document;
use crate::sync::{Draft, Write, judge_write};

/// One manifest held against the live object of a resource.
pub struct Edits {
    /// Normalized.
    pub live: Value,
    /// Where live is as a person left it, and Git is not.
    pub by_hand: Vec<FieldPath>,
    /// The other fields that a sync would change, each with its new value.
    pending: FxHashSet<(String, Option<Value>)>,
    /// What may be a hand edit and cannot be adopted, each with the reason.
    pub unclear: Vec<(FieldPath, &'static str)>,
    /// Values are encrypted, templated or concealed.
    pub is_opaque: bool,
    is_rejected: bool,
}

impl Edits {
    /// The error inside is why the files cannot tell.
    pub fn of(unit: &PairedUnit, pair: &Pair, manifest: &Document, limits: &Limits) -> Result<Result<Self, String>> {
        let write = Write::new(unit, pair, manifest, limits)?;
        let Draft { verdict, differences, .. } = judge_write(&write);
        let live =
            differences.objects.and_then(|objects| objects.live).filter(|_| verdict.sync != Some(SyncStatus::Unknown));
        let Some((live, dumped)) = live.zip(write.live.as_ref()) else {
            return Ok(Err(verdict.message.unwrap_or_default()));
        };
        let ownership = Ownership::of(dumped);
        let actor = |change: &Change| {
            let entry = ownership.entries().iter().find(|entry| Some(entry.manager) == change.manager.as_deref())?;
            Some(Actor::of(entry, &ownership))
        };
        let mut edits = Self {
            live,
            by_hand: differences.unmanaged.into_iter().map(|edit| edit.path).collect(),
            pending: FxHashSet::default(),
            unclear: Vec::new(),
            is_opaque: !write.not_compared.is_empty() || pair.live.is_some_and(Document::is_concealed),
            is_rejected: verdict.rejected.is_some(),
        };
        for change in differences.changes {
            let is_scaled =
                change.path.starts_with(&["spec", "replicas"]) && unit.cluster.autoscaler_of(&pair.id).is_some();
            let why = match (change.cause, actor(&change)) {
                _ if unit.policy.is_tracking_field(&change.path) => None,
                (Cause::Drift, _) if is_scaled => Some("an autoscaler sets it; leave it out of Git"),
                (Cause::Drift, Some(Actor::Controller | Actor::DeployTool)) => Some("a program wrote it, not a person"),
                (Cause::Drift, _) => {
                    edits.by_hand.push(change.path);
                    continue;
                }
                (Cause::Git, Some(Actor::Editor)) => Some("Git has changed it too, and Git's change stays"),
                (Cause::Unknown, _) => Some("nothing shows whether Git or a person changed it"),
                (Cause::Git | Cause::Admission, _) => None,
            };
            edits.unclear.extend(why.map(|why| (change.path.clone(), why)));
            edits.pending.insert((change.path.to_string(), change.to));
        }
        Ok(Ok(edits))
    }

    /// Whether, against `before`, a sync would still do all that Git had pending, and nothing new.
    pub fn keeps_pending(&self, before: &Self) -> bool {
        self.pending == before.pending && (!self.is_rejected || before.is_rejected)
    }

    pub fn settles(&self, before: &Self) -> bool {
        self.by_hand.is_empty() && self.keeps_pending(before)
    }
}
