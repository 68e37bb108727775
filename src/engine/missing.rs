//! `--print-missing`: the shell commands that fetch all that a request needs and this machine lacks.

use super::{CompareRequest, Engine, Request};
use crate::deploy::Base;
use crate::object::Result;

impl Engine {
    /// One command a line. Every step that needs files from the network adds its own here.
    pub fn missing_downloads(&self, request: &Request) -> Result<Vec<String>> {
        let mut commands = Vec::new();
        if !request.desired.git.is_empty() || !request.desired.apps.is_empty() {
            commands.extend(self.missing_for_renders(request)?);
        }
        Ok(commands)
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
