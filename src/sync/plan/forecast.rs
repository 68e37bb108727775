//! Follows a sync from wave to wave, to the first that stops it.

use crate::report::Phase;
use crate::report::plan::{Forecast, Outcome, PostSync, Wave};

/// What keeps a sync from starting.
pub struct Obstacle {
    pub outcome: Outcome,
    pub reasons: Vec<String>,
}

/// `waves` come with the outcome that each would have if it were reached.
pub fn follow(application: Option<String>, mut waves: Vec<Wave>, obstacle: Option<Obstacle>) -> Forecast {
    let Obstacle { mut outcome, mut reasons } =
        obstacle.unwrap_or(Obstacle { outcome: Outcome::Passes, reasons: Vec::new() });
    let (mut stops_at, mut post_sync) = (None, PostSync::None);
    for wave in &mut waves {
        if wave.slot.phase == Phase::PostSync && post_sync == PostSync::None {
            post_sync = post_sync_after(outcome);
        }
        if wave.slot.phase == Phase::SyncFail {
            // These hooks answer a wave that failed, not a sync that never started.
            if outcome != Outcome::Fails || stops_at.is_none() {
                skip(wave);
            }
        } else if outcome >= Outcome::Waits {
            skip(wave);
        } else if wave.outcome >= Outcome::Waits {
            (outcome, reasons, stops_at) = (wave.outcome, wave.reasons.clone(), Some(wave.slot));
        } else {
            outcome = outcome.max(wave.outcome);
            reasons.extend_from_slice(&wave.reasons);
        }
    }
    Forecast { noun: "", application, outcome, stops_at, reasons, post_sync, waves, not_checked: Vec::new() }
}

fn skip(wave: &mut Wave) {
    wave.outcome = Outcome::NotReached;
    wave.reasons.clear();
}

fn post_sync_after(so_far: Outcome) -> PostSync {
    match so_far {
        Outcome::NotReached | Outcome::Passes => PostSync::Runs,
        Outcome::RollsOut => PostSync::AfterRollout,
        Outcome::Waits => PostSync::HeldBack,
        Outcome::Unknown => PostSync::Unknown,
        Outcome::Fails => PostSync::Never,
    }
}
