//! The commonest case of all: Git is what was applied last, live still holds it, and no person has added to it.
//!
//! kubectl's patch is then empty, so nothing is sent, and there is nothing to predict or to explain.

use serde_json::{Map, Value};

use super::managers::{Actor, is_client_side_apply};
use super::validate::{self, Options};
use super::{Mode, Request, client, review};
use crate::kube::fieldset::{Entry, Operation, Ownership};
use crate::lang::Parts;
use crate::object::{LAST_APPLIED, Lookup, Object, object_at};

const PRESENCE: Parts = Parts::Only(&[]);

/// All that tells one kind of field manager from another.
const SIGNS_OF_ACTOR: Parts = Parts::Only(&[
    ("f:status", PRESENCE),
    (
        "f:metadata",
        Parts::Only(&[
            ("f:ownerReferences", PRESENCE),
            ("f:annotations", Parts::Only(&[("f:kubectl.kubernetes.io/last-applied-configuration", PRESENCE)])),
        ]),
    ),
]);

/// What [`is_unchanged`] reads of a live object. The status and the managers' fields are about half of a dump.
pub const PARTS: Parts = Parts::AllBut(&[
    ("status", Parts::Nothing),
    ("metadata", Parts::AllBut(&[("managedFields", Parts::AllBut(&[("fieldsV1", SIGNS_OF_ACTOR)]))])),
]);

/// Whether a prediction would find no change, refusal or warning. False where it cannot tell quickly.
///
/// `live` stands in for that of `request`, and is of no further use where the answer is false.
pub fn is_unchanged(request: &Request, live: &mut Value) -> bool {
    let Request { git, registry, drop_unknown_fields, still_served, .. } = *request;
    let options = Options { live: Some(live), drop_unknown_fields, still_served, ..Options::default() };
    matches!(request.mode, Mode::Auto | Mode::Client)
        && !request.replace
        && has_only_routine_writers(live)
        && live.annotation(LAST_APPLIED).is_some_and(|last| is_record_of(git, last))
        && validate::content(git, registry, options).is_none()
        && review::unenforced_egress(git, live).is_none()
        && client::has_empty_patch(live, request)
}

/// Without `managedFields`, only a look at every field shows that none was added by hand.
///
/// The Git of `request` is in its stored form, and `live` lacks the server's own fields.
pub fn has_no_additions(request: &Request, live: &Value) -> bool {
    let schema = request.registry.kind(live.api_version(), live.kind());
    schema.is_some_and(|schema| {
        review::deviations(live, request.git, request, schema.root()).iter().all(|deviation| deviation.is_routine)
    })
}

/// One client-side apply, and controllers, as far as the dump names any.
fn has_only_routine_writers(live: &Value) -> bool {
    let ownership = Ownership::of(live);
    let entries = ownership.entries();
    let is_routine = |entry: &Entry| match Actor::of(entry, &ownership) {
        Actor::Editor => false,
        Actor::Controller => !entry.is(Operation::Apply),
        Actor::Kubectl | Actor::DeployTool | Actor::Unknown => is_client_side_apply(entry),
    };
    let applies = entries.iter().filter(|entry| is_client_side_apply(entry)).count();
    (applies == 1 || entries.is_empty()) && entries.iter().all(is_routine)
}

/// Whether `last` is the text that kubectl records of `git`. Writing it is far quicker than reading it.
fn is_record_of(git: &Value, last: &str) -> bool {
    let mut text = Vec::with_capacity(last.len());
    let mut metadata = git["metadata"].clone();
    object_at(&mut metadata, &["annotations"]);
    let fields = git.entries(&[]).map(|(key, value)| (key, if key == "metadata" { &metadata } else { value }));
    if serde::Serializer::collect_map(&mut serde_json::Serializer::new(&mut text), fields).is_err() {
        return false;
    }
    // Go escapes more characters, such as `<` and `&`.
    last.trim_end().as_bytes() == text || (last.contains("\\u") && is_same_json(last.as_bytes(), &text))
}

fn is_same_json(one: &[u8], other: &[u8]) -> bool {
    let read = |text| serde_json::from_slice::<Map<String, Value>>(text).ok();
    read(one).is_some_and(|one| Some(one) == read(other))
}
