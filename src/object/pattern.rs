//! Argo CD's globs, in which `*` also crosses dots and slashes.

use globset::{GlobBuilder, GlobMatcher};

use super::{Error, Result};

/// Nearly all patterns are a name or `*`, and those need no automaton.
#[derive(Clone, Debug)]
pub enum Pattern {
    Any,
    Exact(String),
    Glob(GlobMatcher),
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self> {
        if text == "*" {
            return Ok(Self::Any);
        }
        if !text.contains(['*', '?', '[', '{', '\\']) {
            return Ok(Self::Exact(text.to_owned()));
        }
        let glob = GlobBuilder::new(text).backslash_escape(true).build();
        Ok(Self::Glob(
            glob.map_err(|error| Error::new(format!("{text:?} is not a glob: {}", error.kind())))?.compile_matcher(),
        ))
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Exact(exact) => exact == text,
            Self::Glob(glob) => glob.is_match(text),
        }
    }

    pub fn exact(&self) -> Option<&str> {
        match self {
            Self::Exact(exact) => Some(exact),
            _ => None,
        }
    }
}
