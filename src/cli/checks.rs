//! The flags that say how health is judged, and by which clock.

use std::path::PathBuf;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

use super::context::Context;
use super::parse::duration;
use crate::health::{Checker, Options};
use crate::load::Dump;
use crate::object::{Error, Result};
use crate::pipeline::{self, Report, Run};

#[derive(clap::Args)]
pub struct ClockArgs {
    /// The clock, in RFC 3339 [default: a snapshot's capture time, else the present]
    #[arg(long, value_name = "TIME")]
    pub now: Option<Timestamp>,
    /// Refuse a snapshot that is older than this, such as 36h or 2d
    #[arg(long, value_name = "TIME", value_parser = duration)]
    max_age: Option<Duration>,
}

impl ClockArgs {
    /// The time to judge by. The error is that of a snapshot past `--max-age`.
    pub fn now<'a>(&self, dumps: impl IntoIterator<Item = &'a Dump>) -> Result<Timestamp> {
        let snapshots: Vec<_> = dumps.into_iter().flat_map(Dump::snapshots).collect();
        let present = self.now.unwrap_or_else(Timestamp::now);
        if let Some(max_age) = self.max_age {
            if snapshots.is_empty() {
                return Err(Error::new("--max-age needs a snapshot: a plain dump does not say when it was taken"));
            }
            let max_age = SignedDuration::try_from(max_age).unwrap_or(SignedDuration::MAX);
            snapshots.iter().try_for_each(|snapshot| snapshot.check_age(max_age, present))?;
        }
        Ok(self.now.or(snapshots.iter().map(|snapshot| snapshot.captured_at).max()).unwrap_or(present))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Health")]
pub struct CheckArgs {
    /// Scripts laid out as GROUP/KIND/health.lua; they beat the bundled ones
    #[arg(long, value_name = "DIR")]
    health_dir: Vec<PathBuf>,
    /// Judge the kinds that have no check by their Ready condition, which Argo CD does not do
    #[arg(long)]
    assume_ready_condition: bool,
    #[command(flatten)]
    pub clock: ClockArgs,
}

impl CheckArgs {
    pub fn options(&self) -> Options {
        Options { folders: self.health_dir.clone(), script: None, assume_ready_condition: self.assume_ready_condition }
    }

    /// Gives every resource and Application of `report` its health, and returns the checks that it used.
    pub fn add_health(&self, context: &Context, run: &Run, report: &mut Report) -> Result<Checker> {
        let now = self.clock.now(run.inputs.clusters.all())?;
        let checker = pipeline::checker(&self.options(), &run.inputs.settings, now, &context.reader)?;
        let progress = context.console.progress("Checking health");
        progress.set_length(run.pairs.len() as u64);
        pipeline::add_health(run, &checker, report, &|| progress.inc(1))?;
        Ok(checker)
    }
}
