//! Charts, kustomizations and folders into manifests, and the repositories and revisions that they come from.

mod bucket;
mod checkout;
mod claims;
mod downloads;
mod generator;
pub mod helm;
pub mod jsonnet;
pub mod kustomize;
mod notes;
pub mod oci;
pub mod plugin;
mod quotations;
mod remotes;
mod repos;
mod target;
mod tools;
mod url;

pub use bucket::Bucket;
pub use checkout::Checkout;
pub use downloads::Downloads;
pub use generator::{Generator, is_chart_or_kustomization};
pub use notes::Notes;
pub use remotes::Remotes;
pub use repos::{Opened, Repos, Standing};
pub use target::{Change, Target};
pub use tools::{Capabilities, Tools};
pub use url::{RepoUrl, is_git_server};

/// The folder that is proposed for `--chart-cache`.
pub const PROPOSED_CACHE: &str = ".chart-cache";
