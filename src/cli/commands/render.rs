//! `driftcheck render`

use std::path::{Path, PathBuf};

use crate::cli::context::Context;
use crate::cli::desired::{DesiredArgs, ReleaseArgs};
use crate::cli::exit::Exit;
use crate::cli::live::{LiveArgs, SettingsArgs};
use crate::cli::missing::print_script;
use crate::cli::objects::ObjectOutputArgs;
use crate::cli::selection::SelectionArgs;
use crate::engine::{Rendered, Request};
use crate::object::{Error, Result};
use crate::source::{Document, write_below};

/// Print the manifests that Argo CD or Flux would generate
///
/// If something cannot be rendered, it reports that, prints the rest, and exits with 2.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck render --app apps --repo .
  driftcheck render --app apps --repo . --revision v1.2.0 --output-dir rendered
  driftcheck render --git charts/web --values prod.yaml --release-name web
  driftcheck render --app apps --repo . --chart-cache .chart-cache --print-missing | sh")]
pub struct Args {
    #[command(flatten)]
    desired: DesiredArgs,
    /// The namespace for a chart that --git names
    #[arg(short, long, value_name = "NS")]
    namespace: Option<String>,
    #[command(flatten)]
    live: LiveArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    output: ObjectOutputArgs,
    /// Write DIR/APPLICATION/manifests.yaml for each Application, and print nothing
    #[arg(long, value_name = "DIR", conflicts_with = "print_missing")]
    output_dir: Option<PathBuf>,
}

/// The manifests of one Application, or those that have none.
struct Section {
    noun: &'static str,
    name: Option<String>,
    documents: Vec<Document>,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (Context { engine, console }, mut warnings) = (context, Vec::new());
        let request = Request {
            desired: self.release.applied_to(self.desired.request(self.namespace.as_deref())?),
            live: self.live.request(),
            argocd_cm: self.settings.argocd_cm.clone(),
            selection: self.selection.selection(),
            ..Request::default()
        };
        if self.desired.print_missing {
            return print_script(&engine.missing_downloads(&request)?, context);
        }
        let (mut rendered, mut failures) = (Vec::new(), Vec::new());
        for Rendered { name, noun, manifests } in engine.render(&request, &mut warnings)? {
            match (manifests, name) {
                (Ok(documents), name) => rendered.push(Section { noun, name, documents }),
                (Err(error), Some(name)) => failures.push(Error::new(format!("{name}: {error}"))),
                (Err(error), None) => failures.push(error),
            }
        }
        console.warn(&warnings);
        match &self.output_dir {
            Some(folder) => failures.extend(rendered.iter().filter_map(|one| self.write(one, folder).err())),
            None => console.print(&self.text(&rendered)?)?,
        }
        failures.iter().for_each(|failure| console.error(failure));
        Ok(if failures.is_empty() { Exit::Clean } else { Exit::Error })
    }

    fn text(&self, rendered: &[Section]) -> Result<String> {
        if !self.output.is_yaml() {
            let all: Vec<_> = rendered.iter().flat_map(|one| one.documents.iter().cloned()).collect();
            return self.output.format(&all, |object| object);
        }
        let section = |Section { noun, name, documents }: &Section| {
            let heading = name.as_ref().map(|name| format!("# {noun}: {}\n", name.escape_debug()));
            Ok(heading.unwrap_or_default() + &self.output.format(documents, |object| object)?)
        };
        let sections = rendered.iter().filter(|one| !one.documents.is_empty()).map(section);
        Ok(sections.collect::<Result<Vec<_>>>()?.join("---\n"))
    }

    fn write(&self, Section { name, documents, .. }: &Section, folder: &Path) -> Result<()> {
        let file = if self.output.is_yaml() { "manifests.yaml" } else { "manifests.json" };
        let names: Vec<&str> = name.as_deref().into_iter().chain([file]).collect();
        write_below(folder, &names, self.output.format(documents, |object| object)?.as_bytes())
    }
}
