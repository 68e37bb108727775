//! The flags that say how health is judged, and by which clock.

use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;

use super::parse::duration;
use crate::engine::{Clock, Steps};
use crate::health::Options;

#[derive(clap::Args)]
pub struct ClockArgs {
    /// The time to judge health at, in RFC 3339 [default: a snapshot's capture time, else the present]
    #[arg(long, value_name = "TIME")]
    pub now: Option<Timestamp>,
    /// Refuse a snapshot that is older than this, such as 36h or 2d
    #[arg(long, value_name = "TIME", value_parser = duration)]
    max_age: Option<Duration>,
}

impl ClockArgs {
    pub fn clock(&self) -> Clock {
        Clock { present: Timestamp::now(), chosen: self.now, max_age: self.max_age }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Health")]
pub struct CheckArgs {
    /// A folder of GROUP/KIND/health.lua scripts, which override the bundled ones
    #[arg(long, value_name = "DIR")]
    health_dir: Vec<PathBuf>,
    /// Judge the kinds that have no check by their Ready condition, which Argo CD does not do
    #[arg(long)]
    assume_ready_condition: bool,
    #[command(flatten)]
    pub clock: ClockArgs,
}

impl CheckArgs {
    /// Health, and nothing that builds on it.
    pub fn steps(&self) -> Steps {
        Steps { health: Some(self.options()), ..Steps::default() }
    }

    pub fn options(&self) -> Options {
        Options { folders: self.health_dir.clone(), script: None, assume_ready_condition: self.assume_ready_condition }
    }
}
