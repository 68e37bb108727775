//! What one ApplicationSet may spend. It counts work, not seconds, so that a verdict does not depend on the machine.

use std::cell::Cell;

use serde_json::Value;

use crate::object::words::byte_size;
use crate::object::{Error, Limits, Result};

/// What a step, or a node of a value, counts as in bytes.
pub const STEP: usize = 48;

pub struct Budget {
    left: Cell<u64>,
    pub limits: Limits,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self { left: Cell::new(limits.script_memory), limits: *limits }
    }

    /// To be called before `bytes` are made or looked through.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.left.get().checked_sub(bytes as u64).ok_or_else(|| {
            let limit = byte_size(self.limits.script_memory);
            Error::new(format!("its templates process more than {limit}; --max-script-memory raises the limit"))
        })?;
        self.left.set(left);
        Ok(())
    }

    pub fn spend_on(&self, value: &Value) -> Result<()> {
        self.spend(STEP + value.as_str().map_or(0, str::len))?;
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.spend_on(item)),
            Value::Object(fields) => {
                fields.iter().try_for_each(|(key, field)| self.spend(key.len()).and_then(|()| self.spend_on(field)))
            }
            _ => Ok(()),
        }
    }
}
