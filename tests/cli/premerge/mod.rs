//! The check on a pull request: `--base`, the gate, `explain`, `driftcheck.toml` and the recipes.

mod base;
mod config;
mod dumps;
mod explain;
mod files;
mod gate;
mod recipes;
mod secrets;
