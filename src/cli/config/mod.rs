//! `driftcheck.toml`: a repository's flags.
//!
//! A key is a flag's long name. At the top it holds for every command that has the flag, and in a table such as
//! `[diff]` for that command alone. A flag on the command line replaces its key.

mod file;
mod starter;
mod trust;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, Parser};

use self::file::Setting;
pub use self::starter::starter;
use super::Cli;
use crate::object::{Error, Result};

pub const FILE: &str = "driftcheck.toml";

#[derive(clap::Args)]
#[command(next_help_heading = "Configuration")]
pub struct ConfigArgs {
    /// The file that holds this repository's flags [default: driftcheck.toml, here or above in the repository]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no driftcheck.toml
    #[arg(long, global = true, conflicts_with = "config")]
    no_config: bool,
}

/// The command line with the file's flags added. Prints help or a usage error and exits, as clap does.
pub fn parse(arguments: &[OsString]) -> Result<Cli> {
    let found = find();
    let names_one = arguments.iter().any(|argument| argument.to_str().is_some_and(|word| word.starts_with("--config")));
    if found.is_none() && !names_one {
        return Ok(Cli::parse_from(arguments));
    }
    let Ok(given) = Cli::command().ignore_errors(true).try_get_matches_from(arguments) else {
        return Ok(Cli::parse_from(arguments));
    };
    let Some((command, given)) = given.subcommand() else { return Ok(Cli::parse_from(arguments)) };
    let is_given =
        |id: &str| given.ids().any(|known| known == id) && given.value_source(id) == Some(ValueSource::CommandLine);
    let Some(path) = named(given).or(found).filter(|_| !is_given("no_config")) else {
        return Ok(Cli::parse_from(arguments));
    };
    let mut settings = file::read(&path, command)?;
    settings.retain(|setting| !is_given(&setting.id));
    Cli::try_parse_from(with(arguments, &settings)).or_else(|error| match culprit(arguments, &settings) {
        Some(error) => Err(error),
        None => error.exit(),
    })
}

fn named(given: &ArgMatches) -> Option<PathBuf> {
    given.try_get_one::<PathBuf>("config").ok().flatten().cloned()
}

/// The nearest file, looking up as far as the top of the Git repository.
fn find() -> Option<PathBuf> {
    let levels =
        std::env::current_dir().ok().and_then(|here| here.ancestors().position(|folder| folder.join(".git").exists()));
    let candidates = (0..=levels.unwrap_or(0)).map(|level| Path::new(&"../".repeat(level)).join(FILE));
    candidates.into_iter().find(|path| path.is_file())
}

/// The flags go before any `--`, after which they would be read as files.
fn with(arguments: &[OsString], settings: &[Setting]) -> Vec<OsString> {
    let (flags, rest) = arguments.split_at(arguments.iter().position(|word| word == "--").unwrap_or(arguments.len()));
    let added = settings.iter().flat_map(|setting| setting.arguments.iter().map(OsString::from));
    flags.iter().cloned().chain(added).chain(rest.iter().cloned()).collect()
}

/// The setting whose value its flag refuses, if the command line alone is not to blame.
fn culprit(arguments: &[OsString], settings: &[Setting]) -> Option<Error> {
    let refusal = |settings: &[Setting]| {
        let error = Cli::try_parse_from(with(arguments, settings)).err()?;
        matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation).then(|| error.to_string())
    };
    let blame = |setting: &Setting| {
        let message = refusal(std::slice::from_ref(setting))?;
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Some(Error::at(&setting.origin, cause.split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    refusal(&[]).map_or_else(|| settings.iter().find_map(blame), |_| None)
}
