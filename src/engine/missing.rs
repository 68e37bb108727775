//! `--print-missing`: the shell commands that fetch all that a request needs and this machine lacks.

use std::collections::BTreeSet;

use super::{CompareRequest, Engine, Request};
use crate::cluster::Dump;
use crate::deploy::Base;
use crate::health::Options;
use crate::object::{Object, Result};
use crate::source::Document;

impl Engine {
    /// One command a line. Every step that needs files from the network adds its own here.
    pub fn missing_downloads(&self, request: &Request) -> Result<Vec<String>> {
        let mut commands = Vec::new();
        if !request.desired.git.is_empty() || !request.desired.apps.is_empty() {
            commands.extend(self.missing_for_renders(request)?);
        }
        if let Some(options) = &request.steps.health {
            commands.extend(self.missing_for_checks(request, options)?);
        }
        Ok(commands)
    }

    /// The dumps show which kinds need a check. Without one the manifests do, as far as they render yet.
    fn missing_for_checks(&self, request: &Request, options: &Options) -> Result<Vec<String>> {
        let dumps = self.read_dumps(&request.live, &mut Vec::new())?;
        let mut kinds: BTreeSet<_> = dumps.all().flat_map(Dump::documents).map(Document::group_kind).collect();
        if kinds.is_empty() {
            let units = self.render(request, &mut Vec::new()).unwrap_or_default();
            kinds.extend(units.iter().flat_map(|unit| unit.manifests.iter().flatten()).map(Document::group_kind));
        }
        let (settings, _) = self.read_settings(&request.argocd_cm, dumps.own())?;
        self.missing_checks(&kinds, options, &settings, request.options.argocd.release)
    }

    /// The same for both sides of a comparison.
    pub fn missing_for_comparison(&self, sides: &CompareRequest, mut request: Request) -> Result<Vec<String>> {
        let desired = &mut request.desired;
        let has_inputs = !desired.git.is_empty() || !desired.apps.is_empty();
        request.base = has_inputs.then(|| sides.old.clone().into());
        match sides.new.clone().map(Base::from) {
            Some(Base::Revision(new)) if has_inputs => desired.revision = Some(new),
            None if has_inputs => {}
            _ => (desired.git, request.base) = (sides.new.iter().chain([&sides.old]).cloned().collect(), None),
        }
        self.missing_downloads(&request)
    }

    fn missing_for_renders(&self, request: &Request) -> Result<impl IntoIterator<Item = String>> {
        let dumps = self.read_dumps(&request.live, &mut Vec::new())?;
        let (settings, _) = self.read_settings(&request.argocd_cm, dumps.own())?;
        let settings = settings.in_namespace(request.argocd_namespace.as_deref());
        self.with_loader(&request.desired, &settings, &dumps, |loader| loader.missing_downloads(request.base.as_ref()))
    }
}
