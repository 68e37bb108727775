//! `driftcheck normalize`

use std::collections::BTreeSet;

use crate::cli::context::Context;
use crate::cli::crds::CrdArgs;
use crate::cli::exit::Exit;
use crate::cli::objects::ObjectOutputArgs;
use crate::cli::selection::SelectionArgs;
use crate::cluster::registry_for;
use crate::engine::short_manifests;
use crate::kube::normalize::{minimal, stored_form};
use crate::kube::schema::Registry;
use crate::object::secret::is_secret;
use crate::object::{Code, Error, Object, Result, Warning};
use crate::source::{Document, Role, Source};

/// Print objects in the form that the API server would store
///
/// Defaults are filled in, empty values are dropped, and quantities are written as the server writes them. Status and
/// the server's own fields are left out.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck normalize manifests
  kubectl get deploy,svc -o yaml --show-managed-fields | driftcheck normalize --minimal -")]
pub struct Args {
    /// Manifests or dumps
    #[arg(required = true, value_name = "SRC")]
    sources: Vec<Source>,
    /// Print short manifests to commit, without defaults, allocated values or owned objects
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    crds: CrdArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: ObjectOutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let objects = context.engine.read(&self.sources, Role::Manifests)?;
        let (all, crds) = (&objects.documents, context.engine.read_crds(&self.crds.crds)?);
        if all.is_empty() {
            let sources: Vec<String> = self.sources.iter().map(Source::to_string).collect();
            return Err(Error::new(format!("no object in {}", sources.join(", "))));
        }
        let mut documents = all.clone();
        let unmatched = self.selection.selection().with_crds(&crds.documents)?.narrow(&mut documents)?;
        let registry = registry_for(documents.iter(), crds.documents.iter().chain(all))?;
        let shortened = if self.minimal { short_manifests(&mut documents, &registry)? } else { Vec::new() };
        let documents = &documents;
        let own_warnings = unknown_kinds(documents, &registry).chain(self.masked_secrets(documents)).collect();
        context.console.warn(&[objects.warnings, crds.warnings, unmatched, shortened, own_warnings].concat());
        self.output.print(context.console, documents, |mut object| {
            if !self.minimal {
                return stored_form(object, &registry);
            }
            minimal(&mut object, &registry);
            object
        })?;
        Ok(Exit::Clean)
    }

    /// Short manifests are made to be committed, and a mask is no value to apply.
    fn masked_secrets(&self, documents: &[Document]) -> Option<Warning> {
        let masks = self.minimal && !self.output.show_secrets && documents.iter().any(|one| is_secret(&one.id()));
        masks.then(|| Code::SecretsMasked.warn("the values of Secrets are masked; --show-secrets prints them"))
    }
}

fn unknown_kinds(documents: &[Document], registry: &Registry) -> impl Iterator<Item = Warning> {
    let unknown = documents.iter().filter(|one| registry.alike(one.api_version(), one.kind()).is_none());
    let kinds: BTreeSet<_> = unknown.map(|one| (one.group_kind(), one.version())).collect();
    kinds.into_iter().map(|(kind, version)| {
        let advice = if registry.is_built_in(&kind.group, &kind.kind) { "" } else { "; pass its CRD with --crd" };
        Code::NoSchema.warn(format!("{kind} {version} has no known schema, so only its metadata is normalized{advice}"))
    })
}
