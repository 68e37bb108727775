//! One file for each command. A command chooses inputs, steps and a view, and has no logic of its own.

mod adopt;
mod codes;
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
use super::exit::Ending;
use super::missing;
use super::reporting::OutputArgs;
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
    Codes(codes::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Ending> {
        let exit = match self {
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
            Self::Diff(args) => return args.run(context),
            Self::Status(args) => return args.run(context),
            Self::Explain(args) => return args.run(context),
            Self::Codes(args) => args.run(context),
            Self::Completions(args) => args.run(context),
            Self::Init(args) => args.run(context),
            Self::Man(args) => args.run(context),
            Self::Plan(args) => return args.run(context),
            Self::Stage(args) => return args.run(context),
            Self::Compare(args) => return args.run(context),
            Self::Adopt(args) => args.run(context),
            Self::Normalize(args) => args.run(context),
            Self::Render(args) => args.run(context),
            Self::Health(args) => return args.run(context),
            Self::HealthTest(args) => args.run(context),
            Self::Snapshot(args) => args.run(context),
        };
        exit.map(Ending::Done)
    }

    /// Where its report goes, if it has one.
    pub fn output(&self) -> Option<&OutputArgs> {
        match self {
            Self::Diff(diff::Args { output, .. }) | Self::Compare(compare::Args { output, .. }) => Some(&output.common),
            Self::Status(status::Args { output, .. })
            | Self::Explain(explain::Args { output, .. })
            | Self::Plan(plan::Args { output, .. })
            | Self::Stage(stage::Args { output, .. })
            | Self::Health(health::Args { output, .. }) => Some(output),
            _ => None,
        }
    }
}
