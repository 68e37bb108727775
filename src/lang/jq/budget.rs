//! The time, memory and stack that one run of jaq may use.
//!
//! jaq has no way to interrupt a filter, and `try` would catch an error. So each run has a thread of its own, which
//! unwinds at a limit. Memory is counted as values are built, and is never given back.

use std::cell::{Cell, OnceCell};
use std::{panic, ptr, thread};

use crate::lang::Deadline;
use crate::object::words::byte_size;
use crate::object::{GoDuration, Limits};

/// Only reserved: pages are not touched until they are used.
const STACK_BYTES: usize = 256 << 20;
/// Leaves ample room for what recurses between two checks.
const RECURSION_BYTES: usize = 16 << 20;
/// One operation, such as `explode` or `split`, can make this much more of a value before it is counted.
const MAX_GROWTH: u64 = 64;
/// How many pairs of a pattern's state and a byte of text a regular expression gets through in a second.
const MATCH_STEPS_PER_SECOND: f64 = 2e8;

#[derive(Clone, Copy)]
struct Budget {
    limits: Limits,
    stack_base: usize,
}

thread_local! {
    static BUDGET: Cell<Option<Budget>> = const { Cell::new(None) };
    static DEADLINE: OnceCell<Deadline> = const { OnceCell::new() };
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

/// Runs `work` on a thread with a large stack. The error says why it did not finish.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let outcome = worker.map_err(|error| format!("no thread could be started for it: {error}"))?.join();
        outcome.map_err(|cause| cause.downcast::<Stopped>().map_or_else(|_| "jaq failed".to_owned(), |cause| cause.0))
    })
}

/// Runs `work` until it ends or passes one of `limits`.
pub fn within<T: Send>(limits: &Limits, work: impl FnOnce() -> T + Send) -> Result<T, String> {
    on_deep_stack(|| {
        BUDGET.set(Some(Budget { limits: *limits, stack_base: stack_position() }));
        DEADLINE.with(|deadline| _ = deadline.set(Deadline::after(limits.jq_time)));
        work()
    })
}

/// Stops the run if it is out of time or stack.
pub fn step() {
    let Some(budget) = BUDGET.get() else { return };
    if DEADLINE.with(|deadline| deadline.get().is_some_and(Deadline::has_passed)) {
        out_of_time(&budget.limits);
    }
    if budget.stack_base.abs_diff(stack_position()) > RECURSION_BYTES {
        stop("it recurses too deeply".to_owned());
    }
}

/// Counts `bytes` that were just built.
pub fn spend(bytes: u64) {
    step();
    SPENT.set(SPENT.get().saturating_add(bytes));
    if let Some(budget) = BUDGET.get().filter(|budget| SPENT.get() > budget.limits.jq_memory) {
        out_of_memory(&budget.limits);
    }
}

/// Stops the run if no single value may be this large, or this deeply nested.
pub fn allow_value(bytes: u64, depth: usize) {
    let Some(Budget { limits, .. }) = BUDGET.get() else { return };
    if bytes > limits.jq_memory / MAX_GROWTH {
        out_of_memory(&limits);
    }
    if depth > limits.depth {
        stop(format!("it builds a value of more than {} levels (--max-depth)", limits.depth));
    }
}

/// Stops the run ahead of a match that could outlast the limit, since a match cannot be interrupted.
pub fn allow_match(steps: f64) {
    let Some(Budget { limits, .. }) = BUDGET.get() else { return };
    if steps > limits.jq_time.as_secs_f64() * MATCH_STEPS_PER_SECOND {
        out_of_time(&limits);
    }
}

struct Stopped(String);

fn stop(cause: String) -> ! {
    // Unlike `panic!`, this prints nothing.
    panic::resume_unwind(Box::new(Stopped(cause)))
}

fn out_of_time(limits: &Limits) -> ! {
    let limit = GoDuration(limits.jq_time.try_into().unwrap_or_default());
    stop(format!("it takes longer than {limit} (--max-jq-time)"))
}

fn out_of_memory(limits: &Limits) -> ! {
    stop(format!("it needs more than {} (--max-jq-memory)", byte_size(limits.jq_memory)))
}

fn stack_position() -> usize {
    let marker = 0u8;
    ptr::from_ref(std::hint::black_box(&marker)).addr()
}
