//! What the expressions on one object may cost. It counts steps, not time, so a run gives the same answer on any machine.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::Stop;
use crate::object::{Limits, words};

/// As on the server, all the expressions on an object may cost this many times what one may.
const EXPRESSIONS: u64 = 10;
/// Reading this many bytes is one step.
const BYTES_PER_STEP: usize = 16;
/// Expressions that wait for a variable's expression.
const DEEPEST: usize = 64;

pub struct Budget<'l> {
    limits: &'l Limits,
    steps: Cell<u64>,
    /// The count of steps at which the current expression must stop.
    stop_at: Cell<u64>,
    bytes: Cell<u64>,
    depth: Cell<usize>,
    patterns: RefCell<FxHashSet<usize>>,
}

impl<'l> Budget<'l> {
    pub fn new(limits: &'l Limits) -> Self {
        let (steps, stop_at, bytes, depth, patterns) = Default::default();
        Self { limits, steps, stop_at, bytes, depth, patterns }
    }

    pub(super) fn for_expression<T>(&self, work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
        if self.depth.get() >= DEEPEST {
            return Err(Stop::Limit(format!("its variables refer to one another more than {DEEPEST} deep")));
        }
        let cost = self.limits.cel_cost;
        let outer = self.stop_at.replace(self.steps.get().saturating_add(cost).min(cost.saturating_mul(EXPRESSIONS)));
        self.depth.update(|depth| depth + 1);
        let result = work();
        self.depth.update(|depth| depth - 1);
        self.stop_at.set(outer);
        result
    }

    #[inline]
    pub(super) fn spend(&self, steps: usize) -> Result<(), Stop> {
        self.steps.update(|spent| spent.saturating_add(steps as u64));
        if self.steps.get() <= self.stop_at.get() { Ok(()) } else { Err(self.too_costly()) }
    }

    #[cold]
    fn too_costly(&self) -> Stop {
        Stop::Limit(format!("it costs more than {} steps; --max-cel-cost raises the limit", self.limits.cel_cost))
    }

    pub(super) fn read(&self, bytes: usize) -> Result<(), Stop> {
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Pays for memory before it is taken. Nothing is given back, so this bounds the peak.
    pub(super) fn allocate(&self, bytes: usize) -> Result<(), Stop> {
        self.bytes.update(|taken| taken.saturating_add(bytes as u64));
        if self.bytes.get() > self.limits.cel_memory {
            let limit = words::byte_size(self.limits.cel_memory);
            return Err(Stop::Limit(format!("it takes more than {limit}; --max-cel-memory raises the limit")));
        }
        self.read(bytes)
    }

    /// Whether this is the first use of the pattern with this hash, which then has to pay for compiling it.
    pub(super) fn is_first_use(&self, pattern: usize) -> bool {
        self.patterns.borrow_mut().insert(pattern)
    }
}
