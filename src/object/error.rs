//! An input that cannot be used: its place and the cause.

use std::fmt;

use super::{Origin, credentials};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input could not be used. It prints as `file:line: cause`, and never quotes a Secret's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    origin: Option<Origin>,
    kind: Kind,
    message: String,
}

/// What code may branch on. The message is for people, and can be reworded freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Syntax,
    NotFetched,
    Other,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { origin: None, kind: Kind::Other, message: message.into() }
    }

    pub(crate) fn at(origin: &Origin, message: impl Into<String>) -> Self {
        Self { origin: Some(origin.clone()), kind: Kind::Other, message: message.into() }
    }

    /// The text is not valid in `language`, such as YAML. Valid text that exceeds a limit is not a syntax error.
    pub(crate) fn syntax(origin: &Origin, language: &str, cause: impl fmt::Display) -> Self {
        Self { kind: Kind::Syntax, ..Self::at(origin, format!("invalid {language}: {cause}")) }
    }

    pub(crate) fn is_syntax(&self) -> bool {
        self.kind == Kind::Syntax
    }

    /// The repository has what is at `origin`, and this clone does not.
    pub(crate) fn not_fetched(origin: &Origin, message: String) -> Self {
        Self { kind: Kind::NotFetched, ..Self::at(origin, message) }
    }

    pub(crate) fn is_not_fetched(&self) -> bool {
        self.kind == Kind::NotFetched
    }

    /// Gives the error a place, unless it has one.
    pub(crate) fn or_at(mut self, origin: &Origin) -> Self {
        self.origin.get_or_insert_with(|| origin.clone());
        self
    }

    /// Puts what was being read before the cause: `context: cause`.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.message = format!("{context}: {}", self.message);
        self
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = credentials::masked(&self.message);
        match &self.origin {
            Some(origin) => write!(f, "{origin}: {message}"),
            None => f.write_str(&message),
        }
    }
}

impl std::error::Error for Error {}
