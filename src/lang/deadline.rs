//! A limit on the processor time of the current thread. Waiting does not count, so a busy machine changes no result.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

#[derive(Clone)]
pub struct Deadline {
    started: ThreadTime,
    allowance: Duration,
    /// No thread computes for longer than it lives. Until then the wall clock answers, which is far cheaper to read.
    not_before: Cell<Instant>,
}

impl Deadline {
    pub fn after(allowance: Duration) -> Self {
        let allowance = allowance.min(Duration::from_secs(u32::MAX.into()));
        Self { started: ThreadTime::now(), allowance, not_before: Cell::new(Instant::now() + allowance) }
    }

    pub fn has_passed(&self) -> bool {
        let now = Instant::now();
        if now < self.not_before.get() {
            return false;
        }
        let left = self.allowance.saturating_sub(self.started.elapsed());
        self.not_before.set(now + left);
        left.is_zero()
    }
}
