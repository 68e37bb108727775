//! Arguments and exit codes.

mod check;
mod checks;
mod commands;
mod config;
mod console;
mod context;
mod crds;
mod desired;
mod exit;
mod files;
mod help;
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
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use self::commands::Command;
use self::config::{ConfigArgs, Refusal};
use self::console::{ColorChoice, Console};
use self::exit::Exit;
use self::limits::LimitArgs;

/// Says what a GitOps sync would change, and whether it is in sync and healthy, from files alone
#[derive(Parser)]
#[command(name = "driftcheck", version, max_term_width = MAX_HELP_WIDTH, after_help = format!("{CONVENTIONS}\n\n{EXAMPLES}"))]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_enum, default_value_t, value_name = "WHEN", help_heading = "Output")]
    color: ColorChoice,
    /// Also show what is in sync, values in full, and skipped files
    #[arg(short, long, global = true, help_heading = "Output")]
    verbose: bool,
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const MAX_HELP_WIDTH: usize = 110;

const EXAMPLES: &str = "\
Examples:
  kubectl get deployments,services,configmaps -n shop -o yaml --show-managed-fields > live.yaml
  driftcheck diff --git manifests --live live.yaml
  driftcheck explain --live live.yaml";

const CONVENTIONS: &str = "\
A SRC is a file, a folder, a pipe, - for stdin, or REV:PATH in the current Git repository.
Exit 0 is clean, 1 is a finding, and 2 is an error. `driftcheck codes` explains the warnings.
The --max-* flags that limit size and time are in the man pages and in docs/limits.md.";

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    crate::source::ledger::open();
    let arguments = command_first(std::env::args_os().collect());
    let plain = Console::new(ColorChoice::Auto, false);
    let exit = match config::runs(&arguments) {
        Ok(runs) => {
            exit::clean_up_on_interrupt();
            check::check(&runs, Console::new(runs[0].cli.color, runs[0].cli.verbose))
        }
        Err(Refusal::File(error)) => check::fail(error, config::report_flags(&arguments).as_ref(), plain),
        Err(Refusal::Usage(error)) if error.kind() == ErrorKind::DisplayHelp && help::print_concise(&arguments) => {
            Exit::Clean
        }
        Err(Refusal::Usage(error)) => check::exit_with_usage(&error, &arguments, plain),
    };
    exit.into()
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
