//! The desired state: Git's manifests, by Application.

use crate::argocd::{Application, Destination};
use crate::object::{Origin, Result, Warning};
use crate::source::Document;

#[derive(Default)]
pub struct Desired {
    pub targets: Vec<Target>,
    pub destinations: Vec<Destination>,
    pub warnings: Vec<Warning>,
    pub passed_over: Vec<Origin>,
}

pub struct Target {
    pub application: Option<Application>,
    pub parent: Option<usize>,
    pub manifests: Result<Vec<Document>>,
}
