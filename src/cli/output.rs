//! Writes a report in the formats that were asked for, and decides the exit code.

use std::path::PathBuf;

use clap::ValueEnum;

use super::console::Console;
use super::exit::Exit;
use super::parse::assignment;
use crate::argocd::SyncStatus;
use crate::object::{Error, Result};
use crate::pipeline::{Condition, Detail, Gate, Report};
use crate::render::text::View;
use crate::render::{self, Page};
use crate::source::write_whole;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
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
    pub fn detail(&self) -> Detail {
        Detail { with_objects: self.with_objects, with_compared: false, show_secrets: self.show_secrets }
    }

    /// Prints `report`, with `view` as its text. `is_clean` is the command's own rule for exit 0.
    pub fn emit(&self, console: Console, mut report: Report, view: View, is_clean: bool) -> Result<Exit> {
        report.tidy();
        if !self.fail_on.is_empty() {
            report.gate = Some(Gate::new(&report, &self.fail_on));
        }
        for (format, file) in &self.copies {
            write_whole(file, self.render(*format, &report, view, console.plain_page()).as_bytes())?;
        }
        console.warn(&report.warnings);
        console.print(&self.render(self.output, &report, view, console.page()))?;
        if self.output != Format::Text && report.gate.as_ref().is_some_and(|gate| !gate.passed) {
            console.aside(|page| render::text::gate(&report, page));
        }
        report.errors.iter().for_each(|error| console.error(error));
        let exit = match &report.gate {
            _ if !report.errors.is_empty() => Exit::Error,
            Some(gate) => Exit::clean_if(gate.passed),
            None => Exit::clean_if(is_clean),
        };
        // The process ends now, and freeing a large report takes longer than printing it.
        std::mem::forget(report);
        Ok(exit)
    }

    fn render(&self, format: Format, report: &Report, view: View, mut page: Page) -> String {
        match format {
            Format::Json => render::json(report),
            Format::Text => {
                view(report, &mut page);
                render::text::gate(report, &mut page);
                page.finish()
            }
        }
    }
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

    pub fn detail(&self) -> Detail {
        let detail = self.common.detail();
        Detail { with_compared: detail.with_compared || self.unified, ..detail }
    }

    pub fn emit(&self, console: Console, report: Report) -> Result<Exit> {
        let is_synced = report.sync == Some(SyncStatus::Synced);
        self.common.emit(console, report, if self.unified { render::unified } else { render::text::diff }, is_synced)
    }
}
