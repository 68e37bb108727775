//! The shell commands that would fetch the charts, repositories and files that renders lacked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use crate::object::Error;
use crate::source::tree::Tree;

#[derive(Default)]
pub struct Downloads {
    commands: Mutex<BTreeSet<String>>,
    /// By address. A tree keeps what its own readers missed.
    trees: Mutex<BTreeMap<usize, Arc<Tree>>>,
}

impl Downloads {
    /// Notes `command`, and returns the error that says `what` is missing and how to get it.
    pub fn need(&self, what: &str, command: String) -> Error {
        let error = Error::new(format!("{what}; run: {command}"));
        self.commands.lock().unwrap_or_else(PoisonError::into_inner).insert(command);
        error
    }

    /// Counts all that is ever missed in `tree`.
    pub fn watch(&self, tree: &Arc<Tree>) {
        self.trees.lock().unwrap_or_else(PoisonError::into_inner).insert(Arc::as_ptr(tree).addr(), Arc::clone(tree));
    }

    pub fn commands(&self) -> BTreeSet<String> {
        let mut commands = self.commands.lock().unwrap_or_else(PoisonError::into_inner).clone();
        commands
            .extend(self.trees.lock().unwrap_or_else(PoisonError::into_inner).values().flat_map(|tree| tree.missed()));
        commands
    }
}
