//! `managedFields`: who owns which field.

mod finder;
mod ownership;
mod set;

pub use finder::{Finder, key_of};
pub use ownership::{Entry, Operation, Ownership};
pub use set::FieldSet;

use crate::object::Code;

/// An answer depends on `managedFields`, and the dump has none.
pub const NO_MANAGED_FIELDS: Code = Code("no-managed-fields");
