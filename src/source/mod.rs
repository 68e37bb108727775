//! Files, folders, stdin, Git revisions and snapshots into indexed documents.
//!
//! Reading makes an index: each [`Document`] knows its identity and its place in the text, and becomes a tree only
//! when a step asks for it.

mod budget;
mod copies;
mod document;
mod filter;
mod folder;
mod git;
mod header;
mod index;
pub mod ledger;
pub mod leftovers;
mod location;
mod memo;
mod on_disk;
pub mod process;
mod reader;
mod references;
pub mod snapshot;
mod survey;
pub mod tree;
mod work_tree;
mod write;

pub use copies::newer_copy;
pub use document::Document;
pub use filter::Filter;
pub use folder::{may_hold_objects, origin_of};
#[cfg(fuzzing)]
pub use index::agreement::assert_readers_agree;
pub use leftovers::abandon_all;
pub use location::Source;
pub use memo::Memo;
pub use reader::{Batch, Reader, Role};
pub use snapshot::Snapshot;
pub use work_tree::{Placed, WorkTree, counterpart, exists, from_here, path_from_top, place_at_revision};
pub use write::{write_below, write_whole};
