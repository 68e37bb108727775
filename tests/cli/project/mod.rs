//! The project around the code: its layers, its man pages and its manual.

mod codes;
mod guides;
mod help;
mod layers;
mod library;
mod man_pages;
mod manual;
mod released;
mod transcript;

use std::fs;
use std::path::PathBuf;

use crate::support::project_path;

/// Every file under `folder` of this repository that ends in `extension`, with its text.
fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let (mut pending, mut found) = (vec![project_path(folder)], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|found| found == extension) {
            found.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    assert!(!found.is_empty(), "no .{extension} file in {folder}");
    found.sort();
    found
}
