//! From Applications to manifests, with the real Helm, Kustomize and Git.

mod app_of_apps;
mod appset_generators;
mod appset_quirks;
mod appset_templates;
mod branches;
mod changes;
mod clones;
mod commands;
mod dependencies;
mod directory;
mod downloads;
mod fixtures;
mod go_templates;
mod helm;
mod init;
mod jsonnet;
mod kustomize;
mod monorepo;
mod offline;
mod plugins;
mod remotes;
mod revisions;
mod sources;
#[cfg(unix)]
mod untrusted;
