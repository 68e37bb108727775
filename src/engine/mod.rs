//! The one entry for the command line and the library: from a request to a report.
//!
//! `run` is the main way, and shows the order of the steps.

mod adopt;
mod assemble;
mod base;
mod clock;
mod compare;
mod dump_alone;
mod edits;
mod explain;
mod hand_made;
mod health;
mod init;
mod inputs;
mod missing;
mod render;
mod request;
mod run;
mod select;
mod stage;
mod threads;
mod triage;

use std::mem;

pub use adopt::{Adoption, Export, short_manifests};
pub use clock::Clock;
pub use compare::{CompareRequest, Mapping, NameRule, Values};
pub use explain::Selection;
pub use health::HealthRequest;
pub use init::Trial;
pub use render::Rendered;
pub use request::{Explain, LiveRequest, Reporting, Request, Steps};
pub use threads::with_room_for;
pub use triage::Scope;

use crate::deploy::Progress;
use crate::object::{Limits, Origin};
use crate::source::Reader;

pub struct Engine {
    pub reader: Reader,
    observer: Box<dyn Observer>,
    /// False in a process that ends with the answer, which freeing the index of a large dump would only delay.
    frees_memory: bool,
}

/// Is told how a step is getting on, from any thread. It is dropped when the step ends.
pub type Meter = Box<dyn Fn(Progress) + Sync>;

/// Whoever waits for the answer.
pub trait Observer: Sync {
    fn start(&self, _step: &'static str) -> Meter {
        Box::new(|_| ())
    }

    /// These files hold no objects.
    fn skipped(&self, _files: &[Origin]) {}
}

struct Unobserved;

impl Observer for Unobserved {}

impl Engine {
    pub fn for_library(limits: Limits) -> Self {
        Self { reader: Reader::new(limits), observer: Box::new(Unobserved), frees_memory: true }
    }

    /// For a process that answers one request and ends.
    pub fn for_command(limits: Limits, observer: impl Observer + 'static) -> Self {
        Self { reader: Reader::new(limits), observer: Box::new(observer), frees_memory: false }
    }

    /// A meter for a step of `length` parts. What is returned counts one of them.
    fn count(&self, step: &'static str, length: usize) -> impl Fn() + Sync + use<> {
        let meter = self.observer.start(step);
        meter(Progress::Found(length));
        move || meter(Progress::Done)
    }

    fn release<T>(&self, state: T) {
        if !self.frees_memory {
            mem::forget(state);
        }
    }
}
