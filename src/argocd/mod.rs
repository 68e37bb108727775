//! Argo CD's policy: Applications, settings, ignore rules, tracking and hooks.

mod jq;

pub use jq::{Jq, JqFailure};
