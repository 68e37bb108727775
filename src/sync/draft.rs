//! The verdict on one resource before it is fit for a report.

use crate::object::{Action, Code, FieldPath, SyncStatus, Warning};
use crate::report::{Differences, Verdict};

/// It holds both whole objects, and the real values of a Secret.
#[derive(Default)]
pub struct Draft {
    pub verdict: Verdict,
    pub differences: Differences,
    /// They speak of "this object".
    pub warnings: Vec<Warning>,
}

impl Draft {
    pub fn new(verdict: Verdict, differences: Differences) -> Self {
        Self { verdict, differences, warnings: Vec::new() }
    }

    pub fn in_sync() -> Self {
        Self::new(Verdict::new(SyncStatus::Synced, Action::None), Differences::default())
    }

    pub fn unknown(why: impl Into<String>) -> Self {
        Self::new(Verdict::unknown(why), Differences::default())
    }

    /// Says which values took no part in it.
    pub fn noting(mut self, not_compared: Vec<FieldPath>) -> Self {
        let message =
            "values that are encrypted, templated or left out of the snapshot were not compared; their keys were";
        self.warnings.extend(not_compared.first().map(|_| Code::NotCompared.warn(message)));
        self.verdict.not_compared = not_compared;
        self
    }
}
