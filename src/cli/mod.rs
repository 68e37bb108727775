//! Arguments and exit codes.

mod checks;
mod commands;
mod console;
mod context;
mod crds;
mod desired;
mod exit;
mod judging;
mod limits;
mod live;
mod objects;
mod output;
mod parse;

use std::ffi::OsString;
use std::process::ExitCode;
use std::thread;

use clap::Parser;

use self::commands::Command;
use self::console::{ColorChoice, Console};
use self::context::Context;
use self::exit::Exit;
use self::limits::LimitArgs;
use crate::object::{Error, Result};

/// Walks recurse, so each level of nesting that `--max-depth` allows needs room. Untouched stack costs no memory.
const STACK_PER_LEVEL: usize = 16 << 10;
const LEAST_STACK: usize = 32 << 20;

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
    let cli = Cli::parse_from(command_first(std::env::args_os().collect()));
    let console = Console::new(cli.color, cli.verbose);
    let outcome = run(cli, console).unwrap_or_else(|error| {
        console.error(&error);
        Exit::Error
    });
    outcome.into()
}

fn run(cli: Cli, console: Console) -> Result<Exit> {
    let limits = cli.limits.limits();
    let stack = limits.depth.saturating_mul(STACK_PER_LEVEL).max(LEAST_STACK);
    let no_thread = |cause: String| Error::new(format!("cannot start a thread: {cause}"));
    rayon::ThreadPoolBuilder::new().stack_size(stack).build_global().map_err(|error| no_thread(error.to_string()))?;
    exit::clean_up_on_interrupt();
    let work = thread::Builder::new().stack_size(stack).spawn(move || cli.command.run(&Context::new(limits, console)));
    // The panic has been printed already. Exit 1 would read as a finding.
    work.map_err(|error| no_thread(error.to_string()))?.join().unwrap_or(Ok(Exit::Error))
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
