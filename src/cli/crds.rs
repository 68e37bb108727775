//! The `--crd` flag.

use super::context::Context;
use crate::object::{Error, Result};
use crate::pipeline;
use crate::source::{Batch, Filter, Role, Source};

#[derive(clap::Args)]
pub struct CrdArgs {
    /// More CRDs; those among the other inputs are used without asking
    #[arg(long = "crd", value_name = "SRC")]
    crds: Vec<Source>,
}

impl CrdArgs {
    pub fn read(&self, context: &Context) -> Result<Batch> {
        let batch = context.read(&self.crds, Role::Manifests, &Filter::default())?;
        match self.crds.first() {
            Some(first) if !pipeline::check_crds(&batch.documents)? => {
                Err(Error::new(format!("{first}: --crd holds no CustomResourceDefinition")))
            }
            _ => Ok(batch),
        }
    }
}
