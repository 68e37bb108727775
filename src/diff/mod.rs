//! Two objects into changes and a JSON Patch.

mod align;
mod changes;

pub use changes::{Change, changes};
pub use json_patch::{Patch, diff as patch};
