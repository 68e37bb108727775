//! Pairs objects, runs the steps and builds the report.
//!
//! A [`Run`] pairs Git with live and gives an empty [`Report`]. Each step, such as [`add_sync`], fills in its part.

mod app;
mod base;
mod case;
mod compare;
mod compare_groups;
mod comparison;
mod doubts;
mod explain;
mod gate;
mod health;
mod inputs;
mod judge;
mod opaque;
mod plan;
mod policy;
mod prunes;
mod renames;
mod repeats;
mod report;
mod run;
mod schemas;
pub mod secrets;
mod sifting;
mod site;
mod stage;
mod sync;
mod threads;
mod update;

pub use compare::{Sets, compare};
pub use comparison::*;
pub use explain::{Explanation, Selection, add_explanations};
pub use gate::{Condition, Gate};
pub use health::{add_health, checker, live_health};
pub use inputs::{Detail, Inputs, Options};
pub use judge::stored_form;
pub use plan::add_plan;
pub use repeats::last_of_each;
pub use report::*;
pub use run::Run;
pub use schemas::{check_crds, registry_for};
pub use stage::{add_dumped_stages, add_stages};
pub use sync::add_sync;
pub use threads::with_room_for;
