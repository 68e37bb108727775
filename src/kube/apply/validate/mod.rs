//! Refusals: what the API server would not store, and why.
//!
//! A false refusal blocks a good merge, so every rule errs towards silence. In particular, a violation that the live
//! object also has is never reported: this cluster has shown that it takes it.

mod constraints;
mod cron;
mod decoding;
mod format;
mod node;
mod rejection;
mod rule;
mod transitions;
mod updates;
mod values;
mod version;

pub use cron::Schedule;
use node::Node;
pub use rejection::{Reason, RejectedBy, Rejection};
use serde_json::Value;
pub use updates::FORCE_HINT;

use crate::kube::schema::{Registry, Type};
use crate::object::Object;

/// How a manifest reaches the server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    pub server_side: bool,
    /// It is sent whole, and no copy of it is kept.
    pub replace: bool,
    /// The object that it updates, as dumped.
    pub live: Option<&'a Value>,
    /// `Validate=false`.
    pub drop_unknown_fields: bool,
    /// The dump shows the manifest's `apiVersion` in use.
    pub still_served: bool,
}

/// What stops a manifest before it is merged.
pub fn manifest(git: &Value, registry: &Registry, options: Options) -> Option<Rejection> {
    content(git, registry, options).or_else(|| decoding::too_long(git, options))
}

/// An unserved version, a wrong type or an unknown field.
pub fn content(git: &Value, registry: &Registry, options: Options) -> Option<Rejection> {
    version::unserved(git, registry, options.still_served)
        .or_else(|| decoding::rejection(git, registry.kind(git.api_version(), git.kind())?, options))
}

/// The first value in an object of a built-in kind that Go could not decode. Unknown fields are no fault.
pub fn wrong_type(object: &Value) -> Option<Rejection> {
    let options = Options { drop_unknown_fields: true, ..Options::default() };
    decoding::rejection(object, Registry::default().kind(object.api_version(), object.kind())?, options)
}

/// What stops the merged object from being stored. Both objects are normalized and in one API version;
/// `live` keeps its status, on which some rules depend.
pub fn object(predicted: &Value, live: Option<&Value>, registry: &Registry) -> Option<Rejection> {
    let schema = registry.kind(predicted.api_version(), predicted.kind());
    let ty = schema.map_or(Type::any(), |schema| schema.root());
    let (new, old) = (Node::root(predicted, ty), live.map(|live| Node::root(live, ty)));
    // Invalid comes first, because recreating the object, the way out of the other, would not help.
    values::rejection(new, old, schema)
        .or_else(|| transitions::rejection(new, old?))
        .or_else(|| updates::rejection(new, old?))
}
