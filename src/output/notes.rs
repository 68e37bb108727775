//! The wording of a resource's findings, for the formats that CI systems read.

use std::borrow::Cow;

use super::summary;
use super::values::Shown;
use crate::object::Code;
use crate::report::{Change, Edit, Finding, Part, Resource, briefs};

/// No CI system shows more of one message.
const MOST_FIELDS: usize = 30;

/// A headline such as `Deployment shop/web would be rejected`, and then the details.
/// `None` for a finding that only qualifies another.
pub fn lines(resource: &Resource, finding: &Finding) -> Option<Vec<String>> {
    let comparison = resource.comparison.as_ref();
    let remark = || comparison.and_then(summary::remark).into_iter();
    let fields = |part| comparison.into_iter().flat_map(move |it| it.changes_in(part)).take(MOST_FIELDS).map(one_line);
    let message = || vec![finding.message.clone()];
    let at_path = |separator| finding.path.iter().map(|path| format!("{path}{separator}{}", finding.message)).collect();
    let (what, details): (Cow<str>, Vec<String>) = match finding.code {
        Code::Rejected => ("would be rejected".into(), message()),
        Code::PodsRejected => ("would have its Pods rejected".into(), message()),
        Code::Unknown => ("is Unknown".into(), message()),
        Code::NotChecked => ("was not checked: it has no record of what was applied".into(), Vec::new()),
        Code::Create => ("would be created".into(), Vec::new()),
        Code::Prune => ("would be pruned".into(), remark().collect()),
        Code::PruneDisabled => ("is not in Git".into(), remark().collect()),
        Code::Update => ("would be updated".into(), fields(Part::Current).chain(remark()).collect()),
        Code::OlderDrift => ("has older drift".into(), fields(Part::Older).collect()),
        Code::EditedNotCompared => (
            "has an edit that was not compared with live".into(),
            Vec::from_iter(summary::edited_not_compared(comparison?, ToString::to_string)),
        ),
        Code::Ineffective => ("has a change that will not take effect".into(), at_path(": ")),
        Code::Unmanaged => ("has a hand edit that a sync leaves alone".into(), at_path(" = ")),
        Code::Degraded | Code::Unhealthy => (format!("is {}", resource.known_health()?.status).into(), message()),
        _ => return None,
    };
    Some([format!("{resource} {what}")].into_iter().chain(details).collect())
}

/// The same for an edit, whose finding has the headline.
pub fn lines_of_edit(edit: &Edit, finding: &Finding) -> Vec<String> {
    let fields = edit.changes.iter().filter(|change| !change.path.steps().is_empty()).take(MOST_FIELDS).map(one_line);
    [finding.message.clone()].into_iter().chain(fields).collect()
}

fn one_line(change: &Change) -> String {
    match Shown::of(change) {
        Shown::Inline(from, to) => format!("{}: {from} → {to}", change.path),
        Shown::Hidden(what) => format!("{}: {what}", change.path),
        Shown::Block(_) => {
            format!("{}: {}", change.path, briefs([change.from.as_ref(), change.to.as_ref()]).join(" → "))
        }
    }
}
