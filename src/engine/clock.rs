//! The time that health is judged by.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

use crate::cluster::Dump;
use crate::object::{Error, Result};
use crate::report::SnapshotAge;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub present: Timestamp,
    /// The user's choice, which beats the present and a snapshot's own time.
    pub chosen: Option<Timestamp>,
    /// A snapshot that is older than this is refused.
    pub max_age: Option<Duration>,
}

impl Clock {
    pub fn oldest<'a>(&self, dumps: impl IntoIterator<Item = &'a Dump>) -> Option<SnapshotAge> {
        let captured_at = dumps.into_iter().flat_map(Dump::snapshots).map(|snapshot| snapshot.captured_at).min()?;
        Some(SnapshotAge { captured_at, age: self.chosen.unwrap_or(self.present).duration_since(captured_at) })
    }

    /// The time to judge by. The error is that of a snapshot past `--max-age`.
    pub fn now<'a>(&self, dumps: impl IntoIterator<Item = &'a Dump>) -> Result<Timestamp> {
        let snapshots: Vec<_> = dumps.into_iter().flat_map(Dump::snapshots).collect();
        let present = self.chosen.unwrap_or(self.present);
        if let Some(max_age) = self.max_age {
            if snapshots.is_empty() {
                return Err(Error::new("--max-age needs a snapshot: a plain dump does not say when it was taken"));
            }
            let max_age = SignedDuration::try_from(max_age).unwrap_or(SignedDuration::MAX);
            snapshots.iter().try_for_each(|snapshot| snapshot.check_age(max_age, present))?;
        }
        Ok(self.chosen.or(snapshots.iter().map(|snapshot| snapshot.captured_at).max()).unwrap_or(present))
    }
}
