//! What changed between Kargo's releases: when it trusts an Application, how it waits, and what it promotes.

use crate::object::Release;
use crate::object::words::shell_word;
use crate::report::stage::Stall;

/// The first release whose rules are known here.
pub const OLDEST_KARGO: Release = Release(1, 7);
pub const NEWEST_KARGO: Release = Release(1, 11);

/// It brought the selection policy `MatchUpstream`.
pub const MATCH_UPSTREAM: Release = Release(1, 8);

/// It brought holds, `discoveredAt` and lists of authorized Stages. From it on, approval counts only for a requested
/// origin, and Freight is promoted again after a Promotion that succeeded.
pub const REVISED_PROMOTION: Release = Release(1, 11);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HealthTrust {
    /// 1.7 to 1.9: health counts 10 s after a successful operation, and Unknown is retried with a backoff.
    Cooldown,
    /// From 1.10: health counts once Argo CD has reconciled after the operation.
    Reconciled,
}

impl HealthTrust {
    pub fn of(release: Release) -> Self {
        if release < Release(1, 10) { Self::Cooldown } else { Self::Reconciled }
    }

    /// The files do not hold the number of tries, so this gives the rule and no countdown.
    pub fn stall(self, project: &str, stage: &str) -> Stall {
        let retry = match self {
            Self::Cooldown => {
                "Kargo 1.7 to 1.9 doubles its backoff with each Unknown, from 5 ms up to 1000 s: 163.84 s after 16 tries"
            }
            Self::Reconciled => "from 1.10, Kargo checks again when the Application changes, else on a 5-minute timer",
        };
        Stall {
            message: "Kargo recorded Unknown, and the files now give Healthy: the Stage is waiting for its next check",
            retry,
            command: format!("kargo refresh stage --project={} {}", shell_word(project), shell_word(stage)),
        }
    }
}
