//! Files, folders, stdin, Git revisions, Helm and Kustomize into objects.
//!
//! Reading makes an index: each [`Document`] knows its identity and its place in the text, and becomes a tree only
//! when a step asks for it.

mod budget;
mod document;
mod encoding;
mod filter;
mod folder;
mod git;
mod header;
pub mod helm;
mod index;
mod json;
pub mod kustomize;
mod leftovers;
mod location;
mod memo;
mod parts;
mod process;
mod reader;
pub mod snapshot;
mod tools;
pub mod tree;
mod url;
pub mod versions;
mod work_tree;
mod write;
pub mod yaml;

pub use document::Document;
pub use encoding::decode;
pub use filter::Filter;
pub use folder::{may_hold_objects, origin_of};
#[cfg(fuzzing)]
pub use index::agreement::assert_readers_agree;
pub use leftovers::abandon_all;
pub use location::Source;
pub use memo::Memo;
pub use parts::Parts;
pub use reader::{Batch, Reader, Role};
pub use snapshot::Snapshot;
pub use tools::{Capabilities, Downloads, Tools};
pub use url::{RepoUrl, is_git_server};
pub use work_tree::{Placed, WorkTree, counterpart, exists, is_chart_or_kustomization, place_at_revision};
pub use write::{write_below, write_whole};
