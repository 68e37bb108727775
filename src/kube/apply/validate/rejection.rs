//! Why the server would refuse an object.

use std::ops::Not;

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

/// What refuses the write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(dead_code)]
pub enum RejectedBy {
    /// The API server's own validation.
    Server,
    /// A CEL rule of the CRD.
    CrdRule,
    /// A ValidatingAdmissionPolicy.
    Policy,
    PodSecurity,
    Quota,
    LimitRange,
    /// Something that must exist first, such as the Namespace.
    MissingObject,
    /// The project that the unit belongs to.
    Project,
    /// The deployer, before it asks the server.
    Deployer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rejection {
    pub reason: Reason,
    pub by: RejectedBy,
    #[serde(flatten)]
    pub path: FieldPath,
    /// A whole sentence that begins with the field. It never quotes a Secret's value.
    pub message: String,
    /// The write succeeds without the field. It is reported all the same, so that a typo fails the gate.
    #[serde(skip_serializing_if = "Not::not")]
    pub dropped: bool,
    /// The deployer finds it before it writes anything, so that nothing of the unit is synced.
    #[serde(skip)]
    pub is_early: bool,
}

impl Rejection {
    /// `complaint` continues a sentence whose subject is the field: `is required`.
    pub fn new(reason: Reason, path: FieldPath, complaint: &str) -> Self {
        let subject = if path.steps().is_empty() { "the object".to_owned() } else { path.to_string() };
        Self {
            reason,
            by: RejectedBy::Server,
            message: format!("{subject} {complaint}"),
            path,
            dropped: false,
            is_early: false,
        }
    }

    #[must_use]
    pub fn early(self) -> Self {
        Self { is_early: true, ..self }
    }

    #[must_use]
    pub fn by(self, by: RejectedBy) -> Self {
        Self { by, ..self }
    }
}
