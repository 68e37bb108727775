//! `driftcheck health-test`

use std::path::{Path, PathBuf};

use crate::cli::checks::ClockArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::live::SettingsArgs;
use crate::deploy::argocd::health_scripts;
use crate::health::suite::{Folder, Results, Tester};
use crate::object::{Error, Result, words};
use crate::output;
use crate::output::Cell;
use crate::report::mask_object;
use crate::source::{origin_of, write_whole};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// Run the tests of Lua health scripts
///
/// Runs every health_test.yaml under DIR, in the format of Argo CD's resource_customizations. A test finds its script
/// by its input's group and kind, and compares status and message. Exits with 1 when a test fails.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck health-test resource_customizations
  driftcheck health-test checks/example.com/Widget --record
  driftcheck health-test health-tests --argocd-cm argocd-cm.yaml")]
pub struct Args {
    /// A folder of scripts and tests, or any part of one
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// First write a health_test.yaml for each folder that has sample inputs and none yet
    #[arg(long)]
    record: bool,
    #[command(flatten)]
    clock: ClockArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    /// The output format
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT", help_heading = "Output")]
    output: Format,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (settings, _) = context.engine.read_settings(&self.settings.argocd_cm, None)?;
        let tester = Tester::new(
            health_scripts(&settings)?,
            self.clock.clock().now([])?,
            *context.engine.reader.limits(),
            mask_object,
        );
        let mut results = Results::default();
        for path in self.folders.iter().map(|named| folder_for(named)) {
            let absolute = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            if self.record {
                self.record(&tester, &Folder::read(path, &absolute, &context.engine.reader)?, context)?;
            }
            let before = results.tests.len();
            tester.run(&Folder::read(path, &absolute, &context.engine.reader)?, &mut results);
            if results.tests.len() == before {
                let cause = "it has no health_test.yaml with a test; --record writes one from a script's sample inputs";
                return Err(Error::at(&origin_of(path), cause));
            }
        }
        self.emit(&results, context)
    }

    fn record(&self, tester: &Tester, folder: &Folder, context: &Context) -> Result<()> {
        for recording in tester.record(folder, self.clock.now)? {
            write_whole(&recording.file, recording.yaml.as_bytes())?;
            let (tests, file) = (words::count(recording.tests, "test"), origin_of(&recording.file));
            context.console.aside(|page| page.line(0, Cell::plain(format!("Recorded {tests} in {file}"))));
        }
        Ok(())
    }

    fn emit(&self, results: &Results, context: &Context) -> Result<Exit> {
        context.console.warn(&results.warnings);
        results.errors.iter().for_each(|error| context.console.error(error));
        context.console.print(&match self.output {
            Format::Json => output::json(results),
            Format::Text => {
                let mut page = context.console.page();
                output::text::health_tests(results, &mut page);
                page.finish()
            }
        })?;
        Ok(if results.errors.is_empty() { Exit::clean_if(results.failed == 0) } else { Exit::Error })
    }
}

/// A script or a test file stands for its folder.
fn folder_for(named: &Path) -> &Path {
    match named.parent().filter(|_| named.is_file()) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        folder => folder.unwrap_or(named),
    }
}
