//! What every command works with: the engine and the console.

use super::console::Console;
use crate::engine::Engine;
use crate::object::Limits;

pub struct Context {
    pub engine: Engine,
    pub console: Console,
}

impl Context {
    pub fn new(limits: Limits, console: Console) -> Self {
        Self { engine: Engine::for_command(limits, console), console }
    }
}
