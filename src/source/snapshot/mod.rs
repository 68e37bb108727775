//! A dump that is safe to store: a `List` with a header, in which Secret values are placeholders.
//!
//! The same function that made the placeholders is later applied to Git's manifest. The prediction then merges Git,
//! live and last-applied as it would with the real values, and needs to know nothing about snapshots.

mod capture;
mod conceal;
mod coverage;
mod embedded;
mod format;
mod placeholder;
mod redaction;
mod script;
mod server;
mod suspects;

use std::sync::Arc;

pub use capture::{Capture, Encoding};
pub use conceal::Concealment;
pub use coverage::{Coverage, KindName};
pub use format::check_whole;
use jiff::{SignedDuration, Timestamp};
pub use placeholder::{Key, is_placeholder};
pub use redaction::Redaction;
pub use script::Script;
use serde_json::Value;
pub use server::Server;

use crate::object::words::count;
use crate::object::{Error, GoDuration, Origin, ResourceId, Result};

/// The header of a snapshot that was read.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub origin: Origin,
    pub captured_at: Timestamp,
    pub server: Option<Arc<Server>>,
    coverage: Coverage,
    objects: usize,
    pub(super) concealment: Arc<Concealment>,
}

impl Snapshot {
    /// The header in the envelope of a list, if it has one.
    pub(super) fn from_envelope(envelope: &Value, origin: &Origin) -> Result<Option<Self>> {
        let header = envelope.get(format::HEADER_KEY);
        header.map(|header| format::read_header(header, origin).map_err(|error| error.or_at(origin))).transpose()
    }

    pub(super) fn check_count(&self, found: usize) -> Result<()> {
        if found == self.objects {
            return Ok(());
        }
        let expected = count(self.objects, "object");
        Err(Error::at(
            &self.origin,
            format!("the snapshot is cut off or was edited: it should hold {expected}, not {found}"),
        ))
    }

    /// Whether the resource would be in the snapshot if the cluster had it. `None` where nothing was declared.
    pub fn covers(&self, id: &ResourceId) -> Option<bool> {
        // A kind that is not served has no objects, so the one that comes with its CRD is new.
        let is_unserved = || self.server.as_ref().is_some_and(|server| server.lacks(&id.group, &id.kind));
        let declared = self.coverage.covers(id);
        if declared != Some(true) && is_unserved() { Some(true) } else { declared }
    }

    /// `--max-age`
    pub fn check_age(&self, max_age: SignedDuration, now: Timestamp) -> Result<()> {
        let age = now.duration_since(self.captured_at);
        if age <= max_age {
            return Ok(());
        }
        let (age, limit) = (GoDuration(SignedDuration::from_secs(age.as_secs())), GoDuration(max_age));
        let taken = self.captured_at;
        Err(Error::at(
            &self.origin,
            format!("the snapshot is stale: taken {age} ago, at {taken}; --max-age allows {limit}"),
        ))
    }
}
