//! `adopt`: takes what is live back into Git, as new manifests or as a patch for those that Git has.

mod edits;
mod export;
mod files;
mod manifest;
mod overlay;
mod patch;

pub use export::{Export, short_manifests};
pub use patch::Adoption;
