//! The check on a pull request: `--base`, the gate, `explain`, `driftcheck.toml` and the recipes.

mod base;
mod comment;
mod config;
mod dumps;
mod edits;
mod environments;
mod explain;
mod files;
mod forge;
mod gate;
mod property;
mod real_argocd;
mod recipes;
mod repository;
mod secrets;
