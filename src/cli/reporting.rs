//! Writes a report in the formats that were asked for, and decides the exit code.

use std::borrow::Cow;
use std::path::PathBuf;

use clap::ValueEnum;

use super::console::Console;
use super::exit::{Ending, Exit};
use super::files;
use super::parse::{assignment, byte_size};
use crate::engine::Reporting;
use crate::object::{Error, Result, SyncStatus, credentials};
use crate::output;
use crate::output::Page;
use crate::output::text::View;
use crate::report::{Condition, Detail, Gate, MaskedReport, Masking, Report};
use crate::source::path_from_top;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// A comment for a pull request
    Markdown,
    /// One self-contained web page
    Html,
    /// Annotations for GitHub Actions
    Github,
    /// JUnit XML
    Junit,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The output format
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    /// Also write the report to a file
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = copy)]
    copies: Vec<(Format, PathBuf)>,
    /// Exit with 1 only for these conditions
    #[arg(long, value_enum, value_delimiter = ',', value_name = "LIST")]
    fail_on: Vec<Condition>,
    /// The largest size of a Markdown comment; the least important parts are cut first
    #[arg(long, value_name = "SIZE", value_parser = byte_size, default_value_t = output::DEFAULT_MAX_BYTES as u64)]
    max_bytes: u64,
    /// Add each resource's live and predicted object to JSON
    #[arg(long)]
    with_objects: bool,
    /// Show the values of Secrets in text and JSON
    #[arg(long)]
    show_secrets: bool,
}

fn copy(text: &str) -> Result<(Format, PathBuf)> {
    let (format, file) = assignment(text)?;
    Ok((
        Format::from_str(&format, true)
            .map_err(|_| Error::new(format!("{format:?} is not a format that -o accepts")))?,
        file.into(),
    ))
}

impl OutputArgs {
    pub fn reporting(&self) -> Reporting {
        let detail = Detail {
            with_objects: self.with_objects,
            with_compared: self.destinations().any(|(format, _)| matches!(format, Format::Markdown | Format::Html)),
            with_all_freight: self.destinations().any(|(format, _)| format == Format::Json),
            masking: if self.show_secrets { Masking::ShowSecrets } else { Masking::MaskSecrets },
        };
        Reporting { detail, fail_on: self.fail_on.clone() }
    }

    /// Prints the reports of all runs of a check as one.
    pub fn publish(&self, console: Console, answers: Vec<Answer>) -> Result<Exit> {
        let has_failed = answers.iter().all(Answer::is_failure) && answers[0].report.environment.name.is_none();
        if has_failed {
            return Err(answers[0].report.errors[0].clone());
        }
        self.copies.iter().try_for_each(|(_, file)| files::check_is_no_input(file))?;
        // A run that failed may not have come to read its inputs.
        let is_cut_short = answers.iter().any(Answer::is_failure);
        let destinations: Vec<_> = self
            .destinations()
            .filter(|(_, file)| !is_cut_short || !file.is_some_and(|file| files::may_be_an_input(file)))
            .collect();
        let exit = answers.iter().map(Answer::exit).max().unwrap_or(Exit::Clean);
        let (printed, reports) = self.write(console, answers, &destinations)?;

        reports.iter().for_each(|report| console.warn_in(&report.environment, &report.warnings));
        console.print(&printed)?;
        let all: Vec<&Report> = reports.iter().map(|report| &**report).collect();
        if let Some(gate) = Gate::of_all(&all).filter(|gate| !gate.passed && self.output != Format::Text) {
            console.aside(|page| output::text::gate(&gate, page));
        }
        for report in &reports {
            report.errors.iter().for_each(|error| console.error_in(&report.environment, error));
        }
        // The process ends now, and freeing a large report takes longer than printing it.
        std::mem::forget(reports);
        Ok(exit)
    }

    /// Writes `error` wherever a report was to go, as far as that can be done. Text and JSON on stdout stay empty.
    pub fn publish_failure(&self, console: Console, error: Error) {
        for (format, file) in self.destinations() {
            let is_wanted =
                file.map_or(!matches!(format, Format::Text | Format::Json), |file| !files::may_be_an_input(file));
            if is_wanted {
                let answers = vec![Answer::failed(Report::failed(error.clone()))];
                let _ =
                    self.write(console, answers, &[(format, file)]).and_then(|(printed, _)| console.print(&printed));
            }
        }
    }

    /// Writes the files among `destinations`. Returns the text for stdout, and the reports.
    fn write(
        &self,
        console: Console,
        answers: Vec<Answer>,
        destinations: &[Destination],
    ) -> Result<(String, Vec<MaskedReport>)> {
        let mut printed = String::new();
        let mut write = |render: &dyn Fn(Format, Page) -> Option<String>| {
            for (format, file) in destinations {
                let text = render(*format, file.map_or_else(|| console.page(), |_| console.plain_page()));
                let shows_secrets = self.show_secrets && matches!(format, Format::Text | Format::Json);
                // Values are masked as they enter the report. This is for names and messages.
                let text = text.map(|text| match credentials::masked(&text) {
                    Cow::Owned(masked) if !shows_secrets => masked,
                    _ => text,
                });
                match (text, file) {
                    (Some(text), Some(file)) => files::write(file, &text)?,
                    (Some(text), None) => printed = text,
                    (None, _) => {}
                }
            }
            Ok::<_, Error>(())
        };
        write(&|format, page| private(format, &answers, page))?;
        let exit_codes: Vec<_> = answers.iter().map(|answer| answer.exit() as u8).collect();
        let (reports, views): (Vec<_>, Vec<_>) =
            answers.into_iter().map(|it| (it.report.into_masked(), it.in_markdown)).unzip();
        write(&|format, page| self.published(format, &reports, &views, &exit_codes, &page))?;
        Ok((printed, reports))
    }

    /// Each format that was asked for, with its file or else for stdout.
    fn destinations(&self) -> impl Iterator<Item = Destination<'_>> {
        self.copies.iter().map(|(format, file)| (*format, Some(file))).chain([(self.output, None)])
    }

    /// `None` unless the format goes where many can read it.
    fn published(
        &self,
        format: Format,
        reports: &[MaskedReport],
        views: &[Option<View>],
        exit_codes: &[u8],
        page: &Page,
    ) -> Option<String> {
        Some(match format {
            Format::Text | Format::Json => return None,
            Format::Markdown => {
                let viewed: Vec<_> =
                    reports.iter().zip(views).filter_map(|(report, view)| Some((&**report, (*view)?))).collect();
                let mut plain = Page::new(false, page.verbose);
                output::text::each(&viewed, &mut plain);
                output::markdown(reports, &plain.finish(), self.max_bytes.try_into().unwrap_or(usize::MAX))
            }
            Format::Html => output::html(reports, exit_codes),
            Format::Github => output::github(reports, &path_from_top),
            Format::Junit => output::junit(reports),
        })
    }
}

type Destination<'a> = (Format, Option<&'a PathBuf>);

/// `None` unless the format may show Secrets.
fn private(format: Format, answers: &[Answer], mut page: Page) -> Option<String> {
    let reports: Vec<_> = answers.iter().map(|answer| &answer.report).collect();
    match format {
        Format::Text => {
            output::text::each(&answers.iter().map(|it| (&it.report, it.text)).collect::<Vec<_>>(), &mut page);
            Gate::of_all(&reports).inspect(|gate| output::text::gate(gate, &mut page));
            Some(page.finish())
        }
        Format::Json => Some(output::json_of_all(&reports)),
        Format::Markdown | Format::Html | Format::Github | Format::Junit => None,
    }
}

/// The report of one run, and how its command shows it.
pub struct Answer {
    pub report: Report,
    text: View,
    /// What Markdown shows beyond the changes.
    in_markdown: Option<View>,
    /// The command's own rule for exit 0. `None` for a run that did not finish.
    is_clean: Option<bool>,
}

impl Answer {
    pub fn failed(report: Report) -> Self {
        Self { report, text: output::text::diff, in_markdown: None, is_clean: None }
    }

    fn is_failure(&self) -> bool {
        self.is_clean.is_none() && !self.report.errors.is_empty()
    }

    fn exit(&self) -> Exit {
        match self.report.gate() {
            _ if !self.report.errors.is_empty() => Exit::Error,
            Some(gate) => Exit::clean_if(gate.passed),
            None => Exit::clean_if(self.is_clean == Some(true) && self.report.edits.is_empty()),
        }
    }
}

impl Ending {
    /// `view` is the text of `report`, and `is_clean` the command's own rule for exit 0.
    pub fn of(report: Report, view: View, is_clean: bool) -> Self {
        Self::Report(Box::new(Answer { report, text: view, in_markdown: Some(view), is_clean: Some(is_clean) }))
    }
}

/// The output of the commands that show differences.
#[derive(clap::Args)]
pub struct DiffOutputArgs {
    #[command(flatten)]
    pub common: OutputArgs,
    /// Print text as a unified diff of the YAML
    #[arg(short, long)]
    unified: bool,
}

impl DiffOutputArgs {
    pub fn fails_on(&self, condition: Condition) -> bool {
        self.common.fail_on.contains(&condition)
    }

    pub fn reporting(&self) -> Reporting {
        let mut reporting = self.common.reporting();
        reporting.detail.with_compared |= self.unified;
        reporting
    }

    pub fn ending(&self, report: Report) -> Ending {
        let is_clean = Some(report.sync == Some(SyncStatus::Synced));
        let text = if self.unified { output::unified } else { output::text::diff };
        Ending::Report(Box::new(Answer { report, text, in_markdown: None, is_clean }))
    }
}
