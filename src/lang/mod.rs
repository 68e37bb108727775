//! Languages that know nothing of Kubernetes, each with its budget: YAML, JSON, jq, CEL, Go templates and version ranges.

pub mod cel;
mod deadline;
mod encoding;
pub mod envsubst;
pub mod jq;
pub mod json;
mod parse;
mod parts;
pub mod template;
pub mod versions;
pub mod yaml;

pub use deadline::Deadline;
pub use encoding::{decode, verbatim};
pub use parse::{Syntax, parse_text};
pub use parts::Parts;
