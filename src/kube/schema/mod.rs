//! What is known of a kind: its fields, their types, and how they merge. Built-in kinds and CRDs have one form.

mod crd;
mod kind;
mod published;
mod registry;
mod retired;
mod structural;
mod table;
mod types;

pub use kind::KindSchema;
pub use registry::{Registry, ServerRelease};
pub use retired::{introduced, retired};
pub use table::built_in_type;
pub use types::{Field, List, ListType, Patch, Scalar, Shape, Struct, Type, TypeRef, Zero};
