//! `driftcheck compare`

use std::slice;

use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::judging::ComparisonArgs;
use crate::cli::output::DiffOutputArgs;
use crate::cli::parse::assignment;
use crate::object::{Error, Result};
use crate::pipeline::{self, Sets};
use crate::source::{Filter, Role, Source};

/// Compare two sets of manifests, both normalized, with no live state
///
/// Defaults, key order and the spelling of quantities are no difference. Exits with 1 when the sets differ.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck compare main:manifests manifests
  driftcheck compare envs/staging envs/prod --map-namespace staging=prod
  KUBECTL_EXTERNAL_DIFF='driftcheck compare' kubectl diff -f manifests")]
pub struct Args {
    /// The older manifests
    old: Source,
    /// The newer manifests
    new: Source,
    /// Pair what is in the namespace OLD with what is in NEW
    #[arg(long, value_name = "OLD=NEW", value_parser = assignment)]
    map_namespace: Vec<(String, String)>,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    output: DiffOutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let read = |source| context.read(slice::from_ref(source), Role::Manifests, &Filter::default());
        let (old, new, crds) = (read(&self.old)?, read(&self.new)?, self.comparison.crds(context)?);
        if old.documents.is_empty() && new.documents.is_empty() {
            return Err(Error::new(format!("neither {} nor {} holds a manifest", self.old, self.new)));
        }
        let namespaces = self.map_namespace.iter().cloned().collect();
        let sets = Sets { old: &old.documents, new: &new.documents, crds: &crds.documents, namespaces: &namespaces };
        let mut report = pipeline::compare(&sets, &self.comparison.options(context, self.output.detail()))?;
        report.warnings.extend([old.warnings, new.warnings, crds.warnings].concat());
        self.output.emit(context.console, report)
    }
}
