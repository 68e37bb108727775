//! What every command works with: the reader and the console.

use super::console::Console;
use crate::object::{Limits, Result};
use crate::source::{Batch, Filter, Reader, Role, Source};

pub struct Context {
    pub reader: Reader,
    pub console: Console,
}

impl Context {
    pub fn new(limits: Limits, console: Console) -> Self {
        Self { reader: Reader::new(limits), console }
    }

    /// Reads `sources` one after another, into one batch.
    pub fn read(&self, sources: &[Source], role: Role, filter: &Filter) -> Result<Batch> {
        let reading = self.console.progress("Reading");
        let batch: Batch =
            sources.iter().map(|source| self.reader.read(source, role, filter)).collect::<Result<_>>()?;
        drop(reading);
        self.console.passed_over(&batch.passed_over);
        Ok(batch)
    }
}
