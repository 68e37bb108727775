//! Misspelt sync options, which Argo CD passes over without a word.

use super::Application;
use super::sync_options::{ANNOTATION, comma_separated, listed_in};
use crate::object::{Object, words};

/// The options that take `true`, `false` or `confirm`.
const SWITCHES: [&str; 13] = [
    "ApplyOutOfSyncOnly",
    "ClientSideApplyMigration",
    "CreateNamespace",
    "Delete",
    "FailOnSharedResource",
    "Force",
    "Prune",
    "PruneLast",
    "Replace",
    "RespectIgnoreDifferences",
    "ServerSideApply",
    "SkipDryRunOnMissingResource",
    "Validate",
];

pub fn slips_in_application(application: &Application) -> Vec<String> {
    listed_in(&application.object).filter_map(slip_in_option).collect()
}

pub fn slips_in_annotations(manifest: &impl Object) -> Vec<String> {
    comma_separated(manifest, ANNOTATION).filter_map(slip_in_option).collect()
}

/// An option that resembles no known one may be a later release's, and is let be.
fn slip_in_option(option: &str) -> Option<String> {
    let (name, value) = option.split_once('=')?;
    let name = words::closest(name.trim(), SWITCHES)?;
    let meant = format!("{name}={}", words::closest(value.trim(), ["true", "false", "confirm"])?);
    (meant != option).then(|| format!("Argo CD passes over the sync option {option:?}; did you mean {meant:?}?"))
}
