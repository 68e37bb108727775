//! Reads the file into flags. Every key is checked, whichever command runs.

use std::path::Path;

use clap::{Arg, ArgAction, Command, CommandFactory};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::trust::{Trust, names_files};
use crate::cli::Cli;
use crate::object::{Error, Origin, Result, words};

/// The table that holds one table for each environment.
const ENVIRONMENTS: &str = "env";

/// What the file says to one command.
#[derive(Default)]
pub struct Config {
    pub general: Vec<Setting>,
    /// In the order of the file, each with its own keys only.
    pub environments: Vec<(String, Vec<Setting>)>,
}

impl Config {
    /// The settings of `environment`, whose keys replace the general ones.
    pub fn settings(&self, environment: Option<&str>) -> Vec<Setting> {
        let own = self.environments.iter().find(|(name, _)| Some(name.as_str()) == environment);
        overlaid(self.general.clone(), own.map(|(_, own)| own.clone()).unwrap_or_default())
    }
}

fn overlaid(mut general: Vec<Setting>, own: Vec<Setting>) -> Vec<Setting> {
    general.retain(|setting| own.iter().all(|specific| specific.id != setting.id));
    general.into_iter().chain(own).collect()
}

/// One key, as the arguments that it stands for.
#[derive(Clone)]
pub struct Setting {
    /// The flag's id in clap.
    pub id: String,
    pub arguments: Vec<String>,
    /// Its values end in paths.
    pub names_files: bool,
    pub origin: Origin,
}

struct File<'a> {
    name: String,
    text: &'a str,
    trust: Trust,
}

/// `text` is that of the file at `path`, now or at another revision.
pub fn read(path: &Path, text: &str, command: &str) -> Result<Config> {
    let file = File { name: path.display().to_string(), text, trust: Trust::new(path)? };
    let top = DeTable::parse(text)
        .map_err(|error| Error::at(&file.origin(error.span().map_or(0, |span| span.start)), error.message()))?;
    let mut cli = Cli::command();
    cli.build();
    let all: Vec<_> = cli.get_subcommands().collect();

    let prints_reports = cli.find_subcommand(command).is_some_and(prints_reports);

    let (mut general, mut own, mut environments) = (Vec::new(), Vec::new(), Vec::new());
    for (key, value) in top.get_ref() {
        match (value.get_ref().as_table(), cli.find_subcommand(key.get_ref().as_ref())) {
            (Some(table), _) if key.get_ref() == ENVIRONMENTS => {
                environments = file.environments(table, &all, command)?
            }
            (Some(table), Some(section)) => {
                for (key, value) in table {
                    own.extend(file.setting(key, value.get_ref(), &[section], command)?);
                }
            }
            _ if is_about_reports(key.get_ref()) && !prints_reports => {}
            _ => general.extend(file.setting(key, value.get_ref(), &all, command)?),
        }
    }
    Ok(Config { general: overlaid(general, own), environments })
}

pub fn prints_reports(command: &Command) -> bool {
    command.get_arguments().any(|flag| flag.get_long() == Some("fail-on"))
}

/// At the top, these keys are not meant for commands such as `snapshot`, whose formats are others.
fn is_about_reports(key: &str) -> bool {
    matches!(key, "output" | "report")
}

impl File<'_> {
    fn origin(&self, offset: usize) -> Origin {
        Origin::new(self.name.as_str(), 1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count())
    }

    fn environments(
        &self,
        tables: &DeTable,
        commands: &[&Command],
        running: &str,
    ) -> Result<Vec<(String, Vec<Setting>)>> {
        let mut tables: Vec<_> = tables.iter().collect();
        tables.sort_by_key(|(name, _)| name.span().start);
        let setting = |(key, value): (&Spanned<DeString>, &Spanned<DeValue>)| {
            if is_about_reports(key.get_ref()) {
                let cause = format!("{} belongs at the top: one report covers all environments", key.get_ref());
                return Err(Error::at(&self.origin(key.span().start), cause));
            }
            self.setting(key, value.get_ref(), commands, running)
        };
        let environment = |(name, table): (&Spanned<DeString>, &Spanned<DeValue>)| {
            let (origin, name) = (self.origin(name.span().start), name.get_ref().to_string());
            if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) {
                return Err(Error::at(
                    &origin,
                    format!("{name:?} is not a valid environment name; use letters, digits, -, _ and ."),
                ));
            }
            let not_a_table =
                || Error::at(&origin, format!("an environment is a table, as in [{ENVIRONMENTS}.{name}]"));
            let keys = table.get_ref().as_table().ok_or_else(not_a_table)?;
            let settings = keys.iter().map(setting).filter_map(Result::transpose).collect::<Result<_>>()?;
            Ok((name, settings))
        };
        tables.into_iter().map(environment).collect()
    }

    /// `None` for a key that is known to one of `commands`, but not to the one that is `running`.
    fn setting(
        &self,
        key: &Spanned<impl AsRef<str>>,
        value: &DeValue,
        commands: &[&Command],
        running: &str,
    ) -> Result<Option<Setting>> {
        let origin = self.origin(key.span().start);
        let name = key.get_ref().as_ref().replace('_', "-");
        let fail = |cause: &str| Error::at(&origin, format!("{name} {cause}"));
        Trust::check_key(&name).map_err(fail)?;
        let known = || commands.iter().flat_map(|command| command.get_arguments()).filter_map(Arg::get_long);
        if !known().any(|long| long == name) {
            let near = words::did_you_mean(&name, known().chain(commands.iter().map(|command| command.get_name())));
            return Err(Error::at(&origin, format!("unknown key {name:?}{near}")));
        }
        let flags =
            commands.iter().filter(|command| command.get_name() == running).flat_map(|command| command.get_arguments());
        let Some(flag) = flags.into_iter().find(|flag| flag.get_long() == Some(&name)) else { return Ok(None) };
        let arguments = match (flag.get_action(), value) {
            // It would make a gate exit with 0 and judge nothing.
            _ if name == "print-missing" && running != "render" => return Ok(None),
            (ArgAction::SetTrue, DeValue::Boolean(on)) => on.then(|| format!("--{name}")).into_iter().collect(),
            (ArgAction::SetTrue, _) => return Err(fail("must be true or false")),
            (action, value) => {
                let values = values(value, matches!(action, ArgAction::Append)).map_err(fail)?;
                let argument = |value: String| {
                    Ok(format!("--{name}={}", self.trust.place(flag, value).map_err(|cause| fail(&cause))?))
                };
                values.into_iter().map(argument).collect::<Result<_>>()?
            }
        };
        Ok(Some(Setting { id: flag.get_id().to_string(), arguments, names_files: names_files(flag), origin }))
    }
}

/// A flag that repeats takes a list, or a table for its `NAME=VALUE` form.
fn values(value: &DeValue, repeats: bool) -> Result<Vec<String>, &'static str> {
    match value {
        DeValue::Array(items) if repeats => items.iter().map(|item| scalar(item.get_ref())).collect(),
        DeValue::Table(table) if repeats => {
            table.iter().map(|(name, item)| Ok(format!("{}={}", name.get_ref(), scalar(item.get_ref())?))).collect()
        }
        other => Ok(vec![scalar(other)?]),
    }
}

fn scalar(value: &DeValue) -> Result<String, &'static str> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        // As written, so that the release 1.10 is not 1.1.
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Datetime(time) => Ok(time.to_string()),
        _ => Err("takes a string or a number here"),
    }
}
