//! Chart labels and checksums. A chart bump changes them on every resource, and they would bury what else it does.

use std::collections::BTreeSet;

use crate::kube::apply::Cause;
use crate::object::{Action, Step, words};
use crate::report::{Change, Comparison, Part, briefs};

const CHART_LABELS: [&str; 3] = ["helm.sh/chart", "chart", "app.kubernetes.io/version"];

/// The key of the label or annotation, if `change` is to one that only records a version or a digest.
fn key(change: &Change) -> Option<&str> {
    let [.., Step::Field(metadata), Step::Field(section), Step::Field(key)] = change.path.steps() else { return None };
    let is_stamp = match section.as_str() {
        "labels" => CHART_LABELS.contains(&key.as_str()),
        "annotations" => key.starts_with("checksum/") || key.ends_with("checksum") && is_digest(change),
        _ => false,
    };
    let is_new_value = change.from.is_some() && change.to.is_some() && change.cause != Cause::Drift;
    (metadata == "metadata" && is_stamp && is_new_value).then_some(key)
}

fn is_digest(change: &Change) -> bool {
    change.to.as_ref().and_then(|to| to.as_str()).is_some_and(|to| to.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Whether `change`, which is one of `comparison`'s, is folded. A refusal may be about just that field.
pub fn is_folded(change: &Change, comparison: &Comparison) -> bool {
    comparison.action == Action::Update
        && comparison.rejected.is_none()
        && !comparison.recreate
        && key(change).is_some()
}

pub fn folded(comparison: &Comparison, part: Part) -> impl Iterator<Item = &Change> {
    comparison.changes_in(part).filter(|change| is_folded(change, comparison))
}

/// Whether nothing else changes.
pub fn are_all(comparison: &Comparison, part: Part) -> bool {
    folded(comparison, part).next().is_some() && comparison.changes_in(part).all(|change| is_folded(change, comparison))
}

/// `helm.sh/chart web-1.0 → web-1.1, checksum/config`, with `show` around each name and value.
pub fn describe<'a>(changes: impl Iterator<Item = &'a Change>, show: &dyn Fn(&str) -> String) -> String {
    let one = |change: &Change| {
        let key = key(change)?;
        let [from, to] = briefs([change.from.as_ref(), change.to.as_ref()]).map(|value| show(&value));
        let is_label = CHART_LABELS.contains(&key);
        Some((!is_label, if is_label { format!("{} {from} → {to}", show(key)) } else { show(key) }))
    };
    let distinct: BTreeSet<_> = changes.filter_map(one).collect();
    words::some_of(&distinct.into_iter().map(|(_, text)| text).collect::<Vec<_>>())
}
