//! Modules keep to the layers of `docs/architecture.md`.

use regex::Regex;

use super::files;

/// Lowest first.
const LAYERS: [&str; 15] = [
    "object", "lang", "source", "generate", "kube", "cluster", "diff", "health", "report", "deploy", "sync", "stage",
    "engine", "output", "cli",
];

/// Each match of `pattern` in the code of `layer`, outside comments and unit tests.
fn uses(layer: &str, pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let mut found = Vec::new();
    for (path, text) in files(&format!("src/{layer}"), "rs") {
        let code =
            text.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.trim_start().starts_with("//"));
        found.extend(
            code.filter(|line| pattern.is_match(line)).map(|line| format!("{}: {}", path.display(), line.trim())),
        );
    }
    found
}

#[test]
fn every_folder_is_a_layer() {
    let folders = std::fs::read_dir(crate::support::project_path("src"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir());
    for folder in folders {
        assert!(LAYERS.iter().any(|layer| folder.file_name() == *layer), "{folder:?}");
    }
}

#[test]
fn a_layer_uses_only_those_below_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let higher = [&LAYERS[index + 1..], &["api"]].concat().join("|");
        assert_eq!(uses(layer, &format!(r"crate::(\{{[^}}]*\b)?({higher})\b")), [""; 0]);
    }
}

#[test]
fn only_source_generate_and_cli_touch_files_processes_the_environment_or_the_clock() {
    let outside = r"std::(\{[^}]*\b)?(fs|process|env)\b|\.(is_dir|metadata|canonicalize|read_dir)\(\)|(Timestamp|SystemTime|Zoned)::now";
    assert!(!uses("source", outside).is_empty());
    for layer in LAYERS.iter().filter(|layer| !["source", "generate", "cli"].contains(layer)) {
        assert_eq!(uses(layer, outside), [""; 0]);
    }
}

#[test]
fn only_deploy_engine_stage_and_cli_name_a_deployers_module() {
    let folders = std::fs::read_dir(crate::support::project_path("src/deploy")).unwrap().map(Result::unwrap);
    let deployers: Vec<_> =
        folders.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name().into_string().unwrap()).collect();
    let names = deployers.join("|");
    let pattern = format!(r"deploy::(\{{[^}}]*\b)?({names})\b|\bDeployer::");
    assert!(!uses("engine", &pattern).is_empty());
    for layer in LAYERS.iter().filter(|layer| !["deploy", "engine", "stage", "cli"].contains(layer)) {
        assert_eq!(uses(layer, &pattern), [""; 0]);
    }
}

#[test]
fn only_cli_prints() {
    for layer in &LAYERS[..LAYERS.len() - 1] {
        assert_eq!(uses(layer, r"\b(e?print(ln)?|dbg)!|io::std(out|err)\("), [""; 0]);
    }
}
