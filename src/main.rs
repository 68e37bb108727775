//! The `driftcheck` binary.

use std::process::ExitCode;

// Object trees are many small allocations, made and freed on all cores at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    driftcheck::run_command_line()
}
