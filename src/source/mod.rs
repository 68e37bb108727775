//! Files, folders, stdin, Git revisions, Helm and Kustomize into objects.

pub mod git;
mod leftovers;
mod process;

pub use leftovers::abandon_all;
