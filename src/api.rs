//! The library's public face: one request, and a read-only view of its report.

use std::path::PathBuf;

use crate::deploy::DesiredRequest;
use crate::engine::{Engine, LiveRequest, Request, with_room_for};
use crate::object::{Action, Error, Limits, Result, SyncStatus};
use crate::output::Page;
use crate::report::Comparison;
use crate::source::Source;
use crate::{deploy, output, report};

/// Asks what a sync would change, as `driftcheck diff` does. The values of Secrets are always masked.
///
/// ```
/// let report = driftcheck::Diff::new().git("examples/shop/manifests").live("examples/shop/live.yaml").run()?;
/// assert_eq!(report.sync(), driftcheck::SyncStatus::OutOfSync);
/// # Ok::<(), driftcheck::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Diff {
    desired: DesiredRequest,
    live: Vec<Source>,
}

impl Diff {
    /// A request with no inputs yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds manifests: a file, a folder, a Helm chart or a kustomization.
    pub fn git(mut self, path: impl Into<PathBuf>) -> Self {
        self.desired.git.push(Source::Path(path.into()));
        self
    }

    /// Adds the output of `kubectl get -o yaml`, or a snapshot.
    pub fn live(mut self, path: impl Into<PathBuf>) -> Self {
        self.live.push(Source::Path(path.into()));
        self
    }

    /// Sets the namespace of manifests that name none.
    pub fn namespace(mut self, namespace: impl Into<String>) -> Self {
        self.desired.namespace = Some(namespace.into());
        self
    }

    /// Reads the inputs and judges every resource, on all cores.
    ///
    /// # Errors
    ///
    /// An input is missing, cannot be read, or is past a limit.
    pub fn run(&self) -> Result<Report> {
        if self.desired.git.is_empty() || self.live.is_empty() {
            return Err(Error::new("a diff needs both manifests and a dump"));
        }
        let request = Request {
            desired: self.desired.clone(),
            live: LiveRequest { live: self.live.clone(), clusters: Vec::new() },
            options: deploy::Options { namespace: self.desired.namespace.clone(), ..deploy::Options::default() },
            ..Request::default()
        };
        let limits = Limits::default();
        with_room_for(&limits, || Engine::for_library(limits).run(&request)).map(Report)
    }
}

/// What a [`Diff`] found.
#[derive(Debug)]
pub struct Report(report::Report);

impl Report {
    /// The status of all resources together.
    pub fn sync(&self) -> SyncStatus {
        self.0.sync.unwrap_or(SyncStatus::Unknown)
    }

    /// Every resource, sorted by group, kind, namespace and name.
    pub fn resources(&self) -> impl Iterator<Item = Resource<'_>> {
        self.0.comparisons().map(|(resource, comparison)| Resource { resource, comparison })
    }

    /// The whole report, as `driftcheck diff -o json` prints it.
    pub fn to_json(&self) -> String {
        output::json(&self.0)
    }

    /// The report as `driftcheck diff` prints it, without colour.
    pub fn to_text(&self) -> String {
        let mut page = Page::new(false, false);
        output::text::diff(&self.0, &mut page);
        page.finish()
    }
}

/// One resource of a [`Report`].
#[derive(Clone, Copy, Debug)]
pub struct Resource<'a> {
    resource: &'a report::Resource,
    comparison: &'a Comparison,
}

impl<'a> Resource<'a> {
    /// The API group, which is empty for the core group.
    pub fn group(&self) -> &'a str {
        &self.resource.id.group
    }

    /// The kind, such as `Deployment`.
    pub fn kind(&self) -> &'a str {
        &self.resource.id.kind
    }

    /// The namespace, which is empty for a cluster-scoped resource.
    pub fn namespace(&self) -> &'a str {
        &self.resource.id.namespace
    }

    /// The name, which is empty for a manifest that has only a `generateName`.
    pub fn name(&self) -> &'a str {
        &self.resource.id.name
    }

    /// Its status. A hook has none.
    pub fn sync(&self) -> Option<SyncStatus> {
        self.comparison.sync
    }

    /// What a sync would do to it.
    pub fn action(&self) -> Action {
        self.comparison.action
    }

    /// The fields that a sync would change, such as `spec.template.spec.containers[name=web].image`.
    pub fn changed_fields(&self) -> impl Iterator<Item = String> + use<'a> {
        self.comparison.differences.changes.iter().map(|change| change.path.to_string())
    }

    /// Why the API server would refuse it, if it would.
    pub fn rejection(&self) -> Option<&'a str> {
        self.comparison.rejected.as_ref().map(|rejection| rejection.message.as_str())
    }

    /// Why the API server would refuse the new Pods of this workload, if it would.
    pub fn pods_rejection(&self) -> Option<&'a str> {
        self.comparison.pods_rejected.as_ref().map(|rejection| rejection.message.as_str())
    }
}
