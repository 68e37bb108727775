//! Deployers: each finds its units, knows which live objects are theirs, and says how every manifest is written.
//!
//! What follows reads a [`UnitPolicy`] and a [`WritePolicy`], and never asks which deployer made them.

pub mod argocd;
mod capabilities;
mod counterparts;
mod deployer;
mod desired;
mod flux;
mod given;
mod hand_edits;
mod helm;
mod inputs;
mod kubectl;
mod loader;
mod maker;
mod missing;
mod own_diff;
mod pair;
mod plain;
mod random;
mod removed;
mod request;
mod survey;
mod unfollowed;
mod unit;
mod unit_policy;
mod unread;
mod wording;
mod write_policy;

pub use counterparts::counterparts;
pub use deployer::{Deployer, Deployers, Options};
pub use desired::{Desired, Revisions};
pub use flux::kinds_to_dump;
pub use hand_edits::fate_of_hand_edit;
pub use loader::{Loader, Progress};
pub use maker::Maker;
pub use own_diff::{OwnDiff, Shown, Sides};
pub use pair::{Pair, PairedUnit};
pub use random::RandomValues;
pub use request::{Base, DesiredRequest, Shard};
pub use survey::{Environment, Plugin, Survey};
pub use unit::{Definition, Dependencies, Outlook, Unit, UnitId};
pub use unit_policy::{Gatekeeping, IgnoreSuggestion, ImplicitWrite, UnitPolicy, Verbatim};
pub use wording::Wording;
pub use write_policy::{HealthRole, MissingCrd, OnConflict, Treatment, WritePolicy};
