//! The `--crd` flag.

use crate::source::Source;

#[derive(clap::Args)]
pub struct CrdArgs {
    /// More CRDs; those in the manifests and the dump are always used
    #[arg(long = "crd", value_name = "SRC")]
    pub crds: Vec<Source>,
}
