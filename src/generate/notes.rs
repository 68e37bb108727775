//! The warnings of renders that run side by side.

use std::collections::BTreeSet;
use std::mem;
use std::sync::{Mutex, PoisonError};

use crate::object::Warning;

/// Warnings from many threads, each kept once.
#[derive(Default)]
pub struct Notes(Mutex<BTreeSet<Warning>>);

impl Notes {
    pub fn add(&self, warning: Warning) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    pub fn take(&self) -> BTreeSet<Warning> {
        mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
