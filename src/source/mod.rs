//! Files, folders, stdin, Git revisions, Helm and Kustomize into objects.
//!
//! Reading makes an index: each [`Document`] knows its identity and its place in the text, and becomes a tree only
//! when a step asks for it.

mod budget;
mod document;
mod encoding;
mod filter;
mod folder;
pub mod git;
mod header;
mod index;
mod json;
mod leftovers;
mod location;
mod parts;
mod process;
mod reader;
pub mod snapshot;
mod write;
pub mod yaml;

pub use document::Document;
pub use filter::Filter;
pub use header::Owner;
pub use leftovers::abandon_all;
pub use location::Source;
pub use parts::Parts;
pub use reader::{Batch, Reader, Role};
pub use snapshot::Snapshot;
pub use write::write_whole;
