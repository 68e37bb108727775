//! The sandbox that runs health scripts as Argo CD's interpreter, gopher-lua, would.
//!
//! The engine is Lua 5.2, the nearest to gopher-lua's "5.1 with `goto`". A script never sees the engine's own globals:
//! each run gets a new set from the Lua files in `prelude/`, which also bridge the dialects and enforce the limits.

mod answer;
mod clock;
mod dialect;
mod host;
mod interpreter;
mod pattern;
#[cfg(test)]
mod pattern_tests;
mod script;

pub use answer::Answer;
pub use interpreter::{Mask, Sandbox};
pub use script::{Chunk, Libraries, Modules, Script};
