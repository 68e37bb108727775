//! A deployer's own comparison, which decides the status that its users see and can differ from what a sync does.

use serde_json::Value;

use super::WritePolicy;
use crate::object::Limits;

pub trait OwnDiff {
    /// A quick test for an object that a sync leaves as it is. False where the deployer surely agrees.
    fn may_mislead(&self, sides: &Sides) -> bool;

    /// `None` where the files cannot tell.
    fn compare(&self, sides: &Sides) -> Option<Shown>;

    /// Why a controller makes the object differ again as soon as it is written, if one does.
    fn undone_later(&self, sides: &Sides) -> Option<&'static str>;
}

pub struct Sides<'a> {
    /// As Git has it, with the deployer's tracking metadata.
    pub manifest: &'a Value,
    pub live: &'a Value,
    pub policy: &'a WritePolicy,
    pub limits: &'a Limits,
}

/// Each text gives the reason, and what would end it, for the case that a sync does otherwise.
pub enum Shown {
    Synced(&'static str),
    /// It has no status, and so adds nothing to its unit's.
    Unlisted(&'static str),
    OutOfSync(String),
    /// The comparison ends in an error, which keeps the whole unit from being synced.
    Fails(String),
}
