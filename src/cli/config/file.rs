//! Reads the file into flags. Every key is checked, whichever command runs.

use std::path::Path;

use clap::{Arg, ArgAction, Command, CommandFactory};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::trust::Trust;
use crate::cli::Cli;
use crate::object::{Error, Limits, Origin, Result, words};
use crate::source::Reader;

/// One key, as the arguments that it stands for.
pub struct Setting {
    /// The flag's id in clap.
    pub id: String,
    pub arguments: Vec<String>,
    pub origin: Origin,
}

struct File<'a> {
    name: String,
    text: &'a str,
    trust: Trust,
}

/// The settings that hold for `command`.
pub fn read(path: &Path, command: &str) -> Result<Vec<Setting>> {
    let text = Reader::new(Limits::default()).text(path)?;
    let file = File { name: path.display().to_string(), text: &text, trust: Trust::new(path)? };
    let top = DeTable::parse(&text)
        .map_err(|error| Error::at(&file.origin(error.span().map_or(0, |span| span.start)), error.message()))?;
    let mut cli = Cli::command();
    cli.build();
    let all: Vec<_> = cli.get_subcommands().collect();

    let prints_reports = cli
        .find_subcommand(command)
        .is_some_and(|running| running.get_arguments().any(|flag| flag.get_long() == Some("fail-on")));

    let (mut general, mut own) = (Vec::new(), Vec::new());
    for (key, value) in top.get_ref() {
        match (value.get_ref().as_table(), cli.find_subcommand(key.get_ref().as_ref())) {
            (Some(table), Some(section)) => {
                for (key, value) in table {
                    own.extend(file.setting(key, value.get_ref(), &[section], command)?);
                }
            }
            _ if is_about_reports(key.get_ref()) && !prints_reports => {}
            _ => general.extend(file.setting(key, value.get_ref(), &all, command)?),
        }
    }
    general.retain(|setting| own.iter().all(|specific| specific.id != setting.id));
    Ok(general.into_iter().chain(own).collect())
}

/// At the top, these keys are not meant for commands such as `snapshot`, whose formats are others.
fn is_about_reports(key: &str) -> bool {
    matches!(key, "output" | "report")
}

impl File<'_> {
    fn origin(&self, offset: usize) -> Origin {
        Origin::new(self.name.as_str(), 1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count())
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
        Ok(Some(Setting { id: flag.get_id().to_string(), arguments, origin }))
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
