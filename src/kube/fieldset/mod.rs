//! `managedFields`: who owns which field.

mod finder;
mod ownership;
mod set;

pub use finder::{Finder, key_of};
pub use ownership::{Entry, Operation, Ownership};
pub use set::FieldSet;
