//! Charts, kustomizations and folders into manifests, and the repositories and revisions that they come from.

mod checkout;
mod claims;
mod generator;
pub mod helm;
pub mod kustomize;
mod notes;
mod quotations;
mod repos;
mod target;
mod tools;
mod url;

pub use checkout::Checkout;
pub use generator::{Generator, is_chart_or_kustomization};
pub use notes::Notes;
pub use repos::{Opened, Repos, Standing};
pub use target::{Change, Target};
pub use tools::{Capabilities, Downloads, Tools};
pub use url::{RepoUrl, is_git_server};
