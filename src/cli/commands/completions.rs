//! `driftcheck completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::object::Result;

/// Print the completions for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck completions bash > ~/.local/share/bash-completion/completions/driftcheck
  driftcheck completions zsh > ~/.zfunc/_driftcheck")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "driftcheck", &mut script);
        context.console.print(&String::from_utf8_lossy(&script))?;
        Ok(Exit::Clean)
    }
}
