//! Refusals: what the API server would not store, and why.

mod rejection;

use serde_json::Value;

pub use rejection::{Reason, Rejection};

use crate::schema::Registry;

/// How a manifest reaches the server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub server_side: bool,
    /// Whether there is a live object for it to update.
    pub exists: bool,
    /// `Validate=false`.
    pub drop_unknown_fields: bool,
    /// The dump shows the manifest's `apiVersion` in use.
    pub still_served: bool,
}

/// What stops a manifest before it is merged: an unserved version, a wrong type or an unknown field.
pub fn manifest(_git: &Value, _registry: &Registry, _options: Options) -> Option<Rejection> {
    None
}

/// What stops the merged object from being stored. Both objects are normalized and in one API version;
/// `live` keeps its status, on which some rules depend.
pub fn object(_predicted: &Value, _live: Option<&Value>, _registry: &Registry) -> Option<Rejection> {
    None
}
