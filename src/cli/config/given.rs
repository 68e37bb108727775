//! What the command line itself says, read before the file is, and even if it is wrong.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, CommandFactory, FromArgMatches};

use super::FILE;
use super::file::{Config, Setting, prints_reports};
use crate::cli::Cli;
use crate::cli::reporting::OutputArgs;
use crate::deploy::Base;
use crate::object::{Error, Result, words};
use crate::source::Source;

pub struct Given {
    pub command: String,
    matches: ArgMatches,
    prints_reports: bool,
}

/// Where the reports of a command line go, if it has any. Every other word may be wrong, and so is left out.
pub fn report_flags(arguments: &[OsString]) -> Option<OutputArgs> {
    let cli = Cli::command();
    arguments.iter().skip(1).find_map(|word| cli.find_subcommand(word)).filter(|command| prints_reports(command))?;
    let (mut words, mut kept) = (arguments.iter(), Vec::new());
    while let Some(word) = words.next() {
        match word.to_str().unwrap_or_default() {
            "--report" | "--output" | "-o" => kept.extend([word, words.next()?]),
            joined if ["--report=", "--output="].iter().any(|flag| joined.starts_with(flag)) => kept.push(word),
            _ => {}
        }
    }
    let command = OutputArgs::augment_args(Command::new("driftcheck").no_binary_name(true));
    OutputArgs::from_arg_matches(&command.try_get_matches_from(kept).ok()?).ok()
}

impl Given {
    pub fn of(arguments: &[OsString]) -> Option<Self> {
        let mut cli = Cli::command().ignore_errors(true);
        let (command, matches) = cli.try_get_matches_from_mut(arguments).ok()?.remove_subcommand()?;
        Some(Self { prints_reports: cli.find_subcommand(&command).is_some_and(prints_reports), command, matches })
    }

    pub fn has(&self, id: &str) -> bool {
        self.matches.ids().any(|known| known == id) && self.matches.value_source(id) == Some(ValueSource::CommandLine)
    }

    pub fn config(&self) -> Option<PathBuf> {
        self.values("config").next().map(PathBuf::from)
    }

    pub fn not_replaced(&self, mut settings: Vec<Setting>) -> Vec<Setting> {
        settings.retain(|setting| !self.has(&setting.id));
        settings
    }

    /// What the change under review is held against: `--base`, or the revision that `compare` starts from.
    pub fn base(&self) -> Option<Base> {
        let old = || Some(self.source("old")?).filter(|old| matches!(old, Base::Revision(_)) && !self.has("new"));
        self.values("base").next().and_then(|base| base.to_str()?.parse().ok()).or_else(old)
    }

    /// Whether it names the manifests itself, and so is about none of the file's environments.
    pub fn has_own_inputs(&self) -> bool {
        ["git", "app", "sources"].iter().any(|id| self.has(id)) || matches!(self.source("old"), Some(Base::Source(_)))
    }

    pub fn picks(&self, environment: &str) -> bool {
        !self.has("env") || self.picked().iter().any(|name| name == environment)
    }

    /// The runs to make. `None` is the one that goes by the top of the file alone.
    pub fn environments(&self, config: &Config) -> Result<Vec<Option<String>>> {
        let known: Vec<_> = config.environments.iter().map(|(name, _)| name.as_str()).collect();
        if let Some(unknown) = self.picked().iter().find(|name| !known.contains(&name.as_str())) {
            let near = words::did_you_mean(unknown, known.iter().copied());
            return Err(Error::new(format!("--env {unknown}: no {FILE} in use has a table [env.{unknown}]{near}")));
        }
        let reads_manifests = self.prints_reports || self.command == "render" || self.has("print_script");
        if known.is_empty() || !self.has("env") && (self.has_own_inputs() || !reads_manifests) {
            return Ok(vec![None]);
        }
        let names: Vec<_> = known.into_iter().filter(|name| self.picks(name)).collect();
        let is_about_one = self.has("live") || !self.prints_reports && !self.has("print_missing");
        if names.len() > 1 && is_about_one {
            let what = if self.has("live") { "--live" } else { &self.command };
            return Err(Error::new(format!(
                "{what} works on one environment at a time; pick one of {} with --env",
                names.join(", ")
            )));
        }
        Ok(names.into_iter().map(|name| Some(name.to_owned())).collect())
    }

    fn picked(&self) -> Vec<String> {
        self.values("env").map(|name| name.to_string_lossy().into_owned()).collect()
    }

    fn source(&self, id: &str) -> Option<Base> {
        self.values(id).next().map(|argument| Source::parse(argument).into())
    }

    fn values(&self, id: &str) -> impl Iterator<Item = &OsStr> {
        self.has(id).then(|| self.matches.get_raw(id)).flatten().into_iter().flatten()
    }
}
