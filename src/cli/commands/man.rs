//! `driftcheck man`

use std::path::PathBuf;
use std::{fs, io};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::Cli;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::object::{Error, Result};
use crate::source::write_whole;

/// Write the man pages into a folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder, which is created if it does not exist
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(&self, _: &Context) -> Result<Exit> {
        let cannot_write = |error: io::Error| Error::new(format!("{}: {error}", self.folder.display()));
        fs::create_dir_all(&self.folder).map_err(cannot_write)?;
        // A man page also describes the limits, which the help leaves out.
        let mut top = Cli::command().disable_help_subcommand(true).mut_args(|flag| flag.hide_short_help(false));
        top.build();
        for command in [&top].into_iter().chain(top.get_subcommands()) {
            let name = command.get_display_name().unwrap_or(command.get_name());
            write_whole(&self.folder.join(format!("{name}.1")), &page(command).map_err(cannot_write)?)?;
        }
        Ok(Exit::Clean)
    }
}

/// The generated page, with the text that follows `--help` as sections of its own.
fn page(command: &clap::Command) -> io::Result<Vec<u8>> {
    let after_help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (notes, examples) = after_help.split_once("Examples:\n").unwrap_or((&after_help, ""));
    let mut page = Vec::new();
    let source = concat!("driftcheck ", env!("CARGO_PKG_VERSION"));
    Man::new(command.clone().after_help(None)).source(source).render(&mut page)?;
    let mut sections = Roff::new();
    for (title, text) in [("NOTES", notes), ("EXAMPLES", examples)].into_iter().filter(|(_, text)| !text.is_empty()) {
        sections.control("SH", [title]).control("nf", []);
        for line in text.trim_end().lines() {
            sections.text([roman(line.trim_start())]);
        }
        sections.control("fi", []);
    }
    sections.to_writer(&mut page)?;
    Ok(page)
}
