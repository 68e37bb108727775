//! Two objects into changes and a JSON Patch, less what ignore rules hide.

mod align;
mod changes;
pub mod ignore;

pub use align::{Match, by_sequence};
pub use changes::{Change, changes};
pub use json_patch::{Patch, diff as patch};
