//! From what the user named to the desired and live sets.

mod live;

pub use live::{Clusters, Dump};
