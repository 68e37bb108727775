//! A valid manifest, one edit of it, and what the server says to that.

use serde_json::Value;

use crate::support::{Outcome, Scratch};

pub struct Edit {
    pub manifest: &'static str,
    pub from: &'static str,
    pub to: &'static str,
    /// Whether the manifest is live before the edit.
    pub exists: bool,
    pub server_side: bool,
    /// The reason, and a part of the message.
    pub refusal: Option<(&'static str, &'static str)>,
}

/// The edited manifest is new to the cluster.
pub const fn create(manifest: &'static str, from: &'static str, to: &'static str) -> Edit {
    Edit { manifest, from, to, exists: false, server_side: false, refusal: None }
}

/// The edited manifest is applied over the original.
pub const fn update(manifest: &'static str, from: &'static str, to: &'static str) -> Edit {
    Edit { exists: true, ..create(manifest, from, to) }
}

impl Edit {
    pub const fn server_side(self) -> Self {
        Self { server_side: true, ..self }
    }

    pub const fn invalid(self, message: &'static str) -> Self {
        Self { refusal: Some(("invalid", message)), ..self }
    }

    pub const fn immutable(self, message: &'static str) -> Self {
        Self { refusal: Some(("immutable", message)), ..self }
    }

    pub const fn unknown(self, message: &'static str) -> Self {
        Self { refusal: Some(("unknown-field", message)), ..self }
    }

    pub fn git(&self) -> String {
        assert!(self.manifest.contains(self.from), "no {:?} in {}", self.from, self.manifest);
        self.manifest.replace(self.from, self.to)
    }

    #[track_caller]
    pub fn check(&self) {
        let mode = if self.server_side { "--apply server" } else { "--apply client" };
        let rejected = rejection(&diff(&self.git(), self.exists.then_some(self.manifest), mode));
        let holds = match self.refusal {
            Some((reason, part)) => {
                rejected["reason"] == reason && rejected["message"].as_str().unwrap().contains(part)
            }
            None => rejected.is_null(),
        };
        assert!(holds, "{:?} to {:?}: expected {:?}, got {rejected}", self.from, self.to, self.refusal);
    }
}

pub fn diff(git: &str, live: Option<&str>, flags: &str) -> Outcome {
    let live = live.unwrap_or("{apiVersion: v1, items: [], kind: List}");
    let scratch = Scratch::with(&[("git.yaml", git), ("live.yaml", live), ("crd.yaml", super::custom::CRD)]);
    scratch.run(&format!("diff --git git.yaml --live live.yaml --crd crd.yaml -o json {flags}"))
}

/// The refusal of the only resource; null where there is none.
#[track_caller]
pub fn rejection(outcome: &Outcome) -> Value {
    let resources = outcome.list("resources");
    assert_eq!(resources.len(), 1, "{outcome:?}");
    resources[0]["rejected"].clone()
}
