//! The objects of one cluster together: its dump, its schemas, and what can be looked up in them.

pub mod admission;
mod dump;
mod dumps;
mod events;
mod kinds;
mod listings;
mod made;
mod schemas;
mod secret;
mod selection;
mod server;
mod view;

pub use dump::Dump;
pub use dumps::Dumps;
pub use events::Event;
pub use made::{FIRST_NAMESPACES, is_helm_release, is_record};
pub use schemas::{check_crds, registry_for};
pub use secret::ClusterSecret;
pub use selection::{Only, Selection};
pub use server::asked_release;
pub use view::{Cluster, Presence};
