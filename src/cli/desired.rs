//! The flags that name the desired state.

use super::context::Context;
use crate::argocd::Settings;
use crate::load::{Clusters, Desired, Target};
use crate::object::{Error, Result};
use crate::source::{Filter, Role, Source};

#[derive(clap::Args)]
#[command(next_help_heading = "Desired state")]
pub struct DesiredArgs {
    /// Manifests
    #[arg(long, value_name = "SRC")]
    git: Vec<Source>,
}

impl DesiredArgs {
    pub fn has_applications(&self) -> bool {
        false
    }

    pub fn load(&self, context: &Context, _: &Settings, _: &Clusters, _namespace: Option<&str>) -> Result<Desired> {
        let batch = context.read(&self.git, Role::Manifests, &Filter::default())?;
        if batch.documents.is_empty() {
            return Err(Error::new("--git holds no manifest"));
        }
        let target = Target { application: None, parent: None, manifests: Ok(batch.documents) };
        Ok(Desired { targets: vec![target], warnings: batch.warnings, ..Desired::default() })
    }
}
