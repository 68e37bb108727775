//! `driftcheck.toml`: a repository's flags.
//!
//! A key is a flag's long name. At the top it holds for every command that has the flag, and in a table such as
//! `[diff]` for that command alone. A table such as `[env.prod]` makes a run of its own, with its keys in the place of
//! those. A flag on the command line replaces its key.

mod base;
mod file;
mod given;
mod starter;
mod trust;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Parser;
use clap::error::ErrorKind;

use self::file::{Config, Setting};
use self::given::Given;
pub use self::given::report_flags;
pub use self::starter::starter;
use super::Cli;
use crate::object::{Error, Limits, Result};
use crate::report::Environment;
use crate::source::Reader;

pub const FILE: &str = "driftcheck.toml";

#[derive(clap::Args)]
#[command(next_help_heading = "Configuration")]
pub struct ConfigArgs {
    /// The file that holds this repository's flags [default: driftcheck.toml, here or above in the repository]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Do not read driftcheck.toml
    #[arg(long, global = true, conflicts_with = "config")]
    no_config: bool,
    /// Only these environments of driftcheck.toml [default: all]
    #[arg(long, global = true, value_name = "NAME", value_delimiter = ',')]
    env: Vec<String>,
}

/// One run of the command.
pub struct Run {
    pub cli: Cli,
    pub environment: Environment,
    /// The change to the file, where this run is the one to show it.
    pub edit: Option<base::FileEdit>,
}

/// Why there is nothing to run.
pub enum Refusal {
    /// It may be the help that was asked for.
    Usage(clap::Error),
    File(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::File(error)
    }
}

/// The file, as one revision has it.
struct Version {
    path: PathBuf,
    text: String,
}

/// The command line with the file's flags added, for each run that they ask for. There is at least one.
pub fn runs(arguments: &[OsString]) -> Result<Vec<Run>, Refusal> {
    let alone = || {
        let cli = Cli::try_parse_from(arguments).map_err(Refusal::Usage)?;
        Ok(vec![Run { cli, environment: Environment::default(), edit: None }])
    };
    let found = candidates().into_iter().find(|path| path.is_file());
    let may_matter =
        |word: &str| word == "compare" || ["--config", "--env", "--base"].iter().any(|flag| word.starts_with(flag));
    if found.is_none() && !arguments.iter().filter_map(|word| word.to_str()).any(may_matter) {
        return alone();
    }
    let Some(given) = Given::of(arguments) else { return alone() };
    if given.has("no_config") {
        given.environments(&Config::default())?;
        return alone();
    }
    let read = |path: PathBuf| Ok::<_, Error>(Version { text: Reader::new(Limits::default()).text(&path)?, path });
    let head = given.config().or(found).map(read).transpose()?;
    let config =
        head.as_ref().map(|it| file::read(&it.path, &it.text, &given.command)).transpose()?.unwrap_or_default();

    let mut runs = Vec::new();
    for name in given.environments(&config)? {
        let cli = parse(arguments, &given.not_replaced(config.settings(name.as_deref())))?;
        runs.push(Run { cli, environment: Environment { name, under_base_config: false }, edit: None });
    }
    base::add_runs(&mut runs, head, &config, &given, arguments);
    Ok(runs)
}

fn parse(arguments: &[OsString], settings: &[Setting]) -> Result<Cli, Refusal> {
    Cli::try_parse_from(with(arguments, settings))
        .map_err(|error| culprit(arguments, settings).map_or(Refusal::Usage(error), Refusal::File))
}

/// Where the file may be, nearest first, as far as the top of the Git repository.
fn candidates() -> Vec<PathBuf> {
    let levels =
        std::env::current_dir().ok().and_then(|here| here.ancestors().position(|folder| folder.join(".git").exists()));
    (0..=levels.unwrap_or(0)).map(|level| Path::new(&"../".repeat(level)).join(FILE)).collect()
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
