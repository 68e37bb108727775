//! Finds the bundled health checks and their Lua modules, and writes the table that embeds them.
//!
//! Adding a check is adding a folder: no list has to be kept by hand.

use std::path::Path;
use std::{env, fs, io};

use walkdir::WalkDir;

const CHECKS: &str = "checks";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={CHECKS}");
    let mut scripts = find_scripts()?;
    // Among wildcard folders, the first in byte order wins.
    scripts.sort();
    let rows: String = scripts.iter().map(|script| row(script)).collect();
    let output = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&output).join("bundled_checks.rs"), format!("&[\n{rows}]\n"))
}

/// The Lua files. Paths start in `CHECKS` and use `/` on every platform.
fn find_scripts() -> io::Result<Vec<String>> {
    let mut scripts = Vec::new();
    for entry in WalkDir::new(CHECKS) {
        let entry = entry?;
        let names: Vec<_> = entry.path().iter().skip(1).map(|name| name.to_string_lossy()).collect();
        let path = names.join("/");
        if !entry.file_type().is_dir() && path.ends_with(".lua") {
            scripts.push(path);
        }
    }
    Ok(scripts)
}

/// Rust source for the pair of a script's path and its text.
fn row(script: &str) -> String {
    let file = format!("/{CHECKS}/{script}");
    format!("    ({script:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))),\n")
}
