//! One file for each command. A command chooses inputs, steps and a view, and has no logic of its own.

mod adopt;
mod compare;
mod completions;
mod diff;
mod explain;
mod health;
mod health_test;
mod init;
mod man;
mod normalize;
mod plan;
mod render;
mod snapshot;
mod stage;
mod status;

use super::context::Context;
use super::exit::Exit;
use super::missing;
use crate::object::Result;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one for the whole process")]
pub enum Command {
    Init(init::Args),
    Diff(diff::Args),
    Status(status::Args),
    Explain(explain::Args),
    Plan(plan::Args),
    Stage(stage::Args),
    Compare(compare::Args),
    Adopt(adopt::Args),
    Normalize(normalize::Args),
    Render(render::Args),
    Health(health::Args),
    HealthTest(health_test::Args),
    Snapshot(snapshot::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        match self {
            Self::Diff(args) if args.judging.desired.print_missing => {
                missing::print_for(&args.judging, args.steps(), &args.checks, context)
            }
            Self::Status(status::Args { judging, checks, .. })
            | Self::Explain(explain::Args { judging, checks, .. })
            | Self::Plan(plan::Args { judging, checks, .. })
            | Self::Stage(stage::Args { judging, checks, .. })
                if judging.desired.print_missing =>
            {
                missing::print_for(judging, checks.steps(), checks, context)
            }
            Self::Diff(args) => args.run(context),
            Self::Status(args) => args.run(context),
            Self::Explain(args) => args.run(context),
            Self::Completions(args) => args.run(context),
            Self::Init(args) => args.run(context),
            Self::Man(args) => args.run(context),
            Self::Plan(args) => args.run(context),
            Self::Stage(args) => args.run(context),
            Self::Compare(args) => args.run(context),
            Self::Adopt(args) => args.run(context),
            Self::Normalize(args) => args.run(context),
            Self::Render(args) => args.run(context),
            Self::Health(args) => args.run(context),
            Self::HealthTest(args) => args.run(context),
            Self::Snapshot(args) => args.run(context),
        }
    }
}
