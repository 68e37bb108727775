//! Says what a GitOps sync would change, and whether it is in sync and healthy, from files alone.
//!
//! Start at [`Diff`]. The rest of what the command line does is offered through its JSON report.

// The layers, lowest first: a module uses only those above it.
mod object;

mod lang;

mod source;

mod generate;

mod kube;

mod cluster;

mod diff;

mod health;

mod report;

mod deploy;

mod sync;

mod stage;

mod engine;

mod output;

mod cli;

mod api;

#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;

pub use api::{Diff, Report, Resource};
// For the binary alone, and no part of the stable interface.
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use object::{Action, Error, SyncStatus};
