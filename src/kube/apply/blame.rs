//! Why a sync changes a field: because Git changed, or because live did.

use serde::Serialize;
use serde_json::Value;

use super::applied::Applied;
use super::managers::Actor;
use super::method::Method;
use super::{Prediction, Request, patch};
use crate::kube::fieldset::{Entry, Finder};
use crate::object::{FieldPath, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// Git has changed since the last sync.
    Git,
    /// Someone else has changed the live object.
    Drift,
    /// The last sync's own write was altered on its way into storage, as by a mutating webhook.
    Admission,
    Unknown,
}

pub struct Blame<'a> {
    method: Method<'a>,
    live: Option<Finder<&'a Value>>,
    predicted: Finder<&'a Value>,
    /// What a sync would store if Git were still the last-applied manifest. What it changes too is not Git's doing.
    unedited: Option<Finder<Value>>,
    /// The manifest before the change under review and after it, where nothing records the last-applied one.
    edit: Option<(Finder<Value>, Finder<&'a Value>)>,
}

impl<'a> Blame<'a> {
    pub fn new(request: &Request<'a>, prediction: &'a Prediction) -> Self {
        let method = Method::of(request);
        let last = method.last_manifest().filter(|last| last.is(request.git.group(), request.git.kind()));
        let unedited = last.map(|git| {
            let request = Request { git, ..*request };
            Finder::new(Applied::of(&request, &Method::of(&request)).predicted)
        });
        let live = prediction.live.as_ref().map(Finder::new);
        let edit = patch::likely_manifest(request).map(|before| (Finder::new(before), Finder::new(request.git)));
        Self { method, live, predicted: Finder::new(&prediction.predicted), unedited, edit }
    }

    /// The cause of the change at `path`, and the manager, other than the sync's, that last wrote the live value.
    pub fn of(&self, path: &FieldPath) -> (Cause, Option<&Entry<'a>>) {
        let Some(live) = &self.live else { return (Cause::Git, None) };
        let owners = self.method.ownership.owners(path);
        let (syncs, others): (Vec<_>, Vec<_>) = owners.into_iter().partition(|entry| self.method.is_sync(entry));
        let other = others.into_iter().max_by_key(|entry| entry.time);
        let (from, to) = (live.find(path), self.predicted.find(path));
        let is_edited = || self.edit.as_ref().is_some_and(|(before, after)| before.find(path) != after.find(path));
        let cause = match &self.unedited {
            Some(unedited) if unedited.find(path) != to => Cause::Git,
            // A sync that still owns a value wrote it. A new order leaves a list's owners as they were.
            Some(_) if other.is_none() && !syncs.is_empty() && from.is_some() && !are_lists(from, to) => {
                Cause::Admission
            }
            Some(_) => Cause::Drift,
            None if syncs.is_empty() && !is_edited() => self.without_sync_as_owner(other, from),
            None => Cause::Git,
        };
        (cause, other)
    }

    /// With no last-applied manifest, ownership is all that there is to go by.
    fn without_sync_as_owner(&self, other: Option<&Entry>, live_value: Option<&Value>) -> Cause {
        let was_synced = self.method.ownership.entries().iter().any(|entry| self.method.is_sync(entry));
        match other {
            Some(entry) if was_synced || self.method.actor(entry) == Actor::Editor => Cause::Drift,
            // A value that nobody owns is a default, which Git now overrides.
            None if was_synced && live_value.is_some() => Cause::Git,
            // A removal leaves no trace, so a field that a person has removed looks like one that Git has added.
            _ => Cause::Unknown,
        }
    }
}

fn are_lists(from: Option<&Value>, to: Option<&Value>) -> bool {
    from.is_some_and(Value::is_array) && to.is_some_and(Value::is_array)
}
