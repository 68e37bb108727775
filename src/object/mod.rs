//! A Kubernetes object, its identity, where it came from, and the small types that every layer shares.
//!
//! An object is a plain [`serde_json::Value`], so that no field of the user's is ever lost to a typed view.

mod access;
mod code;
pub mod credentials;
mod destination;
mod duration;
mod error;
pub mod hidden;
mod id;
mod limits;
mod origin;
mod path;
mod path_pattern;
mod pattern;
mod pointer;
mod quantity;
mod release;
pub mod secret;
mod selector;
mod target;
mod typed;
mod verdict;
mod warning;
pub mod words;

pub use access::{LAST_APPLIED, Lookup, Object, drop_nulls, object_at};
pub use code::Code;
pub use destination::Destination;
pub use duration::GoDuration;
pub use error::{Error, Result};
pub use id::{ARGO_GROUP, CRD_GROUP, CRD_KIND, GroupKind, KARGO_GROUP, ResourceId, split_api_version};
pub use limits::Limits;
pub use origin::Origin;
pub use path::{FieldPath, ItemKey, Step};
pub use path_pattern::{PathPattern, Segment};
pub use pattern::Pattern;
pub use pointer::Pointer;
pub use quantity::*;
pub use release::Release;
pub use selector::LabelSelector;
pub use target::FieldTarget;
pub use typed::typed;
pub use verdict::{Action, SyncStatus};
pub use warning::Warning;
