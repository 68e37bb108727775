//! How Git is applied to one object, and what the live object records of earlier applies.

use std::borrow::Cow;
use std::cell::LazyCell;

use serde_json::Value;

use super::managers::{ARGO_CD, Actor, KUBECTL_CLIENT_SIDE, KUBECTL_SERVER_SIDE, is_client_side_apply};
use super::{LastManifest, Migration, Mode, Rejection, Request, patch, server, validate};
use crate::kube::fieldset::{Entry, FieldSet, Operation, Ownership};
use crate::kube::schema::Type;
use crate::object::{LAST_APPLIED, Object};

pub struct Method<'a> {
    pub server_side: bool,
    pub manager: &'a str,
    pub migrated_manager: &'a str,
    /// `last_applied` was pieced together from `managedFields`, so it does not show what Git had.
    is_pieced_together: bool,
    /// The manifest of the last client-side apply.
    pub last_applied: Option<Value>,
    pub ownership: Ownership<'a>,
    /// The kind's type in Git's API version, or what can be inferred of it.
    pub root: Cow<'a, Type>,
}

impl<'a> Method<'a> {
    pub fn of(request: &Request<'a>) -> Self {
        let live = request.live.unwrap_or(&Value::Null);
        let ownership = Ownership::of(live);
        let root = match request.registry.alike(request.git.api_version(), request.git.kind()) {
            Some(schema) => Cow::Borrowed(schema.root()),
            None => Cow::Owned(server::inferred_type(&ownership)),
        };
        let last_applied = live.annotation(LAST_APPLIED).and_then(|json| serde_json::from_str(json).ok());
        let last_applied = last_applied.filter(Value::is_object);
        let applier =
            matches!(request.mode, Mode::Auto | Mode::Server).then(|| applier(request, &ownership, &root)).flatten();
        let server_side = match request.mode {
            _ if request.replace => false,
            Mode::Client | Mode::Patch => false,
            Mode::Server => true,
            Mode::Auto => {
                applier.is_some()
                    || (last_applied.is_none() && (has_lost_every_field(&ownership) || fits_only_server_side(request)))
            }
        };
        let manager = request.field_manager.or(applier).unwrap_or(ARGO_CD);
        let migrated_manager = request.migrated_manager.unwrap_or(KUBECTL_CLIENT_SIDE);
        let is_pieced_together = request.lacks_last_manifest();
        let last_applied = match (request.mode, request.previous) {
            (Mode::Patch, Some(LastManifest::Recorded(previous))) => previous.parse().ok(),
            (Mode::Patch, _) => patch::manifest_from_fields(request, &ownership, manager, &root),
            _ => last_applied,
        };
        Self { is_pieced_together, server_side, manager, migrated_manager, last_applied, ownership, root }
    }

    /// False for a kind with no CRD, whose defaults cannot be told from other values.
    pub fn has_schema(&self) -> bool {
        matches!(self.root, Cow::Borrowed(_))
    }

    /// What stops the manifest before it is merged.
    pub fn refusal(&self, request: &Request) -> Option<Rejection> {
        refusal(request, self.server_side)
    }

    /// What the manager owns from its last server-side apply.
    pub fn applied_entry(&self) -> Option<&Entry<'a>> {
        self.ownership.entries().iter().find(|entry| entry.manager == self.manager && entry.is(Operation::Apply))
    }

    /// The last-applied manifest, unless a server-side apply has since left it behind. Only kubectl's keeps it current.
    pub fn last_manifest(&self) -> Option<&Value> {
        let is_stale = self.server_side && self.manager != KUBECTL_SERVER_SIDE && self.applied_entry().is_some();
        self.last_applied.as_ref().filter(|_| !is_stale && !self.is_pieced_together)
    }

    /// The fields that Git had at the last sync, as far as the object records them.
    pub fn last_fields(&self) -> Cow<'_, FieldSet<'_>> {
        match (self.last_manifest(), self.applied_entry()) {
            (Some(manifest), _) => Cow::Owned(server::claims(manifest, &self.root)),
            (None, Some(entry)) if self.server_side => Cow::Borrowed(entry.fields()),
            (None, _) => Cow::Owned(FieldSet::default()),
        }
    }

    /// Whether server-side apply takes over the fields of `entry`.
    pub fn migrates(&self, entry: &Entry, migration: Migration) -> bool {
        match migration {
            Migration::Never => false,
            Migration::AllOfKubectl => {
                let is_update =
                    ["before-first-apply", self.manager].contains(&entry.manager) && entry.is(Operation::Update);
                entry.subresource.is_empty() && (entry.manager.starts_with("kubectl") || is_update)
            }
            Migration::AfterApply => is_client_side_apply(entry),
            Migration::BeforeApply => {
                is_client_side_apply(entry) || (entry.manager == self.migrated_manager && entry.is(Operation::Update))
            }
        }
    }

    /// Whether `entry` comes from a sync, and not from someone else's write.
    pub fn is_sync(&self, entry: &Entry) -> bool {
        (entry.manager == self.manager && entry.subresource.is_empty())
            || is_client_side_apply(entry)
            || (self.last_manifest().is_none() && self.actor(entry) == Actor::DeployTool)
    }

    pub fn actor(&self, entry: &Entry) -> Actor {
        Actor::of(entry, &self.ownership)
    }
}

fn refusal(request: &Request, server_side: bool) -> Option<Rejection> {
    let Request { replace, drop_unknown_fields, still_served, .. } = *request;
    // Like a replace, a patch adds no annotation that would have to fit.
    let replace = replace || request.mode == Mode::Patch;
    let options = validate::Options { server_side, replace, live: request.live, drop_unknown_fields, still_served };
    validate::manifest(request.git, request.registry, options)
}

/// An applier's entry goes with its last field. If only editors are left, none of which creates objects, there was one.
fn has_lost_every_field(ownership: &Ownership) -> bool {
    !ownership.is_empty() && ownership.entries().iter().all(|entry| Actor::of(entry, ownership) == Actor::Editor)
}

/// A big CRD that is live cannot have got there by client-side apply, whose annotation has no room for it.
fn fits_only_server_side(request: &Request) -> bool {
    request.live.is_some() && refusal(request, false).is_some() && refusal(request, true).is_none()
}

/// The manager that syncs this object by server-side apply, if one does.
///
/// Controllers apply too, and an object can go back to client-side apply, so an `Apply` entry alone proves nothing.
fn applier<'a>(request: &Request, ownership: &Ownership<'a>, root: &Type) -> Option<&'a str> {
    let is_named = |entry: &Entry| match request.field_manager {
        Some(name) => entry.manager == name,
        None => Actor::of(entry, ownership) == Actor::DeployTool,
    };
    let entries = |operation| ownership.entries().iter().filter(move |entry| entry.is(operation));
    let claims = LazyCell::new(|| server::claims(request.git, root));
    let share = |entry: &Entry| entry.fields().overlap(&claims);

    let named = entries(Operation::Apply).filter(|entry| is_named(entry)).max_by_key(|entry| entry.time);
    let applier = named.or_else(|| {
        let could_sync = |entry: &&Entry| match Actor::of(entry, ownership) {
            Actor::Kubectl => true,
            Actor::Controller => false,
            _ => share(entry) > 0,
        };
        let best = entries(Operation::Apply).filter(could_sync).max_by_key(|entry| share(entry))?;
        let owns_more = |entry: &Entry| Actor::of(entry, ownership) != Actor::Editor && share(entry) > share(best);
        (request.mode == Mode::Server || !entries(Operation::Update).any(owns_more)).then_some(best)
    })?;
    let went_back = entries(Operation::Update).any(|entry| entry.time > applier.time && is_client_side_apply(entry));
    (request.mode == Mode::Server || !went_back).then_some(applier.manager)
}
