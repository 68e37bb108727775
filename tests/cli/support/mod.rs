//! What the tests share: a scratch folder to run the binary in, and the outside programs.

mod oci;
mod outcome;
mod programs;
mod report_schema;
pub mod scene;
mod scratch;

pub use outcome::Outcome;
pub use programs::{has_cluster, has_programs};
pub use scratch::{Scratch, driftcheck, project_path};
