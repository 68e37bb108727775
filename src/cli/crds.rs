//! The `--crd` flag.

use crate::source::Source;

#[derive(clap::Args)]
pub struct CrdArgs {
    /// More CRDs; those among the other inputs are used without asking
    #[arg(long = "crd", value_name = "SRC")]
    pub crds: Vec<Source>,
}
