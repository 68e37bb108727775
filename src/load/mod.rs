//! From what the user named to the desired and live sets.

mod desired;
mod live;

pub use desired::{Desired, Target};
pub use live::{Clusters, Dump};
