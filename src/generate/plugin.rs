//! A command of the user's that prints manifests.

use std::process::Command;

use super::Tools;
use super::quotations::Inputs;
use crate::object::Result;
use crate::source::tree::Visit;
use crate::source::{Batch, Reader, Role};

pub struct PluginRun {
    /// For `sh -c`. It comes from the command line alone.
    pub command: String,
    pub folder: String,
    /// Added to the user's own.
    pub environment: Vec<(String, String)>,
}

impl PluginRun {
    /// It runs in a copy of all that `visit` depends on, since plugins write to their folder.
    pub fn run(&self, visit: &Visit, tools: &Tools, reader: &Reader) -> Result<Batch> {
        let (copy, origin) = (visit.copy(&[])?, visit.origin(&self.folder));
        let mut command = Command::new("sh");
        command.args(["-c", &self.command]).current_dir(copy.make_folder(&self.folder)?).envs(self.environment.clone());
        let inputs = || Inputs::of_build(&visit.read_folder(&self.folder).unwrap_or_default(), &tools.limits);
        let output = tools.output(&mut command, inputs, |message| visit.tree().reword(message, copy.path()));
        let output = output.map_err(|error| error.within("the plugin's command").or_at(&origin))?;
        Ok(reader.read_bytes(&format!("the plugin's output for {origin}"), output, Role::Manifests)?.all_from(&origin))
    }
}
