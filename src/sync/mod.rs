//! Pairs manifests with live objects, judges them, sorts them and plays the sync.
//!
//! [`pair_units`] gives each unit its pairs, and [`assess`] judges them. Health and the plan build on that.

mod admission;
mod assessment;
mod awaited;
mod conflict;
mod deployer_view;
mod draft;
mod health;
mod identity;
mod judge;
mod opaque;
mod pairing;
mod plan;
mod predict_write;
mod prerequisites;
mod recorded;
mod renames;
mod unchanged;
mod update;
mod warnings;
mod write;

pub use admission::admit;
pub use assessment::{Assessment, Judged, JudgedUnit, assess, worst};
pub use draft::Draft;
pub use health::add_health;
pub use identity::{ResourceKey, by_identity};
pub use judge::{judge, judge_write};
pub use opaque::written_value;
pub use pairing::{Surroundings, pair_units};
pub use plan::plan_all;
pub use warnings::warnings_about;
pub use write::{Write, set_namespace};
