//! A dump that is safe to store.

use jiff::Timestamp;

use crate::object::{Origin, ResourceId};

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub origin: Origin,
    pub captured_at: Timestamp,
}

impl Snapshot {
    pub(super) fn from_envelope(_: &serde_json::Value, _: &Origin) -> crate::object::Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn check_count(&self, _: usize) -> crate::object::Result<()> {
        Ok(())
    }

    pub fn covers(&self, _id: &ResourceId) -> Option<bool> {
        None
    }
}
