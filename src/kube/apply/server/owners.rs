//! What the manager owned before a server-side apply, and what anyone owns after it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::Value;

use super::claims;
use crate::kube::apply::method::Method;
use crate::kube::apply::{Migration, Request};
use crate::kube::fieldset::{Entry, FieldSet, Operation};
use crate::object::{Lookup, Object};

/// Which fields count as the manager's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Previous {
    Own,
    /// Also those that it takes over from client-side apply.
    WithClientSide,
    /// The same, just after it has applied Git in Git's API version.
    AfterOwnApply,
}

pub struct Owners<'a> {
    pub previous: Cow<'a, FieldSet<'a>>,
    pub previous_version: &'a str,
    /// What Git claims, and what other managers own.
    pub owned: FieldSet<'a>,
    /// The API versions of Git and of other managers that are not `previous_version`.
    pub other_versions: BTreeSet<&'a str>,
}

impl<'a> Owners<'a> {
    /// `None` where the manager owned nothing, so that nothing can be removed.
    pub fn of(request: &Request<'a>, method: &'a Method, previous: Previous) -> Option<Self> {
        if method.ownership.is_empty() {
            return Self::guess(request, method);
        }
        let is_own = |entry: &Entry| entry.manager == method.manager && entry.is(Operation::Apply);
        let is_moved = |entry: &Entry| previous != Previous::Own && method.migrates(entry, request.migration);
        let (ours, others): (Vec<_>, Vec<_>) =
            method.ownership.entries().iter().partition(|entry| is_own(entry) || is_moved(entry));
        let previous_version = match previous {
            Previous::AfterOwnApply => request.git.api_version(),
            _ => method.applied_entry().or(ours.first().copied())?.api_version,
        };
        // Sets in different versions cannot be joined, and the migration drops such a one.
        let mut sets = ours.iter().filter(|entry| entry.api_version == previous_version).map(|entry| entry.fields());
        let mut previous = Cow::Borrowed(sets.next()?);
        sets.for_each(|set| previous.to_mut().absorb(set.clone()));
        let mut owned = claims(request.git, &method.root);
        others.iter().for_each(|entry| owned.absorb(entry.fields().clone()));
        let versions = others.iter().map(|entry| entry.api_version).chain([request.git.api_version()]);
        let other_versions = versions.filter(|version| *version != previous_version).collect();
        Some(Self { previous, previous_version, owned, other_versions })
    }

    /// With no `managedFields`: the manager alone owns the last-applied manifest, and others the rest of the metadata.
    fn guess(request: &Request<'a>, method: &'a Method) -> Option<Self> {
        let last = method.last_applied.as_ref().filter(|_| request.migration != Migration::Never)?;
        let mut metadata = FieldSet::default();
        for map in ["annotations", "labels"] {
            metadata.add_field(map, keys_added_since(last, request.live?, map));
        }
        let mut owned = claims(request.git, &method.root);
        owned.add_field("metadata", metadata);
        let (previous, previous_version) = (Cow::Owned(claims(last, &method.root)), last.api_version());
        let other_versions = [request.git.api_version()].into_iter().filter(|git| *git != previous_version).collect();
        Some(Self { previous, previous_version, owned, other_versions })
    }
}

fn keys_added_since<'a>(last: &Value, live: &'a Value, map: &str) -> FieldSet<'a> {
    let mut added = FieldSet::default();
    for (key, _) in live.entries(&["metadata", map]).filter(|(key, _)| last.at(&["metadata", map, key]).is_none()) {
        added.add_field(key, FieldSet::leaf());
    }
    added
}
