//! From Applications to manifests, with the real Helm, Kustomize and Git.

mod app_of_apps;
mod appset_generators;
mod appset_templates;
mod branches;
mod changes;
mod commands;
mod directory;
mod fixtures;
mod go_templates;
mod helm;
mod kustomize;
mod monorepo;
mod offline;
mod revisions;
mod sources;
#[cfg(unix)]
mod untrusted;
