//! The threads that a run works on.

use crate::object::{Error, Limits, Result};

/// Walks recurse, so each level of nesting that the limit allows needs room. Untouched stack costs no memory.
const STACK_PER_LEVEL: usize = 16 << 10;
const LEAST_STACK: usize = 32 << 20;

/// Runs `work` in a pool of one thread for each core, with stacks deep enough for any input within `limits`.
pub fn with_room_for<T: Send>(limits: &Limits, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let stack = limits.depth.saturating_mul(STACK_PER_LEVEL).max(LEAST_STACK);
    let pool = rayon::ThreadPoolBuilder::new().stack_size(stack).build();
    pool.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?.install(work)
}
