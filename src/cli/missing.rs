//! `--print-missing`, which takes the place of a command's own work.

use super::checks::CheckArgs;
use super::context::Context;
use super::exit::Exit;
use super::judging::JudgingArgs;
use crate::engine::{Reporting, Steps};
use crate::object::Result;

pub fn print_script(commands: &[String], context: &Context) -> Result<Exit> {
    let lines: String = commands.iter().map(|command| format!("{command}\n")).collect();
    context.console.print(&format!("#!/bin/sh\nset -eu\n{lines}"))?;
    Ok(Exit::Clean)
}

/// For a command that holds Git against live. The live state may be left out.
pub fn print_for(judging: &JudgingArgs, steps: Steps, checks: &CheckArgs, context: &Context) -> Result<Exit> {
    let request = judging.request(steps, checks, Reporting::default())?;
    print_script(&context.engine.missing_downloads(&request)?, context)
}
