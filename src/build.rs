//! Finds the bundled health checks and their Lua modules, and writes the tables that embed them.
//!
//! Adding a check is adding a folder: no list has to be kept by hand.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CHECKS: &str = "src/health/checks";
/// The folder in `CHECKS` that holds what scripts `require`, and the first part of those modules' names.
const MODULES: &str = "driftcheck";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={CHECKS}");
    let tables = table("CHECKS", checks()?) + &table("MODULES", modules()?);
    let output = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&output).join("bundled_checks.rs"), tables)
}

/// A Lua file and the name that it is looked up by.
struct Entry {
    name: String,
    path: String,
}

/// Every `GROUP/KIND/health.lua`, named `GROUP/KIND`.
fn checks() -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for group in names_in(CHECKS, Path::is_dir)? {
        for kind in names_in(&format!("{CHECKS}/{group}"), |folder| folder.join("health.lua").is_file())? {
            let name = format!("{group}/{kind}");
            entries.push(Entry { path: format!("{CHECKS}/{name}/health.lua"), name });
        }
    }
    Ok(entries)
}

/// Every `driftcheck/NAME.lua`, named `driftcheck.NAME` as Lua would find it.
fn modules() -> io::Result<Vec<Entry>> {
    let folder = format!("{CHECKS}/{MODULES}");
    let entry = |file: &String| {
        let stem = file.strip_suffix(".lua")?;
        Some(Entry { name: format!("{MODULES}.{stem}"), path: format!("{folder}/{file}") })
    };
    Ok(names_in(&folder, Path::is_file)?.iter().filter_map(entry).collect())
}

fn names_in(folder: &str, wanted: fn(&Path) -> bool) -> io::Result<Vec<String>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    let name = |path: &PathBuf| Some(path.file_name()?.to_str()?.to_owned());
    Ok(paths.iter().filter(|path| wanted(path)).filter_map(name).collect())
}

/// Rust source for a table of names and texts. It is sorted, since the first wildcard in byte order wins.
fn table(constant: &str, mut entries: Vec<Entry>) -> String {
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    let row = |Entry { name, path }: &Entry| {
        format!("    ({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
    };
    format!("static {constant}: &[(&str, &str)] = &[\n{}];\n", entries.iter().map(row).collect::<String>())
}
