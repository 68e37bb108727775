//! Arguments and exit codes.

mod checks;
mod commands;
mod config;
mod console;
mod context;
mod crds;
mod desired;
mod exit;
mod files;
mod judging;
mod kargo;
mod limits;
mod live;
mod missing;
mod objects;
mod parse;
mod reporting;
mod selection;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use clap::Parser;

use self::commands::Command;
use self::config::ConfigArgs;
use self::console::{ColorChoice, Console};
use self::context::Context;
use self::exit::Exit;
use self::limits::LimitArgs;
use crate::engine::with_room_for;
use crate::object::Result;

/// Says what a GitOps sync would change, and whether it is in sync and healthy, from files alone
#[derive(Parser)]
#[command(name = "driftcheck", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_enum, default_value_t, value_name = "WHEN", help_heading = "Output")]
    color: ColorChoice,
    /// Also show what is in order, whole values, and the files that were passed over
    #[arg(short, long, global = true, help_heading = "Output")]
    verbose: bool,
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const AFTER_HELP: &str = "\
A SRC is a file, a folder, a pipe, - for stdin, or REV:PATH in the current Git repository.
Exit 0 is clean, 1 is a finding, and 2 is an error.

Examples:
  kubectl get deployments,services,configmaps -n shop -o yaml --show-managed-fields > live.yaml
  driftcheck diff --git manifests --live live.yaml";

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    crate::source::ledger::open();
    let (console, outcome) = match config::parse(&command_first(std::env::args_os().collect())) {
        Ok(cli) => {
            let console = Console::new(cli.color, cli.verbose);
            (console, run(&cli, console))
        }
        Err(error) => (Console::new(ColorChoice::Auto, false), Err(error)),
    };
    outcome.inspect_err(|error| console.error(error)).unwrap_or(Exit::Error).into()
}

fn run(cli: &Cli, console: Console) -> Result<Exit> {
    let limits = cli.limits.limits();
    exit::clean_up_on_interrupt();
    let work = || with_room_for(&limits, || cli.command.run(&Context::new(limits, console)));
    // The panic has been printed already, and callers know only the three exit codes.
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Ok(Exit::Error))
}

/// kubectl runs `KUBECTL_EXTERNAL_DIFF='driftcheck compare'` as `driftcheck OLD NEW compare`.
fn command_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_path = |argument: &OsString| std::path::Path::new(argument).is_absolute();
    if let [_, old, new, word, ..] = &arguments[..]
        && word == "compare"
        && is_path(old)
        && is_path(new)
    {
        arguments[1..=3].rotate_right(1);
    }
    arguments
}
