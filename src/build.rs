//! Finds the bundled health checks and their Lua modules, and writes the table that embeds them.
//!
//! Adding a check is adding a folder: no list has to be kept by hand.

use std::path::Path;
use std::{env, fs, io};

const CHECKS: &str = "checks";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={CHECKS}");
    let mut scripts = Vec::new();
    find_scripts("", &mut scripts)?;
    // Among wildcard folders, the first in byte order wins.
    scripts.sort();
    let rows: String = scripts.iter().map(|script| row(script)).collect();
    let output = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&output).join("bundled_checks.rs"), format!("&[\n{rows}]\n"))
}

/// Adds the Lua files under `folder`. Paths start in `CHECKS` and use `/` on every platform.
fn find_scripts(folder: &str, scripts: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new(CHECKS).join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            find_scripts(&format!("{path}/"), scripts)?;
        } else if path.ends_with(".lua") {
            scripts.push(path);
        }
    }
    Ok(())
}

/// Rust source for the pair of a script's path and its text.
fn row(script: &str) -> String {
    let file = format!("/{CHECKS}/{script}");
    format!("    ({script:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))),\n")
}
