//! A health script, and the modules that it may `require`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::dialect::{self, Tables};
use crate::health::CheckSource;

/// Lua source text. Each thread's interpreter compiles it once, and finds it again by its id.
#[derive(Debug)]
pub struct Chunk {
    id: u32,
    text: Cow<'static, str>,
    tables: Tables,
    translated: OnceLock<String>,
}

impl Chunk {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            text: text.into(),
            tables: Tables::Watched,
            translated: OnceLock::new(),
        }
    }

    /// The bundled checks rely on neither the order of keys nor gaps in lists, so their tables need no watching.
    pub fn bundled(text: &'static str) -> Self {
        Self { tables: Tables::Plain, ..Self::new(text) }
    }

    pub(super) fn id(&self) -> u32 {
        self.id
    }

    pub(super) fn translated(&self) -> &str {
        self.translated.get_or_init(|| dialect::translate(&self.text, self.tables))
    }
}

/// By the name that `require` takes.
pub type Modules = BTreeMap<String, Arc<Chunk>>;

/// Which of Lua's libraries a script gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Libraries {
    /// The base functions, `table`, and `require("os")`.
    Basic,
    /// Also `string`, `math`, `coroutine` and a global `os`, as with `useOpenLibs`.
    Open,
}

#[derive(Debug)]
pub struct Script {
    /// Where the user finds it: a file, or a key of argocd-cm.
    pub place: String,
    pub source: CheckSource,
    pub libraries: Libraries,
    pub(super) chunk: Chunk,
    pub(super) modules: Arc<Modules>,
    overruns: AtomicU32,
}

impl Script {
    pub fn new(place: String, chunk: Chunk, source: CheckSource, libraries: Libraries, modules: Arc<Modules>) -> Self {
        Self { place, source, libraries, chunk, modules, overruns: AtomicU32::new(0) }
    }

    /// The time for the next object. A script that keeps running into its limits gets a fraction, which is still ample
    /// for one that ends: an endless loop over 20,000 objects must not take hours.
    pub(super) fn allowance(&self, limit: Duration) -> Duration {
        const TOLERATED_OVERRUNS: u32 = 8;
        const FRACTION: u32 = 50;
        if self.overruns.load(Ordering::Relaxed) < TOLERATED_OVERRUNS { limit } else { limit / FRACTION }
    }

    pub(super) fn note_overrun(&self) {
        self.overruns.fetch_add(1, Ordering::Relaxed);
    }
}
