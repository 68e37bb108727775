//! A dump that is safe to store.

use jiff::Timestamp;

use crate::object::{Origin, ResourceId};

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub origin: Origin,
    pub captured_at: Timestamp,
}

impl Snapshot {
    pub fn covers(&self, _id: &ResourceId) -> Option<bool> {
        None
    }
}
