//! Writes a report in the formats that were asked for, and decides the exit code.

use std::path::PathBuf;

use clap::ValueEnum;

use super::console::Console;
use super::exit::Exit;
use super::files;
use super::parse::{assignment, byte_size};
use crate::engine::Reporting;
use crate::object::{Error, Result, SyncStatus};
use crate::output;
use crate::output::Page;
use crate::output::text::View;
use crate::report::{Condition, Detail, MaskedReport, Masking, Report};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// A comment for a pull request
    Markdown,
    /// Annotations for GitHub Actions
    Github,
    /// JUnit XML
    Junit,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format of stdout
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    /// Also write the report to a file
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = copy)]
    copies: Vec<(Format, PathBuf)>,
    /// What gives exit 1, instead of the command's own rule
    #[arg(long, value_enum, value_delimiter = ',', value_name = "LIST")]
    fail_on: Vec<Condition>,
    /// The most that Markdown may take; the least important is cut first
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
        Format::from_str(&format, true).map_err(|_| Error::new(format!("{format:?} is no format that -o takes")))?,
        file.into(),
    ))
}

impl OutputArgs {
    pub fn reporting(&self) -> Reporting {
        let detail = Detail {
            with_objects: self.with_objects,
            with_compared: self.destinations().any(|(format, _)| format == Format::Markdown),
            with_all_freight: self.destinations().any(|(format, _)| format == Format::Json),
            masking: if self.show_secrets { Masking::ShowSecrets } else { Masking::MaskSecrets },
        };
        Reporting { detail, fail_on: self.fail_on.clone() }
    }

    /// Prints `report`, with `view` as its text. `is_clean` is the command's own rule for exit 0.
    pub fn emit(&self, console: Console, report: Report, view: View, is_clean: bool) -> Result<Exit> {
        self.emit_with(console, report, Views { text: view, in_markdown: Some(view) }, is_clean)
    }

    fn emit_with(&self, console: Console, report: Report, views: Views, is_clean: bool) -> Result<Exit> {
        self.copies.iter().try_for_each(|(_, file)| files::check_is_no_input(file))?;
        let mut printed = String::new();
        let mut write = |render: &dyn Fn(Format, Page) -> Option<String>| {
            for (format, file) in self.destinations() {
                match (render(format, file.map_or_else(|| console.page(), |_| console.plain_page())), file) {
                    (Some(text), Some(file)) => files::write(file, &text)?,
                    (Some(text), None) => printed = text,
                    (None, _) => {}
                }
            }
            Ok::<_, Error>(())
        };
        write(&|format, page| private(format, &report, views, page))?;
        let report = report.into_masked();
        write(&|format, page| self.published(format, &report, views, page))?;

        console.warn(&report.warnings);
        console.print(&printed)?;
        if self.output != Format::Text && report.gate().is_some_and(|gate| !gate.passed) {
            console.aside(|page| output::text::gate(&report, page));
        }
        report.errors.iter().for_each(|error| console.error(error));
        let exit = match report.gate() {
            _ if !report.errors.is_empty() => Exit::Error,
            Some(gate) => Exit::clean_if(gate.passed),
            None => Exit::clean_if(is_clean),
        };
        // The process ends now, and freeing a large report takes longer than printing it.
        std::mem::forget(report);
        Ok(exit)
    }

    /// Each format that was asked for, with its file or else for stdout.
    fn destinations(&self) -> impl Iterator<Item = (Format, Option<&PathBuf>)> {
        self.copies.iter().map(|(format, file)| (*format, Some(file))).chain([(self.output, None)])
    }

    /// `None` unless the format goes where many can read it.
    fn published(&self, format: Format, report: &MaskedReport, views: Views, page: Page) -> Option<String> {
        Some(match format {
            Format::Text | Format::Json => return None,
            Format::Markdown => {
                let mut plain = Page::new(false, page.verbose);
                let text = views.in_markdown.map(|view| view(report, &mut plain)).map(|()| plain.finish());
                output::markdown(report, text.as_deref(), self.max_bytes.try_into().unwrap_or(usize::MAX))
            }
            Format::Github => output::github(report),
            Format::Junit => output::junit(report),
        })
    }
}

/// `None` unless the format may show Secrets.
fn private(format: Format, report: &Report, views: Views, mut page: Page) -> Option<String> {
    match format {
        Format::Text => {
            (views.text)(report, &mut page);
            output::text::gate(report, &mut page);
            Some(page.finish())
        }
        Format::Json => Some(output::json(report)),
        Format::Markdown | Format::Github | Format::Junit => None,
    }
}

#[derive(Clone, Copy)]
struct Views {
    text: View,
    /// What Markdown shows beyond the changes.
    in_markdown: Option<View>,
}

/// The output of the commands that show differences.
#[derive(clap::Args)]
pub struct DiffOutputArgs {
    #[command(flatten)]
    common: OutputArgs,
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

    pub fn emit(&self, console: Console, report: Report) -> Result<Exit> {
        let is_synced = report.sync == Some(SyncStatus::Synced);
        let text = if self.unified { output::unified } else { output::text::diff };
        self.common.emit_with(console, report, Views { text, in_markdown: None }, is_synced)
    }
}
