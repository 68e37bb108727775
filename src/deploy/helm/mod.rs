//! Helm: a release, and what `helm upgrade` does to it.

mod claim;
mod crds;
mod hook;
mod lookup;
mod policy;
mod record;
mod releases;

pub use claim::claim;
pub use crds::is_outside_release;
pub use policy::{HELM, Release, Upgrade};
pub use releases::{Installed, ReleaseId, release_of_chart};
