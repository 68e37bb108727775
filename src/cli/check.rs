//! Makes each run of a command, and publishes their reports as one.

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};

use super::config::{Run, report_flags};
use super::console::Console;
use super::context::Context;
use super::exit::{Ending, Exit};
use super::reporting::{Answer, OutputArgs};
use crate::engine::with_room_for;
use crate::object::{Error, Result, SyncStatus};
use crate::report::{Condition, Contents, Masking, Report};
use crate::source::ledger;

pub fn check(runs: &[Run], console: Console) -> Exit {
    if runs.len() > 1 {
        ledger::keep_streams();
    }
    let (mut answers, mut exit) = (Vec::<Answer>::new(), Exit::Clean);
    for run in runs {
        let has_reports = run.cli.command.output().is_some();
        let answer = match (ending(run, console), run.environment.under_base_config) {
            (Ok(Ending::Done(own)), _) => {
                exit = exit.max(own);
                continue;
            }
            (Ok(Ending::Report(answer)), _) => *answer,
            (Err(error), false) if !has_reports => {
                console.error(&error);
                return Exit::Error;
            }
            (Err(error), false) => Answer::failed(Report::failed(error)),
            (Err(_), true) if answers.iter().all(|answer| !answer.report.errors.is_empty()) => continue,
            (Err(error), true) => Answer::failed(unchecked(&error, run.cli.command.output())),
        };
        answers.extend(placed(answer, run, &answers));
    }
    let Some(output) = runs[0].cli.command.output().filter(|_| !answers.is_empty()) else { return exit };
    output.publish(console, answers).unwrap_or_else(|error| fail(error, Some(output), console))
}

/// Says `error`, and puts it in the place of each report, so that an older one does not pass for this run's.
pub fn fail(error: Error, output: Option<&OutputArgs>, console: Console) -> Exit {
    console.error(&error);
    output.inspect(|output| output.publish_failure(console, error));
    Exit::Error
}

/// For a command line that is wrong, or asks for help.
pub fn exit_with_usage(error: &clap::Error, arguments: &[OsString], console: Console) -> ! {
    if let Some(output) = error.use_stderr().then(|| report_flags(arguments)).flatten() {
        let cause = error.to_string();
        output.publish_failure(
            console,
            Error::new(cause.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default()),
        );
    }
    error.exit()
}

fn ending(run: &Run, console: Console) -> Result<Ending> {
    let limits = run.cli.limits.limits();
    let work = || with_room_for(&limits, || run.cli.command.run(&Context::new(limits, console)));
    // The panic has been printed already, and callers know only the three exit codes.
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::new("driftcheck has a bug; please report it")))
}

/// The answer as a part of the whole check. `None` for a run under the base's flags that adds nothing to `earlier`.
fn placed(mut answer: Answer, run: &Run, earlier: &[Answer]) -> Option<Answer> {
    if run.environment.under_base_config {
        let is_same = |other: &&Answer| other.report.environment.name == run.environment.name;
        let has_successor = earlier.iter().any(|other| is_same(&other));
        let others: Vec<_> =
            earlier.iter().filter(|other| !has_successor || is_same(other)).map(|it| &it.report).collect();
        answer.report = answer.report.beyond(&others)?;
    }
    if run.edit.is_some() || run.environment != Default::default() {
        answer.report = answer.report.amended(|contents| {
            contents.environment = run.environment.clone();
            contents.edits.extend(run.edit.iter().map(|edit| edit.to_edit()));
        });
    }
    Some(answer)
}

/// The base's flags do not work on this change, so nothing shows what its own flags leave out.
fn unchecked(error: &Error, output: Option<&OutputArgs>) -> Report {
    let message = Some(format!("the change cannot be checked with the driftcheck.toml of its base: {error}"));
    let contents = Contents { sync: Some(SyncStatus::Unknown), message, has_base: true, ..Contents::default() };
    let fail_on: Vec<Condition> = output.map(|output| output.reporting().fail_on).unwrap_or_default();
    Report::new(contents, Masking::MaskSecrets, &fail_on)
}
