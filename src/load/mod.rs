//! From what the user named to the desired and live sets.

mod capabilities;
mod definitions;
mod desired;
mod given;
mod inputs;
mod live;
mod loader;
mod recipe;
mod removed;
mod request;
mod selection;
mod walk;

pub use desired::{Desired, Revisions, Target};
pub use live::{Clusters, Dump};
pub use loader::{Loader, Progress};
pub use request::{Base, DesiredRequest, Shard};
