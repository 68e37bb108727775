//! What the next deployment does about a hand edit, where only the live object shows who deploys it.

use super::helm::HELM;
use crate::kube::apply::Record;
use crate::kube::fieldset::{Operation, Ownership};

/// The end of a sentence about the edited field.
pub fn fate_of_hand_edit(record: &Record, ownership: &Ownership, is_built_in: bool) -> &'static str {
    let applies = |manager: &str| {
        let own = ownership.entries().iter().filter(|entry| entry.manager == manager && entry.subresource.is_empty());
        own.max_by_key(|entry| entry.time).is_some_and(|entry| entry.operation == Operation::Apply)
    };
    let Record::FieldsOf(manager) = record else { return "a sync reverts it" };
    match manager.as_str() {
        HELM if applies(HELM) => "if the chart sets it, an upgrade is rejected unless it has --force-conflicts",
        HELM if is_built_in => "an upgrade reverts it if the chart sets it",
        HELM => "an upgrade leaves it, unless the chart's value for it changes",
        "helm-controller" if is_built_in || applies(manager) => {
            "if the chart sets it, drift detection or the next upgrade reverts it"
        }
        "helm-controller" => "it stays, unless drift detection is on or the chart's value for it changes",
        "kubectl" => "if the manifest sets it, an apply is rejected unless it has --force-conflicts",
        _ => "a sync reverts it if the manifest sets it",
    }
}
