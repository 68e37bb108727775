//! Waves and hooks that Argo CD cannot read, and passes over without a word.

use super::task::Task;
use crate::argocd::unread_annotations;
use crate::object::{Code, Warning};

pub fn ignored(task: &Task<'_>) -> Vec<Warning> {
    let Some(manifest) = task.document.filter(|_| !task.is_prune()) else { return Vec::new() };
    let warning = |(key, value, expected)| {
        let message = format!("{}: Argo CD passes over {value:?} in {key}, which takes {expected}", task.title);
        Code::SyncAnnotationIgnored.warn(message).at(manifest.origin())
    };
    unread_annotations(manifest).map(warning).collect()
}
