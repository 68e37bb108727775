//! The flags that say how health is judged, and by which clock.

use std::path::PathBuf;

use jiff::Timestamp;

use super::context::Context;
use crate::health::{Checker, Options};
use crate::load::Dump;
use crate::object::Result;
use crate::pipeline::{self, Report, Run};

#[derive(clap::Args)]
pub struct ClockArgs {
    /// The clock, in RFC 3339 [default: a snapshot's capture time, else the present]
    #[arg(long, value_name = "TIME")]
    pub now: Option<Timestamp>,
}

impl ClockArgs {
    pub fn now<'a>(&self, dumps: impl IntoIterator<Item = &'a Dump>) -> Timestamp {
        let captured = dumps.into_iter().flat_map(Dump::snapshots).map(|snapshot| snapshot.captured_at).max();
        self.now.or(captured).unwrap_or_else(Timestamp::now)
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
        let now = self.clock.now(run.inputs.clusters.all());
        let checker = pipeline::checker(&self.options(), &run.inputs.settings, now, &context.reader)?;
        let progress = context.console.progress("Checking health");
        progress.set_length(run.pairs.len() as u64);
        pipeline::add_health(run, &checker, report, &|| progress.inc(1))?;
        Ok(checker)
    }
}
