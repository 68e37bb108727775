//! Misspelt sync options, which Argo CD ignores without a word.

use super::sync_options::{ANNOTATION, comma_separated, listed_in};
use crate::deploy::{Definition, PairedUnit};
use crate::object::{Code, Warning, words};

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

pub fn misspelt_options(unit: &PairedUnit) -> Vec<Warning> {
    let of_application = unit.unit.definition.iter().flat_map(|Definition { id, origin, object, .. }| {
        let warn = |fault| Code::MisspeltOption.warn(format!("Application {}: {fault}", id.name)).at(origin);
        listed_in(object).filter_map(misspelling).map(warn)
    });
    let of_manifests = unit.pairs.iter().filter_map(|pair| Some((&pair.id, pair.git?))).flat_map(|(id, git)| {
        let warn = move |fault| Code::MisspeltOption.warn(format!("{id}: {fault}")).at(git.origin());
        comma_separated(git, ANNOTATION).filter_map(misspelling).map(warn)
    });
    of_application.chain(of_manifests).collect()
}

/// An option that resembles no known one may be a later release's, and is let be.
fn misspelling(option: &str) -> Option<String> {
    let (name, value) = option.split_once('=')?;
    let name = words::closest(name.trim(), SWITCHES)?;
    let meant = format!("{name}={}", words::closest(value.trim(), ["true", "false", "confirm"])?);
    (meant != option).then(|| format!("Argo CD ignores the sync option {option:?}; did you mean {meant:?}?"))
}
