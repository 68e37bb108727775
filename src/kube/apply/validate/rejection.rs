//! Why the server would refuse an object.

use serde::Serialize;

use crate::object::FieldPath;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The object is valid, but the live one cannot be changed into it.
    Immutable,
    UnknownField,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rejection {
    pub reason: Reason,
    #[serde(flatten)]
    pub path: FieldPath,
    /// A whole sentence that begins with the field. It never quotes a Secret's value.
    pub message: String,
}

impl Rejection {
    /// `complaint` continues a sentence whose subject is the field: `is required`.
    pub fn new(reason: Reason, path: FieldPath, complaint: &str) -> Self {
        let subject = if path.steps().is_empty() { "the object".to_owned() } else { path.to_string() };
        Self { reason, message: format!("{subject} {complaint}"), path }
    }
}
