//! The sync status of a resource, and what a sync does about it.

use std::fmt;

use serde::Serialize;

/// Whether the cluster matches Git. Ordered so that the status of a whole is the `max` of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum SyncStatus {
    /// A sync would change nothing.
    Synced,
    /// A sync would change something, or fail.
    OutOfSync,
    /// The files cannot tell.
    Unknown,
}

impl fmt::Display for SyncStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Synced => "Synced",
            Self::OutOfSync => "OutOfSync",
            Self::Unknown => "Unknown",
        })
    }
}

/// What a sync does to a resource.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Nothing.
    #[default]
    None,
    /// It is in Git and not in the cluster.
    Create,
    /// Its live object differs from Git.
    Update,
    /// It is in the cluster, and no longer in Git.
    Prune,
    /// It is a hook, which runs with each sync.
    Hook,
}
