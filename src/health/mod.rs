//! Whether a live object is healthy.

mod status;

pub use status::{CheckSource, Health, PodProblem, Status};
