//! The check on a pull request: `--base`, the gate, `explain`, `driftcheck.toml` and the recipes.

mod base;
mod config;
mod explain;
mod gate;
mod recipes;
