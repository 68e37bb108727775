//! `driftcheck render`

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::cli::context::Context;
use crate::cli::desired::{DesiredArgs, with_loader};
use crate::cli::exit::Exit;
use crate::cli::live::{LiveArgs, SettingsArgs};
use crate::cli::objects::ObjectOutputArgs;
use crate::load::Target;
use crate::object::{Error, Result};
use crate::pipeline::last_of_each;
use crate::source::{Document, write_below};

/// Print the manifests that Argo CD would generate
///
/// What cannot be rendered is reported, the rest is printed, and the exit code is 2.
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
    output: ObjectOutputArgs,
    /// Write DIR/APPLICATION/manifests.yaml for each Application, and print nothing
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// Print a shell script that fetches the charts and repositories that are missing
    #[arg(long, conflicts_with = "output_dir")]
    print_missing: bool,
}

/// The manifests of one Application, or those that have none.
struct Rendered {
    name: Option<String>,
    documents: Vec<Document>,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (console, mut warnings) = (context.console, Vec::new());
        let clusters = self.live.load(context, &mut warnings)?;
        let (settings, _) = self.settings.load(context, clusters.own())?;
        if self.print_missing {
            let request = self.desired.request(self.namespace.as_deref())?;
            let commands = with_loader(&request, context, &settings, &clusters, |loader| loader.missing_downloads())?;
            let script: String = commands.iter().map(|command| format!("{command}\n")).collect();
            console.print(&format!("#!/bin/sh\nset -eu\n{script}"))?;
            return Ok(Exit::Clean);
        }

        let mut desired = self.desired.load(context, &settings, &clusters, self.namespace.as_deref())?;
        warnings.append(&mut desired.warnings);
        let (mut rendered, mut failures) = (Vec::new(), Vec::new());
        for (name, target) in named(&desired.targets) {
            match &target.manifests {
                Ok(manifests) => {
                    let documents = last_of_each(manifests, target.application.as_ref(), &mut warnings);
                    rendered.push(Rendered { name, documents });
                }
                Err(error) => {
                    failures.push(name.map_or_else(|| error.clone(), |name| Error::new(format!("{name}: {error}"))))
                }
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

    fn text(&self, rendered: &[Rendered]) -> Result<String> {
        if !self.output.is_yaml() {
            let all: Vec<_> = rendered.iter().flat_map(|one| one.documents.iter().cloned()).collect();
            return self.output.format(&all, |object| object);
        }
        let section = |Rendered { name, documents }: &Rendered| {
            let heading = name.as_ref().map(|name| format!("# Application: {}\n", name.escape_debug()));
            Ok(heading.unwrap_or_default() + &self.output.format(documents, |object| object)?)
        };
        let sections = rendered.iter().filter(|one| !one.documents.is_empty()).map(section);
        Ok(sections.collect::<Result<Vec<_>>>()?.join("---\n"))
    }

    fn write(&self, Rendered { name, documents }: &Rendered, folder: &Path) -> Result<()> {
        let file = if self.output.is_yaml() { "manifests.yaml" } else { "manifests.json" };
        let names: Vec<&str> = name.as_deref().into_iter().chain([file]).collect();
        write_below(folder, &names, self.output.format(documents, |object| object)?.as_bytes())
    }
}

/// The targets by name. A name that several namespaces use is `NAMESPACE_NAME`, as in Argo CD.
fn named(targets: &[Target]) -> Vec<(Option<String>, &Target)> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    targets.iter().flat_map(|target| &target.application).for_each(|app| *uses.entry(&app.name).or_default() += 1);
    let name = |target: &Target| {
        let app = target.application.as_ref()?;
        Some(if uses[app.name.as_str()] > 1 {
            format!("{}_{}", app.namespace_or_usual(), app.name)
        } else {
            app.name.clone()
        })
    };
    let mut named: Vec<_> = targets.iter().map(|target| (name(target), target)).collect();
    named.sort_by(|a, b| a.0.cmp(&b.0));
    named
}
