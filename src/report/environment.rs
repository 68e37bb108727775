//! One check may be several runs: one for each environment, and one more where the change edits the check's own flags.

use std::fmt;

use jiff::{SignedDuration, Timestamp};
use rustc_hash::FxHashSet;

use super::{Condition, Finding, Report, Subject};

/// Which run of a check a report is of. The only run of a plain command has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Environment {
    pub name: Option<String>,
    /// It went by `driftcheck.toml` as the base has it.
    pub under_base_config: bool,
}

impl Environment {
    /// `None` for the default.
    pub fn label(&self) -> Option<String> {
        Some(self.to_string()).filter(|label| !label.is_empty())
    }

    /// `[prod] TEXT`
    pub fn prefixed(&self, text: impl fmt::Display) -> String {
        self.label().map_or_else(|| text.to_string(), |label| format!("[{label}] {text}"))
    }
}

/// Empty for the default.
impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.under_base_config) {
            (Some(name), true) => write!(f, "{name} as configured before"),
            (None, true) => f.write_str("as configured before"),
            (name, false) => f.write_str(name.as_deref().unwrap_or_default()),
        }
    }
}

/// The oldest snapshot that a run went by.
#[derive(Clone, Copy, Debug)]
pub struct SnapshotAge {
    pub captured_at: Timestamp,
    pub age: SignedDuration,
}

impl Report {
    /// Of a run under the base's flags, what `others` do not show or do not hold against the gate. `None` if that is nothing.
    pub fn beyond(self, others: &[&Report]) -> Option<Self> {
        let key = |report: &Report, finding: &Finding| {
            let application = match finding.subject {
                Subject::Resource(index) => report.resources[index].application.clone(),
                _ => None,
            };
            (finding.code, finding.subject.name(report), application, finding.message.clone())
        };
        let counts = |report: &Report, finding: &Finding| {
            report.gate().is_some_and(|gate| finding.meets.iter().any(|met| gate.fail_on.contains(met)))
        };
        let (mut shown, mut counted) = (FxHashSet::default(), FxHashSet::default());
        for (other, finding) in others.iter().flat_map(|it| it.findings().iter().map(move |found| (it, found))) {
            counted.extend(counts(other, finding).then(|| key(other, finding)));
            shown.extend((!finding.meets.is_empty()).then(|| key(other, finding)));
        }
        let is_hidden = |finding: &&Finding| {
            counts(&self, finding) && !counted.contains(&key(&self, finding))
                || finding.meets.contains(&Condition::Change) && !shown.contains(&key(&self, finding))
        };
        let hidden: FxHashSet<_> = self.findings().iter().filter(is_hidden).map(|finding| finding.subject).collect();
        (!hidden.is_empty()).then(|| {
            self.amended(|contents| {
                keep(&mut contents.resources, |index| hidden.contains(&Subject::Resource(index)));
                keep(&mut contents.edits, |index| hidden.contains(&Subject::Edit(index)));
                keep(&mut contents.hand_made, |index| hidden.contains(&Subject::HandMade(index)));
                keep(&mut contents.warnings, |index| hidden.contains(&Subject::Warning(index)));
                // A malformed Application is Unknown, and the gate decides whether that is the change's doing.
                contents.errors.clear();
            })
        })
    }
}

fn keep<T>(items: &mut Vec<T>, is_kept: impl Fn(usize) -> bool) {
    let mut places = 0..;
    items.retain(|_| places.next().is_some_and(&is_kept));
}
